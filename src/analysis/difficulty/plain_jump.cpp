#include "analysis/difficulty/plain_jump.hpp"

#include <algorithm>
#include <cmath>

namespace hangtime::difficulty {
namespace {

/// A window this wide is not worth improving on.
constexpr double easy_seconds = 0.25;
constexpr double longest_wait_seconds = 30;

struct Leap {
    Ticked moves{};
    Ticks last_press = 0;
};

/// From the simplest: held all the way, then shorter, then with the stick let go or pushed late.
std::vector<Leap> leaps_to_try(const Rules& rules, Moves usable, double way, const Flight& flight,
                               const Ticked& original) {
    const Ticks apex = rules.ticks(rules.tuning().jump.time_to_apex);
    const Ticks whole = 3 * apex;
    std::vector<Leap> leaps;
    const auto add = [&](Ticks jump_for, Ticks steer_from, Ticks steer_until) {
        Ticked& moves = leaps.emplace_back().moves;
        for (Ticks tick = 0; tick < whole; ++tick) {
            moves.push_back(steering(tick >= steer_from && tick < steer_until ? way : 0));
            moves.back().held.set(Button::jump, tick < std::max(jump_for, 1));
        }
    };
    for (const Ticks jump_for : {whole, apex / 2, apex / 5}) add(jump_for, 0, whole);
    for (const Ticks steer_until : {apex * 5 / 4, apex * 3 / 4, apex / 4, 0})
        add(whole, 0, steer_until);
    add(whole, apex / 2, whole);
    // A dash or an air jump at the top of a full jump.
    const auto add_at_apex = [&](Buttons press, Ticks hold_for) {
        add(whole, 0, whole);
        Ticked& moves = leaps.back().moves;
        for (Ticks tick = apex - 1; tick < whole; ++tick) {
            Buttons& held = moves[static_cast<std::size_t>(tick)].held;
            held = held - Button::jump;
            if (tick >= apex && tick < apex + hold_for) held = held | press;
        }
        leaps.back().last_press = apex;
    };
    const Ticks aiming = rules.ticks(rules.tuning().dash.freeze_time) + 2;
    if (usable.has(Move::air_jump)) add_at_apex(Button::jump, whole);
    if (usable.has(Move::dash)) {
        add_at_apex(Button::dash, aiming);
        add_at_apex({Button::dash, Button::up}, aiming);
    }
    if (!original.empty()) leaps.push_back({original, flight.presses.back() - flight.presses[0]});
    return leaps;
}

/// Ticks taken from a start, with the state before each.
struct Approach {
    std::vector<Runner> states;
    Ticked moves{};

    void take(const Stage& stage, const Controls& controls) {
        states.push_back(states.back());
        states.back().take(stage, controls);
        moves.push_back(controls);
    }
};

/// Goes against `way` to a little behind the take-off, as far as the ground allows.
void back_up(const Stage& stage, Approach& approach, double x, double way) {
    const RunParams& run = stage.rules().tuning().run;
    const double needed = run.max_speed * run.max_speed / (2 * std::max(run.acceleration, 0.1));
    for (const double room : {needed + 2, needed + 0.5, 0.0}) {
        Approach tried = approach;
        const auto safe = [&] {
            return tried.states.back().body().grounded && !tried.states.back().over();
        };
        for (Ticks left = stage.rules().ticks(60); left > 0 && safe(); --left) {
            const Body& body = tried.states.back().body();
            if ((x - body.position.x) * way >= room || body.wall * way < 0) break;
            tried.take(stage, steering(-way));
        }
        for (Ticks left = stage.rules().ticks(5); left > 0 && safe(); --left) {
            if (tried.states.back().body().velocity.x * way >= 0) break;
            tried.take(stage, steering(way));
        }
        if (!safe()) continue;
        approach = std::move(tried);
        return;
    }
}

/// Runs on until there is no more jumping, and returns the first state worth jumping from.
std::size_t run_up(const Stage& stage, Approach& approach, double x, double way, bool riding) {
    const Rules& rules = stage.rules();
    const double reach = 2 * rules.tuning().jump.time_to_apex * rules.tuning().run.max_speed;
    std::size_t first = approach.moves.size();
    for (Ticks stalls = 0, left = rules.ticks(60); stalls < rules.ticks(0.5) && left > 0; --left) {
        const Runner& runner = approach.states.back();
        const double past = (runner.body().position.x - x) * way;
        if (runner.over() || !runner.player.character.coyote.open(rules.coyote_ticks())) break;
        if (!riding && past > reach) break;
        if (!riding && past < -reach) first = approach.moves.size();
        stalls += runner.body().wall != 0 || way == 0 ? 1 : 0;
        approach.take(stage, steering(way));
    }
    return first;
}

struct Plan {
    Ticks window = 0;
    Ticked moves{};
};

void try_leap(const Stage& stage, const Approach& approach, std::size_t first, const Leap& leap,
              const Flight& flight, Plan& best) {
    const auto flown = [&](std::size_t from) {
        const Runner& runner = approach.states[from];
        if (runner.over() || runner.held.has(Button::jump)) return std::optional<Ticks>{};
        return fly(stage, runner, leap.moves, leap.last_press, flight);
    };
    const auto stride = static_cast<std::size_t>(stage.rules().ticks(1.0 / 60));
    std::size_t run = 0;
    for (std::size_t from = first; from < approach.states.size(); from += stride) {
        run = flown(from) ? run + 1 : 0;
        if (static_cast<Ticks>(run * stride) <= best.window) continue;
        const std::size_t middle = from - run / 2 * stride;
        Ticked flight_moves = leap.moves;
        flight_moves.resize(static_cast<std::size_t>(*flown(middle)), leap.moves.back());
        best = {static_cast<Ticks>(run * stride), approach.moves};
        best.moves.resize(middle);
        best.moves.insert(best.moves.end(), flight_moves.begin(), flight_moves.end());
    }
}

}  // namespace

std::optional<Ticked> plan_plain_jump(const Stage& stage, const Runner& start, const Flight& flight,
                                      const Ticked& original) {
    const Rules& rules = stage.rules();
    const double across = flight.to.x - flight.from.x;
    const double way = std::abs(across) < 0.01 ? 0 : std::copysign(1, across);
    const bool riding = start.body().ground.id >= LevelView::first_platform_id;
    const bool timed = riding || flight.platform;
    std::vector<Leap> leaps =
        leaps_to_try(rules, rules.enabled() - stage.locked_at_start(), way, flight, original);
    if (timed) leaps.erase(leaps.begin() + 2, leaps.begin() + 8);

    Approach waiting{{start}};
    Plan best;
    const Ticks easy = rules.ticks(easy_seconds);
    for (Ticks waited = 0; waited <= (timed ? rules.ticks(longest_wait_seconds) : 0); ++waited) {
        if (best.window >= easy || waiting.states.back().over()) break;
        if (waited % rules.ticks(0.25) == 0) {
            Approach approach{{waiting.states.back()}};
            if (!riding) back_up(stage, approach, flight.from.x, way);
            const std::size_t first = run_up(stage, approach, flight.from.x, way, riding);
            Plan plan{best.window};
            for (const Leap& leap : leaps) {
                if (plan.window < easy) try_leap(stage, approach, first, leap, flight, plan);
            }
            if (plan.window > best.window) {
                best = {plan.window, waiting.moves};
                best.moves.insert(best.moves.end(), plan.moves.begin(), plan.moves.end());
            }
        }
        waiting.take(stage, {});
    }
    return best.window > 0 ? std::optional{best.moves} : std::nullopt;
}

}  // namespace hangtime::difficulty
