// A search's route is jittery, so only its landings are kept, and the way between them is redone.
#include <algorithm>

#include <hangtime/analysis/level_check.hpp>

#include "analysis/difficulty/plain_jump.hpp"

namespace hangtime {
namespace difficulty {
namespace {

constexpr std::size_t max_states_between_landings = 300'000;
/// Under this, a longer way round is looked for.
constexpr double tight_seconds = 0.15;

class RouteBuilder {
public:
    RouteBuilder(const Stage& stage, const SearchOptions& options)
        : stage_{stage}, options_{options}, runner_{Runner::at_start(stage)} {}

    std::optional<Script> follow(const Playthrough& guide) && {
        const std::vector<Flight>& flights = guide.flights;
        for (std::size_t next = 0; next < flights.size() && !runner_.over();) {
            if (options_.keep_going && !options_.keep_going(0)) return std::nullopt;
            if (const std::size_t walked = walk_ahead(flights, next); walked > 0) {
                next += walked;
                continue;
            }
            const Flight& flight = flights[next++];
            const Ticks press = flight.presses.empty() ? flight.last : flight.presses[0] - 1;
            const Ticked original{guide.controls.begin() + press,
                                  guide.controls.begin() + flight.last};
            std::optional<Ticked> leg;
            if (runner_.body().grounded) leg = plan_plain_jump(stage_, runner_, flight, original);
            if (!leg) leg = search_for(flight);
            if (!leg) return std::nullopt;
            take(*leg);
            if (flight.goal) take(walk_to(stage_, runner_, flight).value_or(Ticked{}));
        }
        return runner_.player.finished ? std::optional{to_script(taken_)} : std::nullopt;
    }

private:
    void take(const Ticked& moves) {
        for (const Controls& controls : moves) {
            if (runner_.over()) return;
            runner_.take(stage_, controls);
            taken_.push_back(controls);
        }
    }

    /// Passes over the flights whose ends need no jump, and returns how many. It walks only as far
    /// as the last drop on the way, since the next run-up may start anywhere on that ground.
    std::size_t walk_ahead(const std::vector<Flight>& flights, std::size_t next) {
        for (std::size_t count = std::min<std::size_t>(flights.size() - next, 6); count > 0;
             --count) {
            std::optional<Ticked> walk = walk_to(stage_, runner_, flights[next + count - 1]);
            if (!walk) continue;
            std::size_t needed = 0;
            Runner trial = runner_;
            for (std::size_t i = 0; i < walk->size(); ++i) {
                const Body before = trial.body();
                trial.take(stage_, (*walk)[i]);
                const bool boards = trial.body().ground.id != before.ground.id &&
                                    trial.body().ground.id >= LevelView::first_platform_id;
                if (!before.grounded || boards || trial.player.finished) needed = i + 1;
            }
            walk->resize(needed);
            take(*walk);
            return count;
        }
        return 0;
    }

    std::optional<Ticked> search_for(const Flight& flight) {
        // A search starts with nothing held.
        if ((runner_.held - Buttons{Button::left, Button::right}).any()) take({Controls{}});
        SearchOptions options = options_;
        options.max_states = std::min(options.max_states, max_states_between_landings);
        const auto arrived = [&](const StageState& state) {
            return flight.ended_at(state.hero().body);
        };
        const SearchResult found =
            search_from(stage_, runner_.state(), options, {flight.to, arrived});
        if (found.verdict != RouteVerdict::beatable) return std::nullopt;
        return to_ticked(found.witness);
    }

    const Stage& stage_;
    const SearchOptions& options_;
    Runner runner_;
    Ticked taken_;
};

Ticks tightest_window(const Stage& stage, const Script& route) {
    Ticks tightest = stage.rules().ticks(60);
    for (const RouteJump& jump : measure_jumps(stage, route))
        tightest = std::min(tightest, jump.window);
    return tightest;
}

/// A route that a lesser hero can take has room to spare for the real one.
std::vector<Tuning> lesser_heroes(const Stage& stage) {
    const Rules& rules = stage.rules();
    Tuning plain = rules.tuning();
    plain.wall.enabled = plain.climb.enabled = plain.dash.enabled = false;
    plain.jump.air_jumps = 0;
    const auto slower = [](Tuning tuning) {
        tuning.run.max_speed *= 0.8;
        tuning.dash.distance *= 0.8;
        tuning.jump.coyote_time = 0;
        return tuning;
    };
    const Moves extras{Move::wall_jump, Move::climb, Move::dash, Move::air_jump};
    if (!((rules.enabled() - stage.locked_at_start()) & extras).any()) return {slower(plain)};
    return {slower(plain), plain, slower(rules.tuning())};
}

std::optional<Script> route_after(const Tuning& lesser, const Stage& stage, SearchOptions options) {
    const Result<Stage> guide = retuned(stage, lesser);
    if (!guide) return std::nullopt;
    options.max_states = std::min(options.max_states, max_states_between_landings);
    const SearchResult found = search_from(*guide, guide->start(), options);
    if (found.verdict != RouteVerdict::beatable) return std::nullopt;
    return RouteBuilder{stage, options}.follow({*guide, found.witness});
}

}  // namespace
}  // namespace difficulty

Script forgiving_route(const Stage& stage, const Script& witness, const SearchOptions& options) {
    using namespace difficulty;
    SearchOptions brief = options;
    brief.whole_map = false;
    Script best = RouteBuilder{stage, brief}.follow({stage, witness}).value_or(witness);
    Ticks widest = tightest_window(stage, best);
    for (const Tuning& lesser : lesser_heroes(stage)) {
        if (widest >= stage.rules().ticks(tight_seconds)) break;
        const std::optional<Script> other = route_after(lesser, stage, brief);
        const Ticks window = other ? tightest_window(stage, *other) : 0;
        if (window <= widest) continue;
        best = *other;
        widest = window;
    }
    return best;
}

}  // namespace hangtime
