// Turns a search's jittery route into one that a person might take. Only its landings are kept.
// Each is then reached by walking, by a run-up and one jump, or failing those by a short search.
#include <algorithm>
#include <cmath>

#include <hangtime/analysis/level_check.hpp>

#include "analysis/playthrough.hpp"
#include "analysis/search/search.hpp"

namespace hangtime {
namespace difficulty {
namespace {

using detail::search::Effort;

/// A window this wide is not worth improving on.
constexpr double easy_seconds = 0.25;
/// With a window narrower than this, a longer route is looked for.
constexpr double tight_seconds = 0.15;
/// The longest wait for a moving platform.
constexpr double longest_wait_seconds = 30;
/// Tiles: a flight that moves less than this sideways is vertical.
constexpr double vertical_flight_tolerance = 0.01;
/// The share of its run speed and dash distance that a weaker tuning keeps.
constexpr double weaker_share = 0.8;
constexpr std::size_t max_states_between_landings = 300'000;

/// The controls of a jump from its first press on, and the index of its last press.
struct JumpPattern {
    ControlList moves{};
    Ticks last_press = 0;
};

/// Simplest first: jump held throughout, then shorter, then with the stick released or pushed late.
std::vector<JumpPattern> jump_patterns(const Rules& rules, Moves usable, double direction,
                                       const Flight& flight, const ControlList& original) {
    const Ticks apex = rules.ticks(rules.tuning().jump.time_to_apex);
    const Ticks whole = 3 * apex;
    std::vector<JumpPattern> patterns;
    const auto add = [&](Ticks jump_for, Ticks steer_from, Ticks steer_until) {
        ControlList& moves = patterns.emplace_back().moves;
        for (Ticks tick = 0; tick < whole; ++tick) {
            moves.push_back(steering(tick >= steer_from && tick < steer_until ? direction : 0));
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
        ControlList& moves = patterns.back().moves;
        for (Ticks tick = apex - 1; tick < whole; ++tick) {
            Buttons& held = moves[static_cast<std::size_t>(tick)].held;
            held = held - Button::jump;
            if (tick >= apex && tick < apex + hold_for) held = held | press;
        }
        patterns.back().last_press = apex;
    };
    const Ticks aiming = rules.ticks(rules.tuning().dash.freeze_time) + 2;
    if (usable.has(Move::air_jump)) add_at_apex(Button::jump, whole);
    if (usable.has(Move::dash)) {
        add_at_apex(Button::dash, aiming);
        add_at_apex({Button::dash, Button::up}, aiming);
    }
    if (!original.empty())
        patterns.push_back({original, flight.presses.back() - flight.presses[0]});
    return patterns;
}

/// A run of ticks, with the state before and after each.
struct Approach {
    std::vector<PlayState> states;
    ControlList moves{};

    void step(const AnyGame& game, const Controls& controls) {
        states.push_back(states.back());
        states.back().step(game, controls);
        moves.push_back(controls);
    }
};

/// Backs away from `direction` to a little behind the take-off, as far as the ground allows.
void back_up(const AnyGame& game, Approach& approach, double x, double direction) {
    const RunParams& run = game.rules().tuning().run;
    const double needed = run.max_speed * run.max_speed / (2 * std::max(run.acceleration, 0.1));
    for (const double room : {needed + 2, needed + 0.5, 0.0}) {
        Approach tried = approach;
        const auto safe = [&] {
            return tried.states.back().body().grounded && !tried.states.back().over();
        };
        for (Ticks left = game.rules().ticks(60); left > 0 && safe(); --left) {
            const PlayState& now = tried.states.back();
            if ((x - now.feet().x) * direction >= room || now.body().wall * direction < 0) break;
            tried.step(game, steering(-direction));
        }
        for (Ticks left = game.rules().ticks(5); left > 0 && safe(); --left) {
            if (tried.states.back().body().velocity.x * direction >= 0) break;
            tried.step(game, steering(direction));
        }
        if (!safe()) continue;
        approach = std::move(tried);
        return;
    }
}

/// Runs on until it can no longer jump. Returns the index of the first state worth jumping from.
std::size_t run_up(const AnyGame& game, Approach& approach, double x, double direction,
                   bool riding) {
    const Rules& rules = game.rules();
    const double reach = 2 * rules.tuning().jump.time_to_apex * rules.tuning().run.max_speed;
    std::size_t first = approach.moves.size();
    for (Ticks stalls = 0, left = rules.ticks(60); stalls < rules.ticks(0.5) && left > 0; --left) {
        const PlayState& current = approach.states.back();
        const double past = (current.feet().x - x) * direction;
        if (current.over() || !current.player.character.coyote.open(rules.coyote_ticks())) break;
        if (!riding && past > reach) break;
        if (!riding && past < -reach) first = approach.moves.size();
        stalls += current.body().wall != 0 || direction == 0 ? 1 : 0;
        approach.step(game, steering(direction));
    }
    return first;
}

struct Plan {
    Ticks window = 0;
    ControlList moves{};
};

void try_pattern(const AnyGame& game, const Approach& approach, std::size_t first,
                 const JumpPattern& pattern, const Flight& flight, Plan& best) {
    const auto flown = [&](std::size_t from) {
        const PlayState& current = approach.states[from];
        if (current.over() || current.held.has(Button::jump)) return std::optional<Ticks>{};
        return play_flight(game, current, pattern.moves, pattern.last_press, flight);
    };
    const auto stride = static_cast<std::size_t>(game.rules().ticks(1.0 / 60));
    std::size_t run = 0;
    for (std::size_t from = first; from < approach.states.size(); from += stride) {
        run = flown(from) ? run + 1 : 0;
        if (static_cast<Ticks>(run * stride) <= best.window) continue;
        const std::size_t middle = from - run / 2 * stride;
        ControlList flight_moves = pattern.moves;
        flight_moves.resize(static_cast<std::size_t>(*flown(middle)), pattern.moves.back());
        best = {static_cast<Ticks>(run * stride), approach.moves};
        best.moves.resize(middle);
        best.moves.insert(best.moves.end(), flight_moves.begin(), flight_moves.end());
    }
}

/// Controls that reach the end of `flight` by a run-up and the jump with the widest window, pressed
/// in the middle of that window. `original` is the flight's own controls from its first press on.
std::optional<ControlList> plan_simple_jump(const AnyGame& game, const PlayState& start,
                                            const Flight& flight, const ControlList& original) {
    const Rules& rules = game.rules();
    const double across = flight.to.x - flight.from.x;
    const double direction =
        std::abs(across) < vertical_flight_tolerance ? 0 : std::copysign(1, across);
    const bool riding = is_platform(start.body().ground.id);
    const bool timed = riding || flight.platform;
    std::vector<JumpPattern> patterns = jump_patterns(
        rules, rules.enabled() - start.player.character.locked, direction, flight, original);
    // Each wait multiplies the work, so keep only the two longest holds and those with extra moves.
    if (timed) patterns.erase(patterns.begin() + 2, patterns.begin() + 8);

    Approach waiting{{start}};
    waiting.states[0].drop_distant_actors(game, flight.to);
    Plan best;
    const Ticks easy = rules.ticks(easy_seconds);
    for (Ticks waited = 0; waited <= (timed ? rules.ticks(longest_wait_seconds) : 0); ++waited) {
        if (best.window >= easy || waiting.states.back().over()) break;
        if (waited % rules.ticks(0.25) == 0) {
            Approach approach{{waiting.states.back()}};
            if (!riding) back_up(game, approach, flight.from.x, direction);
            const std::size_t first = run_up(game, approach, flight.from.x, direction, riding);
            Plan plan{best.window};
            for (const JumpPattern& pattern : patterns) {
                if (plan.window < easy) try_pattern(game, approach, first, pattern, flight, plan);
            }
            if (plan.window > best.window) {
                best = {plan.window, waiting.moves};
                best.moves.insert(best.moves.end(), plan.moves.begin(), plan.moves.end());
            }
        }
        waiting.step(game, {});
    }
    return best.window > 0 ? std::optional{best.moves} : std::nullopt;
}

/// Builds a route that makes the same landings as a guide.
class RouteBuilder {
public:
    RouteBuilder(const AnyGame& game, const SearchOptions& options)
        : game_{game}, options_{options}, current_{PlayState::at_start(game)} {}

    std::optional<Script> follow(const Playthrough& guide) && {
        const std::vector<Flight>& flights = guide.flights;
        for (std::size_t next = 0; next < flights.size() && !current_.over();) {
            if (options_.keep_going && !options_.keep_going(0)) return std::nullopt;
            if (const std::size_t walked = walk_ahead(flights, next); walked > 0) {
                next += walked;
                continue;
            }
            const Flight& flight = flights[next++];
            const Ticks press = flight.presses.empty() ? flight.last : flight.presses[0] - 1;
            const ControlList original{guide.controls.begin() + press,
                                       guide.controls.begin() + flight.last};
            std::optional<ControlList> segment;
            if (current_.body().grounded)
                segment = plan_simple_jump(game_, current_, flight, original);
            if (!segment) segment = search_for(flight);
            if (!segment) return std::nullopt;
            take(*segment);
            if (flight.goal) take(walk_to(game_, current_, flight).value_or(ControlList{}));
        }
        return current_.player.finished ? std::optional{to_script(taken_)} : std::nullopt;
    }

private:
    void take(const ControlList& moves) {
        for (const Controls& controls : moves) {
            if (current_.over()) return;
            current_.step(game_, controls);
            taken_.push_back(controls);
        }
    }

    /// Skips the flights whose ends need no jump, and returns how many. It walks only as far
    /// as the last drop on the way, since the next run-up may start anywhere on that ground.
    std::size_t walk_ahead(const std::vector<Flight>& flights, std::size_t next) {
        for (std::size_t count = std::min<std::size_t>(flights.size() - next, 6); count > 0;
             --count) {
            std::optional<ControlList> walk = walk_to(game_, current_, flights[next + count - 1]);
            if (!walk) continue;
            std::size_t needed = 0;
            PlayState trial = current_;
            for (std::size_t i = 0; i < walk->size(); ++i) {
                const Body before = trial.body();
                trial.step(game_, (*walk)[i]);
                const bool boards = trial.body().ground.id != before.ground.id &&
                                    is_platform(trial.body().ground.id);
                if (!before.grounded || boards || trial.player.finished) needed = i + 1;
            }
            walk->resize(needed);
            take(*walk);
            return count;
        }
        return 0;
    }

    std::optional<ControlList> search_for(const Flight& flight) {
        // A search starts with nothing held.
        if ((current_.held - Buttons{Button::left, Button::right}).any()) take({Controls{}});
        SearchOptions options = options_;
        options.max_states = std::min(options.max_states, max_states_between_landings);
        const auto arrived = [&](const AnyState& state) {
            const std::size_t room = game_->room(state.get());
            return flight.ended_at(game_->hero(state.get(), 0).body, room,
                                   room_origin(game_, room));
        };
        const SearchResult found =
            search_with(Effort::rating, game_, current_.state(game_), options,
                        {.place = flight.to, .arrived_in_game = arrived});
        if (found.verdict != RouteVerdict::beatable) return std::nullopt;
        return to_control_list(found.witness);
    }

    const AnyGame& game_;
    const SearchOptions& options_;
    PlayState current_;
    ControlList taken_;
};

Ticks tightest_window(const AnyGame& game, const Script& route) {
    Ticks tightest = game.rules().ticks(60);
    for (const RouteJump& jump : measure_jumps(game, route))
        tightest = std::min(tightest, jump.window);
    return tightest;
}

/// A route that works under a weaker tuning has room to spare under the real one.
std::vector<Tuning> weaker_tunings(const AnyGame& game) {
    const Rules& rules = game.rules();
    Tuning plain = rules.tuning();
    plain.wall.enabled = plain.climb.enabled = plain.dash.enabled = false;
    plain.jump.air_jumps = 0;
    const auto slower = [](Tuning tuning) {
        tuning.run.max_speed *= weaker_share;
        tuning.dash.distance *= weaker_share;
        tuning.jump.coyote_time = 0;
        return tuning;
    };
    const Moves extras{Move::wall_jump, Move::climb, Move::dash, Move::air_jump};
    const Moves locked = PlayState::at_start(game).player.character.locked;
    if (!((rules.enabled() - locked) & extras).any()) return {slower(plain)};
    return {slower(plain), plain, slower(rules.tuning())};
}

std::optional<Script> route_following(const Tuning& weaker, const AnyGame& game,
                                      SearchOptions options) {
    const Result<AnyGame> guide = game.retuned(weaker, game.rules().tick_rate());
    if (!guide) return std::nullopt;
    options.max_states = std::min(options.max_states, max_states_between_landings);
    const SearchResult found = search_with(Effort::rating, *guide, guide->start(), options);
    if (found.verdict != RouteVerdict::beatable) return std::nullopt;
    return RouteBuilder{game, options}.follow({*guide, found.witness});
}

}  // namespace
}  // namespace difficulty

Script forgiving_route(const AnyGame& game, const Script& witness, const SearchOptions& options) {
    using namespace difficulty;
    SearchOptions route_only = options;
    route_only.whole_map = false;
    Script best = RouteBuilder{game, route_only}.follow({game, witness}).value_or(witness);
    Ticks widest = tightest_window(game, best);
    for (const Tuning& weaker : weaker_tunings(game)) {
        if (widest >= game.rules().ticks(tight_seconds)) break;
        const std::optional<Script> other = route_following(weaker, game, route_only);
        const Ticks window = other ? tightest_window(game, *other) : 0;
        if (window <= widest) continue;
        best = *other;
        widest = window;
    }
    return best;
}

}  // namespace hangtime
