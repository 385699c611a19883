// Rates a level by what happens to its route when presses of jump come early or late.
#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/analysis/level_check.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/things/adventure.hpp>

#include "analysis/playthrough.hpp"

namespace hangtime {
namespace {

using difficulty::ControlList;
using difficulty::Flight;
using difficulty::Playthrough;

/// A window is measured no further than this to either side of its press.
constexpr double max_shift_seconds = 0.5;

/// Whether the flight still works with each press delayed by its entry of `shifts`, cumulatively.
/// With `keep_held`, the last press is never released.
bool works_shifted(const AnyGame& game, const Playthrough& play, const Flight& flight,
                   std::span<const Ticks> shifts, bool keep_held = false) {
    HANGTIME_ASSERT(!shifts.empty() && shifts.size() == flight.presses.size());
    const auto slice = [&](Ticks after, Ticks through) {
        return ControlList{play.controls.begin() + after, play.controls.begin() + through};
    };
    const Ticks start = std::max(flight.presses[0] + std::min(shifts[0], 0) - 2, 0);
    ControlList moves;
    Ticks copied = start;
    for (std::size_t i = 0; i < flight.presses.size(); ++i) {
        ControlList before = slice(copied, flight.presses[i] - 1);
        const Ticks length = std::max(static_cast<Ticks>(before.size()) + shifts[i], i > 0 ? 2 : 0);
        before.resize(static_cast<std::size_t>(length),
                      before.empty() ? Controls{} : before.back());
        if (!before.empty()) before.back().held.set(Button::jump, false);
        moves.insert(moves.end(), before.begin(), before.end());
        copied = flight.presses[i] - 1;
    }
    const auto last_press = static_cast<Ticks>(moves.size());
    ControlList rest = slice(copied, flight.last);
    for (Controls& controls : rest) {
        if (keep_held) controls.held.set(Button::jump);
    }
    moves.insert(moves.end(), rest.begin(), rest.end());
    return play_flight(game, play.states[static_cast<std::size_t>(start)], moves, last_press,
                       flight)
        .has_value();
}

Tuning without_assists(Tuning tuning) {
    tuning.jump.coyote_time = tuning.jump.buffer_time = 0;
    tuning.wall.coyote_time = tuning.wall.buffer_time = 0;
    tuning.assist.corner_nudge = tuning.assist.ledge_nudge = 0;
    tuning.dash.corner_nudge = tuning.dash.one_way_nudge = 0;
    return tuning;
}

RouteJump measure_press(const AnyGame& game, const AnyGame& bare, const Playthrough& play,
                        const Flight& flight, std::size_t press) {
    const auto works = [&](const AnyGame& under, Ticks shift, bool keep_held = false) {
        std::vector<Ticks> shifts(flight.presses.size());
        shifts[press] = shift;
        return works_shifted(under, play, flight, shifts, keep_held);
    };
    const Ticks tick = flight.presses[press];
    const Ticks most = game.rules().ticks(max_shift_seconds);
    const Ticks room = press == 0 ? tick - 1 : tick - flight.presses[press - 1] - 2;
    Ticks early = 0;
    Ticks late = 0;
    while (early < std::min(most, room) && works(game, -early - 1)) ++early;
    while (late < most && works(game, late + 1)) ++late;

    RouteJump jump{tick,      play.states[static_cast<std::size_t>(tick - 1)].feet(),
                   flight.to, early + 1 + late,
                   0,         early == most || late == most};
    for (Ticks shift = -early, run = 0; shift <= late; ++shift) {
        // Try a full jump too: a short hop may rely on the ledge nudge where a full one would not.
        run = works(bare, shift) || works(bare, shift, true) ? run + 1 : 0;
        jump.unassisted = std::max(jump.unassisted, run);
    }
    return jump;
}

/// The sum of 12 uniform numbers: close to normal, and the same on every platform.
double standard_normal(Random& random) {
    double sum = -6;
    for (int i = 0; i < 12; ++i) sum += random.real();
    return sum;
}

}  // namespace

Result<AnyGame> stock_game(const Stage& bare) {
    Things things = read_things(bare.level(), bare.rules().tuning().moves);
    if (things.empty()) return AnyGame{bare};
    const Result<Adventure> adventure = Adventure::from(bare, std::move(things));
    if (!adventure) return adventure.error();
    return AnyGame{*adventure};
}

std::vector<RouteJump> measure_jumps(const AnyGame& game, const Script& route) {
    const Playthrough play{game, route};
    const Rules& rules = game.rules();
    const Result<AnyGame> bare = game.retuned(without_assists(rules.tuning()), rules.tick_rate());
    std::vector<RouteJump> jumps;
    for (const Flight& flight : play.flights) {
        for (std::size_t press = 0; press < flight.presses.size(); ++press)
            jumps.push_back(measure_press(game, bare ? *bare : game, play, flight, press));
    }
    return jumps;
}

double clear_rate(const AnyGame& game, const Script& route, const Bot& bot) {
    const Playthrough play{game, route};
    if (!play.states.back().player.finished || bot.attempts < 1) return 0;
    const double deviation = std::clamp(bot.timing_error, 0.0, 1.0) * game.rules().tick_rate();
    Random random{bot.seed};
    int cleared = 0;
    for (int attempt = 0; attempt < bot.attempts; ++attempt) {
        const auto made = [&](const Flight& flight) {
            std::vector<Ticks> shifts(flight.presses.size());
            for (Ticks& shift : shifts)
                shift = static_cast<Ticks>(std::round(deviation * standard_normal(random)));
            return shifts.empty() || works_shifted(game, play, flight, shifts);
        };
        cleared += std::all_of(play.flights.begin(), play.flights.end(), made) ? 1 : 0;
    }
    return 1.0 * cleared / bot.attempts;
}

std::vector<Vec2> route_path(const AnyGame& game, const Script& route) {
    std::vector<Vec2> path;
    for (const difficulty::PlayState& current : Playthrough{game, route}.states)
        path.push_back(current.feet());
    return path;
}

Result<LevelCheck> check_level(const AnyGame& game, const CheckOptions& options) {
    Result<SearchResult> search = find_route(game, options.search);
    if (!search) return search.error();
    return rate_level(game, std::move(search).value(), options);
}

LevelCheck rate_level(const AnyGame& game, SearchResult search, const CheckOptions& options) {
    LevelCheck check{std::move(search)};
    if (check.search.verdict != RouteVerdict::beatable) return check;
    check.route = check.search.witness;
    if (options.difficulty) {
        check.route = forgiving_route(game, check.route, options.search);
        check.jumps = measure_jumps(game, check.route);
        for (const RouteJump& jump : check.jumps) {
            if (!check.hardest || jump.window < check.hardest->window) check.hardest = jump;
        }
        check.clear_rate = clear_rate(game, check.route, options.bot);
    }
    check.path = route_path(game, check.route);
    return check;
}

}  // namespace hangtime
