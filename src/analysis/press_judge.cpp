#include <algorithm>
#include <cmath>
#include <numeric>
#include <type_traits>
#include <utility>

#include <hangtime/analysis/press_judge.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/base/text.hpp>

namespace hangtime {
namespace {

static_assert(std::is_trivially_copyable_v<PressJudge>);

/// What the character could have jumped off in one tick, by the same tests as the moves use.
class JumpChances {
public:
    JumpChances(const PressJudge::Seen& tick, const Rules& rules, const World& world)
        : tick_{tick}, hero_{tick.before}, rules_{rules}, world_{world} {}

    bool is_holding_on() const {
        return (hero_.control & Moves{Move::ladder, Move::ledge_grab, Move::climb, Move::rope})
            .any();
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
        if (is_holding_on() || late >= Coyote::spent) late = 0;
        if (waited == 0 && late == 0) return;
        verdict.outcome =
            waited > 0 ? PressOutcome::saved_by_buffer : PressOutcome::saved_by_coyote;
        verdict.frames = waited > 0 ? waited : late;
    }

    /// Records why a press that was made `waited` ticks ago did not fire in this one.
    void judge_unused(PressVerdict& verdict, Ticks waited, bool just_landed) const {
        const WallParams& wall = rules_.tuning().wall;
        const bool ground = hero_.body.grounded || just_landed || is_holding_on();
        const bool could_have = ground || hero_.last_footing().open(rules_.coyote_ticks());
        if (could_have && waited <= rules_.buffer_ticks()) {
            const bool locked = hero_.locked.has(Move::jump);
            verdict = {verdict.tick, verdict.position,
                       locked ? PressOutcome::locked : PressOutcome::busy};
            return;
        }
        if (waited == 0) {
            keep_nearer_miss(verdict, PressOutcome::too_late, hero_.last_footing().ticks_away,
                             rules_.coyote_ticks());
            if (can_wall_jump()) {
                keep_nearer_miss(verdict, PressOutcome::too_late, hero_.wall.coyote.ticks_away,
                                 rules_.ticks(wall.coyote_time), true);
            }
        }
        if (ground)
            keep_nearer_miss(verdict, PressOutcome::too_early, waited, rules_.buffer_ticks());
        if (!ground && wall_in_reach())
            keep_nearer_miss(verdict, PressOutcome::too_early, waited,
                             rules_.ticks(wall.buffer_time), true);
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
    void keep_nearer_miss(PressVerdict& verdict, PressOutcome outcome, Ticks frames, Ticks window,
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

std::string counted(int count, const char* one, const char* many) {
    return std::to_string(count) + ' ' + (count == 1 ? one : many);
}

std::string in_ticks(Ticks frames) {
    return counted(frames, "tick", "ticks");
}

std::string fired_text(std::optional<Event> action) {
    if (action == Event::air_jump) return "fired, as an air jump";
    if (action == Event::wall_jump) return "fired, as a wall jump";
    return action == Event::drop ? "fired, as a drop through the platform" : "fired";
}

}  // namespace

PressVerdicts PressJudge::observe(const Seen& tick, const Rules& rules, const World& world) {
    // After a change of room the world counts from another corner.
    std::optional<Character> shifted;
    if (tick.events.has(Event::room)) {
        shifted = tick.before;
        shifted->body.position = tick.after.previous_position;
    }
    const Character& before = shifted ? *shifted : tick.before;
    const Seen seen{before, tick.input, tick.after, tick.events, tick.actor};
    const Body& after = tick.after.body;
    // A body can land and leave again within a tick, and a buffered press still fires.
    const bool just_landed = std::exchange(
        just_landed_, !after.grounded && tick.after.coyote.ticks_away < before.coyote.ticks_away);
    const bool pressed = tick.input.pressed.has(Button::jump);

    PressVerdicts verdicts;
    if (waiting_ && (pressed || !before.presses.unused.has(Button::jump))) {
        if (waiting_->outcome == PressOutcome::in_the_air && before.frozen_ticks == 0) {
            JumpChances{seen, rules, world}.judge_unused(
                *waiting_, before.presses.now - pressed_at_, just_landed);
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

    const JumpChances chances{seen, rules, world};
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
                                  std::uint8_t player, const World* world) {
    HANGTIME_ASSERT(player < before.players.size() && player < after.players.size());
    const Player& was = before.players[player];
    if (was.alive() && !was.finished) {
        const bool pressed = input.pressed.has(Button::jump);
        const LevelView level = stage.world_at(after.tick);
        PressVerdicts verdicts =
            observe({was.character, input, after.players[player].character, events, player},
                    stage.rules(), world != nullptr ? *world : level);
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

std::string to_string(const PressVerdict& verdict) {
    const std::string frames = in_ticks(verdict.frames);
    const std::string missed = "missed by " + in_ticks(verdict.missed_by) + ": pressed " + frames;
    const std::string wall = verdict.wall ? "wall " : "";
    switch (verdict.outcome) {
        case PressOutcome::fired: return fired_text(verdict.action);
        case PressOutcome::saved_by_coyote:
            return "saved by " + wall + "coyote time, " + frames + " late";
        case PressOutcome::saved_by_buffer:
            return "saved by the " + wall + "buffer, " + frames + " early";
        case PressOutcome::too_late:
            return missed + " after leaving the " + (verdict.wall ? "wall" : "ground");
        case PressOutcome::too_early:
            return missed + " before " + (verdict.wall ? "reaching the wall" : "it could jump");
        case PressOutcome::in_the_air: return "missed: in the air, with nothing to jump off";
        case PressOutcome::locked: return "missed: the jump is locked";
        case PressOutcome::busy: return "missed: another move was in control";
        case PressOutcome::replaced: return "not used: another press or a bounce came first";
        case PressOutcome::dead: break;
    }
    return "missed: waiting to respawn";
}

void PressTally::add(const PressVerdict& verdict) {
    ++counts[static_cast<std::size_t>(verdict.outcome)];
    Windows& needed = verdict.wall ? wall : ground;
    if (verdict.outcome == PressOutcome::too_late)
        needed.coyote = std::max(needed.coyote, verdict.frames);
    if (verdict.outcome == PressOutcome::too_early)
        needed.buffer = std::max(needed.buffer, verdict.frames);
}

int PressTally::presses() const {
    return std::accumulate(counts.begin(), counts.end(), 0);
}

std::vector<std::string> summarize(const PressTally& tally, int tick_rate) {
    HANGTIME_ASSERT(tick_rate > 0);
    constexpr std::array<const char*, PressTally::outcome_count> names{
        "fired with no help",
        "saved by coyote time",
        "saved by the buffer",
        "too late",
        "too early",
        "in the air",
        "while locked",
        "during another move",
        "replaced by a press or a bounce",
        "while dead"};
    std::vector<std::string> lines{counted(tally.presses(), "press", "presses") + " of jump"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        const bool always_shown = static_cast<PressOutcome>(i) <= PressOutcome::too_early;
        if (always_shown || tally.counts[i] > 0)
            lines.push_back(std::to_string(tally.counts[i]) + ' ' + names[i]);
    }
    const auto advise = [&](const char* key, Ticks frames, const char* which) {
        if (frames == 0) return;
        // Four decimals are enough for the value to round back to these ticks at any rate.
        const double seconds = std::round(1e4 * frames / tick_rate) / 1e4;
        lines.push_back(std::string{key} + " = " + format_number(seconds) + " (" +
                        in_ticks(frames) + ") would have caught the " + which + " presses");
    };
    advise("jump.coyote_time", tally.ground.coyote, "late");
    advise("jump.buffer_time", tally.ground.buffer, "early");
    advise("wall.coyote_time", tally.wall.coyote, "late wall");
    advise("wall.buffer_time", tally.wall.buffer, "early wall");
    return lines;
}

}  // namespace hangtime
