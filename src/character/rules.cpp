#include <array>
#include <string>

#include <hangtime/character/move_list.hpp>
#include <hangtime/character/step.hpp>

#include "character/inside.hpp"
#include "character/move_schedule.hpp"

namespace hangtime {

namespace {

/// The order settles who gets a press that several moves could use, and who steers last.
std::shared_ptr<const detail::MoveSchedule> schedule_moves(const Rules& rules) {
    auto schedule = std::make_shared<detail::MoveSchedule>(rules);
    for (const auto& move : detail::Inside::moves(rules.tuning().moves)) {
        if (!move->enabled()) continue;
        std::unique_ptr<detail::AnyMove> prepared = move->clone();
        prepared->prepare(rules.tick_rate());
        schedule->add(std::move(prepared));
    }
    using namespace moves;
    for (const auto add :
         {add_platform_memory, add_wall_memory, add_drop, add_swim, add_rope, add_jump,
          add_wall_jump, add_dash, add_ladder, add_ledge_grab, add_climb, add_air_jump,
          add_wall_slide, add_fast_fall, add_crouch, add_strike, add_knockback}) {
        add(*schedule, rules);
    }
    return schedule;
}

}  // namespace

Result<Rules> Rules::from(const Tuning& tuning, int tick_rate) {
    if (tick_rate < min_tick_rate || tick_rate > max_tick_rate) {
        return Problem{"a tick rate of " + std::to_string(tick_rate) + " is out of range; use " +
                       std::to_string(min_tick_rate) + " to " + std::to_string(max_tick_rate)};
    }
    if (const Result<> fit = tuning.moves.validate(); !fit) return fit.error();
    Rules rules;
    rules.tuning_ = tuning;
    if (const Result<> valid = params_of(rules.tuning_).validate(); !valid) return valid.error();

    rules.tick_rate_ = tick_rate;
    rules.tick_seconds_ = 1.0 / tick_rate;
    rules.jump_ = JumpCurve::from(tuning.jump).value();
    rules.coyote_ticks_ = rules.ticks(tuning.jump.coyote_time);
    rules.buffer_ticks_ = rules.ticks(tuning.jump.buffer_time);
    rules.mover_ = MoverRules::from(tuning.body, tuning.assist, tick_rate);
    rules.steering_[0] = {.drag = tuning.platform.air_drag,
                          .run = airborne(tuning.run),
                          .gravity = rules.jump_.gravity,
                          .mover = rules.mover_};
    rules.steering_[1] = rules.steering_[0];
    rules.steering_[1].run = tuning.run;
    rules.steering_[1].control =
        combine(tuning.material.grip_combine, tuning.material.grip, Material{}.grip);
    const JumpParams& jump = tuning.jump;
    rules.plain_jump_ = jump.sustain_time + jump.hang_speed + jump.run_bonus == 0 &&
                        jump.release != JumpRelease::gravity;
    rules.schedule_ = schedule_moves(rules);
    rules.enabled_ = rules.schedule_->enabled();
    return rules;
}

std::vector<Trial> Rules::trials() const {
    // Those that need a rope or water follow the other built-in ones, and a game's own come last.
    std::array<std::vector<Trial>, 3> groups;
    for (const auto& move : schedule_->moves()) {
        const std::size_t built_in = Moves{Move::rope, Move::swim}.has(move->id) ? 1 : 0;
        for (Trial& trial : move->trials(tick_rate_))
            groups[is_custom(move->id) ? 2 : built_in].push_back(std::move(trial));
    }
    std::vector<Trial> all;
    for (const std::vector<Trial>& group : groups)
        all.insert(all.end(), group.begin(), group.end());
    return all;
}

}  // namespace hangtime
