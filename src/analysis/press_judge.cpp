#include <algorithm>
#include <type_traits>
#include <utility>

#include <hangtime/analysis/press_judge.hpp>

namespace hangtime {
namespace {

static_assert(std::is_trivially_copyable_v<PressJudge>);

/// What a tick offered to jump off, as the moves saw it.
class Chances {
public:
    Chances(const PressJudge::Seen& tick, const Rules& rules, const World& world)
        : tick_{tick}, hero_{tick.before}, rules_{rules}, world_{world} {}

    bool holds_on() const {
        return (hero_.control & Moves{Move::ladder, Move::ledge_grab, Move::climb}).any();
    }

    bool wall_in_reach() const {
        if (!can_wall_jump()) return false;
        Character copy = hero_;
        Events unused;
        const Tick probe{copy, rules_, tick_.input, world_, unused};
        const double reach = rules_.tuning().wall.reach;
        return probe.find_wall(-1, reach) || probe.find_wall(1, reach);
    }

    /// The verdict on a press that this tick used, `waited` ticks after it was made.
    void judge_used(PressVerdict& verdict, Ticks waited) const {
        verdict = {verdict.tick, verdict.position};
        for (const EventRecord& event : tick_.events) {
            if (event.actor != tick_.actor) continue;
            if (event.type == Event::spring && !verdict.action) {
                verdict.outcome = PressOutcome::replaced;
                return;
            }
            for (const Event action : {Event::jump, Event::air_jump, Event::wall_jump, Event::drop})
                verdict.action = event.type == action ? action : verdict.action;
        }
        verdict.wall = verdict.action == Event::wall_jump;
        Ticks late = 0;
        if (verdict.action == Event::jump && !hero_.body.grounded)
            late = hero_.last_footing().ticks_away;
        if (verdict.wall && !wall_in_reach()) late = hero_.wall.coyote.ticks_away;
        if (holds_on() || late >= Coyote::spent) late = 0;
        if (waited == 0 && late == 0) return;
        verdict.outcome =
            waited > 0 ? PressOutcome::saved_by_buffer : PressOutcome::saved_by_coyote;
        verdict.frames = waited > 0 ? waited : late;
    }

    /// Notes why a press that was made `waited` ticks ago did not fire in this one.
    void judge_unused(PressVerdict& verdict, Ticks waited, bool just_landed) const {
        const WallParams& wall = rules_.tuning().wall;
        const bool ground = hero_.body.grounded || just_landed || holds_on();
        const bool could_have = ground || hero_.last_footing().open(rules_.coyote_ticks());
        if (could_have && waited <= rules_.buffer_ticks()) {
            const bool locked = hero_.locked.has(Move::jump);
            verdict = {verdict.tick, verdict.position,
                       locked ? PressOutcome::locked : PressOutcome::busy};
            return;
        }
        if (waited == 0) {
            consider(verdict, PressOutcome::too_late, hero_.last_footing().ticks_away,
                     rules_.coyote_ticks());
            if (can_wall_jump()) {
                consider(verdict, PressOutcome::too_late, hero_.wall.coyote.ticks_away,
                         rules_.ticks(wall.coyote_time), true);
            }
        }
        if (ground) consider(verdict, PressOutcome::too_early, waited, rules_.buffer_ticks());
        if (!ground && wall_in_reach())
            consider(verdict, PressOutcome::too_early, waited, rules_.ticks(wall.buffer_time),
                     true);
    }

    /// Whether no later tick can change the verdict.
    bool is_final(const PressVerdict& verdict, Ticks waited) const {
        const Ticks wall = can_wall_jump() ? rules_.ticks(rules_.tuning().wall.buffer_time) : 0;
        const Ticks past_window = waited - std::max(rules_.buffer_ticks(), wall);
        if (verdict.outcome == PressOutcome::in_the_air)
            return past_window >= rules_.ticks(PressJudge::near_miss);
        return past_window >= (verdict.outcome == PressOutcome::too_late ? verdict.missed_by : 0);
    }

private:
    bool can_wall_jump() const {
        return rules_.enabled().has(Move::wall_jump) && !hero_.locked.has(Move::wall_jump);
    }

    /// Of two near misses, the nearer is the one that the player meant.
    void consider(PressVerdict& verdict, PressOutcome outcome, Ticks frames, Ticks window,
                  bool wall = false) const {
        const Ticks by = frames - window;
        if (by <= 0 || by > rules_.ticks(PressJudge::near_miss)) return;
        if (verdict.outcome != PressOutcome::in_the_air && by >= verdict.missed_by) return;
        verdict = {verdict.tick, verdict.position, outcome, frames, by, wall};
    }

    const PressJudge::Seen& tick_;
    const Character& hero_;
    const Rules& rules_;
    const World& world_;
};

}  // namespace

PressVerdicts PressJudge::observe(const Seen& tick, const Rules& rules, const World& world) {
    const Character& before = tick.before;
    const Body& after = tick.after.body;
    // A body can land and leave again within a tick, and a buffered press still fires.
    const bool just_landed = std::exchange(
        just_landed_, !after.grounded && tick.after.coyote.ticks_away < before.coyote.ticks_away);
    const bool pressed = tick.input.pressed.has(Button::jump);

    PressVerdicts verdicts;
    if (waiting_ && (pressed || !before.presses.unused.has(Button::jump))) {
        if (waiting_->outcome == PressOutcome::in_the_air && before.frozen_ticks == 0) {
            Chances{tick, rules, world}.judge_unused(*waiting_, before.presses.now - pressed_at_,
                                                     just_landed);
        }
        if (waiting_->outcome == PressOutcome::in_the_air ||
            waiting_->outcome == PressOutcome::busy)
            waiting_->outcome = PressOutcome::replaced;
        verdicts = finish();
    }
    if (pressed) {
        waiting_ = {tick.after.tick, before.body.position, PressOutcome::in_the_air};
        pressed_at_ = before.presses.now;
    }
    if (!waiting_ || before.frozen_ticks > 0) return verdicts;

    const Chances chances{tick, rules, world};
    const Ticks waited = before.presses.now - pressed_at_;
    const bool used = !tick.after.presses.unused.has(Button::jump);
    if (used)
        chances.judge_used(*waiting_, waited);
    else
        chances.judge_unused(*waiting_, waited, just_landed);
    if (used || chances.is_final(*waiting_, waited)) verdicts.push(finish()[0]);
    return verdicts;
}

PressVerdicts PressJudge::observe(const Stage& stage, const StageState& before, const Input& input,
                                  const StageState& after, const Events& events,
                                  std::uint8_t player) {
    const Player& was = before.players[player];
    if (was.alive() && !was.finished) {
        const bool pressed = input.pressed.has(Button::jump);
        PressVerdicts verdicts =
            observe({was.character, input, after.players[player].character, events, player},
                    stage.rules(), stage.world_at(after.tick));
        // A character's own count of ticks stops while it is dead.
        if (pressed) (waiting_ ? *waiting_ : verdicts[verdicts.size() - 1]).tick = after.tick;
        return verdicts;
    }
    PressVerdicts verdicts = finish();
    if (!was.alive() && input.pressed.has(Button::jump))
        verdicts.push({after.tick, was.character.body.position, PressOutcome::dead});
    return verdicts;
}

PressVerdicts PressJudge::finish() {
    PressVerdicts verdicts;
    if (waiting_) verdicts.push(*waiting_);
    waiting_.reset();
    return verdicts;
}

}  // namespace hangtime
