#include "analysis/difficulty/jump_planner.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

#include <hangtime/things/adventure.hpp>

#include "analysis/difficulty/timed_flight.hpp"

namespace hangtime::difficulty {
namespace {

/// Between the take-offs that are tried.
constexpr double take_off_seconds = 0.05;
/// No wider window than this is looked for.
constexpr double wide_window_seconds = 0.4;
constexpr double wait_step_seconds = 0.25;
/// The longest wait for a moving platform, and for an enemy or the like to be out of the way.
constexpr double platform_wait_seconds = 30;
constexpr double brief_wait_seconds = 4;
/// A wait goes on for no longer than this after a plan with less than `fair_risk`.
constexpr double patience_seconds = 2;
constexpr double fair_risk = 0.05;
constexpr double longest_climb_seconds = 12;

/// The controls of a jump, from its first press on.
struct JumpPattern {
    /// Jumps off each wall that it meets, back to the same one or across to the next.
    enum class Climb : std::uint8_t { none, one_wall, two_walls };

    double run = 1;  ///< The direction of the run-up.
    ControlList moves{};
    Climb climb = Climb::none;
};

Ticks last_press_in(const ControlList& moves) {
    std::size_t last = moves.size() - 1;
    while (last > 0 && !timed_presses(moves[last].held, moves[last - 1].held).any()) --last;
    return static_cast<Ticks>(last);
}

/// Lists the jumps that may make a leg, simplest first.
class PatternList {
public:
    PatternList(const Rules& rules, Moves usable, const Flight& leg, const ControlList& original)
        : apex_{std::max(rules.ticks(rules.tuning().jump.time_to_apex), 2)},
          aiming_{rules.ticks(rules.tuning().dash.freeze_time) + 2},
          way_{std::copysign(1, leg.to.x - leg.from.x)} {
        const Ticks whole = 4 * apex_;
        for (const Ticks jump_for : {whole, apex_ / 2, apex_ / 5}) add(way_, jump_for, whole, 0);
        for (const Ticks until : {apex_ * 5 / 4, apex_ * 3 / 4, apex_ / 4, 0, apex_ * 7 / 4})
            add(way_, whole, until, 0);
        add(way_, whole, apex_ / 2, way_);
        for (Ticks tick = 0; tick < apex_ / 2; ++tick) at(tick) = Button::jump;
        if (leg.to.y > leg.from.y) {
            // Out from under a ledge, and back onto it.
            for (const Ticks until : {0, apex_ / 3}) add(-way_, whole, until, way_);
        }
        if (usable.has(Move::air_jump)) add_air_jumps(usable.has(Move::dash));
        if (usable.has(Move::dash)) add_dashes();
        if (usable.has(Move::wall_jump) && (leg.presses.size() > 1 || leg.to.y > leg.from.y + 1)) {
            for (const double run : {way_, -way_}) {
                patterns.push_back({run, {}, JumpPattern::Climb::two_walls});
                patterns.push_back({run, {}, JumpPattern::Climb::one_wall});
            }
        }
        if (!original.empty())
            patterns.push_back({leg.heading != 0 ? leg.heading : way_, original});
    }

    std::vector<JumpPattern> patterns;

private:
    /// It steers as it ran until `turn`, and from then on toward `then`.
    void add(double run, Ticks jump_for, Ticks turn, double then) {
        ControlList& moves = patterns.emplace_back(JumpPattern{run}).moves;
        for (Ticks tick = 0; tick < 4 * apex_; ++tick) {
            moves.push_back(steering(tick < turn ? run : then));
            moves.back().held.set(Button::jump, tick < std::max(jump_for, 1));
        }
    }
    Buttons& at(Ticks tick) { return patterns.back().moves[static_cast<std::size_t>(tick)].held; }
    /// Lets go of jump in the last pattern, and presses again.
    void press(Ticks from, Buttons buttons, Ticks hold_for) {
        for (Ticks tick = from - 1; tick < 4 * apex_; ++tick) {
            at(tick) = at(tick) - Button::jump;
            if (tick >= from && tick - from < hold_for) at(tick) = at(tick) | buttons;
        }
    }
    void add_with(Ticks from, Buttons buttons, Ticks hold_for, Ticks steer_until) {
        add(way_, 4 * apex_, steer_until, 0);
        press(from, buttons, hold_for);
    }
    void add_air_jumps(bool dash) {
        for (const Ticks from : {apex_, apex_ * 7 / 4})
            add_with(from, Button::jump, 4 * apex_, 4 * apex_);
        add_with(apex_, Button::jump, 4 * apex_, 2 * apex_);
        if (!dash) return;
        add_with(apex_, Button::jump, 4 * apex_, 4 * apex_);
        press(2 * apex_, Button::dash, aiming_);
    }
    void add_dashes() {
        add_with(apex_, Button::dash, aiming_, 4 * apex_);
        add_with(apex_, {Button::dash, Button::up}, aiming_, 4 * apex_);
        add_with(apex_ * 3 / 2, {Button::dash, Button::up}, aiming_, 4 * apex_);
        add_with(apex_, Button::dash, aiming_, apex_ + aiming_);
    }

    Ticks apex_;
    Ticks aiming_;
    double way_;
};

/// Jumps, and then off each wall once it has stopped rising, until it is above `to`.
ControlList climb_from(const AnyGame& game, PlayState now, const JumpPattern& pattern, Vec2 to) {
    ControlList moves;
    double way = pattern.run;
    bool above = false;
    bool pressing = true;
    std::optional<double> last_height;
    for (Ticks left = game.rules().ticks(longest_climb_seconds); left > 0 && !now.over(); --left) {
        const Body& body = now.body();
        if (body.grounded && moves.size() > 1) break;
        const double height = (now.feet().y - to.y) * body.up();
        above = height >= 0 || (above && body.wall == 0);
        Controls controls = steering(above ? to.x - now.feet().x : way);
        const bool lets_go =
            !pressing && !above && body.wall != 0 && body.velocity.y * body.up() <= 0;
        if (lets_go) {
            // Each press must be from higher up than the last but one.
            if (last_height && height < *last_height - 1) break;
            last_height = std::max(last_height.value_or(height), height) + 0.25;
            way = pattern.climb == JumpPattern::Climb::two_walls ? -body.wall : body.wall;
        }
        controls.held.set(Button::jump, !lets_go);
        pressing = lets_go;
        now.step(game, controls);
        moves.push_back(controls);
    }
    return moves;
}

/// A run of ticks, with the state before and after each.
struct Approach {
    std::vector<PlayState> states;
    ControlList moves{};
    std::size_t first = 0;  ///< The first of the states that is worth jumping from.

    const PlayState& now() const { return states.back(); }
    void step(const AnyGame& game, const Controls& controls) {
        PlayState next = states.back();
        next.step(game, controls);
        states.push_back(std::move(next));
        moves.push_back(controls);
    }
};

bool can_jump(const Rules& rules, const PlayState& now) {
    return !now.over() && !now.held.has(Button::jump) &&
           (now.body().grounded || now.player.character.coyote.open(rules.coyote_ticks()));
}

/// Backs away from `direction` to a little behind the take-off, as far as the ground allows.
Approach back_up(const AnyGame& game, const PlayState& start, double x, double direction) {
    const RunParams& run = game.rules().tuning().run;
    const double needed = run.max_speed * run.max_speed / (2 * std::max(run.acceleration, 0.1));
    for (const double room : {needed + 3, needed + 1.5, needed + 0.5, 0.0}) {
        Approach tried{{start}};
        const auto safe = [&] { return tried.now().body().grounded && !tried.now().over(); };
        for (Ticks left = game.rules().ticks(60); left > 0 && safe(); --left) {
            const PlayState& now = tried.now();
            if ((x - now.feet().x) * direction >= room || now.body().wall * direction < 0) break;
            tried.step(game, steering(-direction));
        }
        for (Ticks left = game.rules().ticks(5); left > 0 && safe(); --left) {
            if (tried.now().body().velocity.x * direction >= 0) break;
            tried.step(game, steering(direction));
        }
        if (safe()) return tried;
    }
    return {{start}};
}

/// Runs past the take-off at `x`, or off the platform that it rides.
Approach run_up(const AnyGame& game, const PlayState& start, double x, double direction) {
    const Rules& rules = game.rules();
    const bool riding = platform_under(start.body()).has_value();
    Approach approach = riding ? Approach{{start}} : back_up(game, start, x, direction);
    const double reach = 2 * rules.tuning().jump.time_to_apex * rules.tuning().run.max_speed;
    approach.first = approach.moves.size();
    for (Ticks stalls = 0, left = rules.ticks(60); stalls < rules.ticks(0.5) && left > 0; --left) {
        const PlayState& now = approach.now();
        const double past = riding ? 0 : (now.feet().x - x) * direction;
        if (now.over() || past > reach ||
            (riding && !approach.moves.empty() && !can_jump(rules, now)))
            break;
        if (past < -reach) approach.first = approach.moves.size();
        stalls += now.body().wall != 0 ? 1 : 0;
        approach.step(game, steering(direction));
    }
    return approach;
}

class JumpPlanner {
public:
    JumpPlanner(const AnyGame& game, PlayState start, const Flight& leg)
        : game_{game}, rules_{game.rules()}, leg_{leg}, start_{std::move(start)} {
        start_.drop_distant_actors(game, leg.to);
    }

    /// Tries the patterns at once, or after each wait up to that long.
    void try_patterns(std::span<const JumpPattern> patterns, double stride_seconds,
                      double longest_wait = 0, double wait_step = wait_step_seconds) {
        const Ticks stride = std::max(rules_.ticks(stride_seconds), 1);
        const Ticks step = std::max(rules_.ticks(wait_step), 1);
        PlayState waiting = start_;
        for (Ticks waited = 0; waited <= rules_.ticks(longest_wait) && !is_easy(); waited += step) {
            if (risk() < fair_risk && waited > best_wait_ + rules_.ticks(patience_seconds)) return;
            try_after(waiting, waited, patterns, stride);
            for (Ticks tick = 0; tick < step && longest_wait > 0; ++tick) {
                waiting.step(game_, {});
                if (waiting.over()) return;
            }
        }
    }

    /// Tries them after the wait of the best plan.
    void try_instead(std::span<const JumpPattern> patterns) {
        PlayState waiting = start_;
        for (Ticks tick = 0; tick < best_wait_; ++tick) waiting.step(game_, {});
        try_after(waiting, best_wait_, patterns, std::max(rules_.ticks(take_off_seconds), 1));
    }

    /// Whether something nearby moves by itself.
    bool is_lively() const {
        if (!start_.whole) return !game_.facts().stage->level().platforms.empty();
        if (!detail::is_stock(game_)) return true;
        const AdventureState& state = *game_->adventure_state(start_.whole->get());
        return !state.movers.empty() || !state.gates.crumbles.empty() ||
               std::any_of(state.actors.begin(), state.actors.end(),
                           [](const Actor& actor) { return actor.alive(); });
    }

    double risk() const { return best ? best->risk : std::numeric_limits<double>::infinity(); }
    bool is_easy() const { return best && risk_per_press(best->risk, best->controls) <= easy_risk; }

    std::optional<Plan> best;
    std::optional<JumpPattern> best_pattern;

private:
    void try_after(const PlayState& waiting, Ticks waited, std::span<const JumpPattern> patterns,
                   Ticks stride) {
        if (waited > 0 && walk_to(game_, waiting, leg_)) {
            best = {ControlList(static_cast<std::size_t>(waited))};
            return;
        }
        std::array<std::optional<Approach>, 2> approaches;
        for (const JumpPattern& pattern : patterns) {
            if (is_easy()) return;
            std::optional<Approach>& approach = approaches[pattern.run > 0 ? 1 : 0];
            if (!approach) approach = run_up(game_, waiting, leg_.from.x, pattern.run);
            const bool climbs = pattern.climb != JumpPattern::Climb::none;
            std::optional<Plan> plan =
                best_take_off(*approach, pattern, climbs ? 2 * stride : stride);
            if (!plan || plan->risk >= risk()) continue;
            plan->controls.insert(plan->controls.begin(), static_cast<std::size_t>(waited), {});
            best = std::move(plan);
            best_pattern = pattern;
            best_wait_ = waited;
        }
    }

    /// The pattern's controls from there to the landing, if they make the leg.
    std::optional<ControlList> fly(const PlayState& from, const JumpPattern& pattern) const {
        if (!can_jump(rules_, from)) return std::nullopt;
        ControlList moves = pattern.climb == JumpPattern::Climb::none
                                ? pattern.moves
                                : climb_from(game_, from, pattern, leg_.to);
        const std::optional<Ticks> taken =
            play_flight(game_, from, moves, last_press_in(moves), leg_);
        if (!taken) return std::nullopt;
        moves.resize(static_cast<std::size_t>(*taken), moves.back());
        return moves;
    }

    std::optional<Plan> best_take_off(const Approach& approach, const JumpPattern& pattern,
                                      Ticks stride) const {
        const auto step = static_cast<std::size_t>(stride);
        const auto wide = static_cast<std::size_t>(rules_.ticks(wide_window_seconds));
        std::size_t run = 0;
        std::size_t longest = 0;
        std::size_t middle = 0;
        // The last take-off, in coyote time, is the likeliest to work, so it is among those tried.
        std::size_t last = approach.states.size() - 1;
        while (last > approach.first && !can_jump(rules_, approach.states[last])) --last;
        for (std::size_t from = approach.first + (last - approach.first) % step;
             from < approach.states.size() && longest * step < wide; from += step) {
            run = fly(approach.states[from], pattern) ? run + 1 : 0;
            if (run <= longest) continue;
            longest = run;
            middle = from - run / 2 * step;
        }
        const auto most = static_cast<Ticks>((longest + 1) * step / 2);
        if (longest == 0 || miss_chance(rules_, {most, most}) >= risk()) return std::nullopt;

        const std::size_t start = middle - std::min(middle, wide);
        const auto before = [&](std::size_t index) {
            return approach.moves.begin() + static_cast<std::ptrdiff_t>(index);
        };
        ControlList moves{before(start), before(middle)};
        const ControlList flown = *fly(approach.states[middle], pattern);
        moves.insert(moves.end(), flown.begin(), flown.end());
        TimedFlight timed{game_, approach.states[start], std::move(moves),
                          static_cast<Ticks>(middle - start), leg_};
        if (timed.presses().size() > 1) timed.drop_presses();
        Plan plan{{before(0), before(start)}, timed.center()};
        plan.controls.insert(plan.controls.end(), timed.controls().begin(), timed.controls().end());
        return plan;
    }

    const AnyGame& game_;
    const Rules& rules_;
    const Flight& leg_;
    PlayState start_;
    Ticks best_wait_ = 0;
};

}  // namespace

double risk_per_press(double risk, const ControlList& controls) {
    int presses = 0;
    Buttons held;
    for (const Controls& now : controls)
        presses += timed_presses(now.held, std::exchange(held, now.held)).any() ? 1 : 0;
    return risk / std::max(presses, 1);
}

std::optional<Plan> plan_jump(const AnyGame& game, const PlayState& start, const Flight& leg,
                              const ControlList& original, Moves avoided, Care care) {
    if (!start.body().grounded) return std::nullopt;
    const Moves usable = game.rules().enabled() - start.player.character.locked - avoided;
    const PatternList list{game.rules(), usable, leg, original};
    const std::span<const JumpPattern> all = list.patterns;
    JumpPlanner planner{game, start, leg};
    if (platform_under(start.body()) || leg.platform) {
        if (care == Care::quick) return std::nullopt;
        // Each wait multiplies the work, so the plainest jump finds the moment if it can.
        planner.try_patterns(all.first(1), 2 * take_off_seconds, platform_wait_seconds);
        if (!planner.best)
            planner.try_patterns(all.subspan(1), 2 * take_off_seconds, platform_wait_seconds, 1);
        if (planner.best) planner.try_instead(all);
        return planner.best;
    }
    planner.try_patterns(all, care == Care::quick ? 2 * take_off_seconds : take_off_seconds);
    if (care == Care::quick) return planner.best;
    if (!planner.is_easy() && planner.is_lively()) {
        std::vector<JumpPattern> few{all[0]};
        if (planner.best_pattern && planner.best_pattern->moves != all[0].moves &&
            planner.best_pattern->climb == JumpPattern::Climb::none)
            few.push_back(*planner.best_pattern);
        planner.try_patterns(few, take_off_seconds, brief_wait_seconds, 2 * wait_step_seconds);
    }
    if (!planner.best) planner.try_patterns(all.first(1), 1.0 / 60);
    if (!planner.best) planner.try_patterns(all.last(1), 1.0 / 60);
    return planner.best;
}

}  // namespace hangtime::difficulty
