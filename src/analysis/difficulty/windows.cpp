// What happens to a route when its presses come early or late.
#include <algorithm>
#include <cmath>

#include <hangtime/analysis/level_check.hpp>
#include <hangtime/base/math.hpp>

#include "analysis/difficulty/playthrough.hpp"

namespace hangtime {
namespace {

using difficulty::Flight;
using difficulty::Playthrough;
using difficulty::Ticked;

/// Whether the flight still works with each press later by its `shifts`, on top of those before.
/// With `hold_on`, the last press is never let go.
bool works_shifted(const Stage& stage, const Playthrough& play, const Flight& flight,
                   std::span<const Ticks> shifts, bool hold_on = false) {
    const auto stretch = [&](Ticks after, Ticks through) {
        return Ticked{play.controls.begin() + after, play.controls.begin() + through};
    };
    const Ticks start = std::max(flight.presses[0] + std::min(shifts[0], 0) - 2, 0);
    Ticked moves;
    Ticks copied = start;
    for (std::size_t i = 0; i < flight.presses.size(); ++i) {
        Ticked before = stretch(copied, flight.presses[i] - 1);
        const Ticks length = std::max(static_cast<Ticks>(before.size()) + shifts[i], i > 0 ? 2 : 0);
        before.resize(static_cast<std::size_t>(length),
                      before.empty() ? Controls{} : before.back());
        if (!before.empty()) before.back().held.set(Button::jump, false);
        moves.insert(moves.end(), before.begin(), before.end());
        copied = flight.presses[i] - 1;
    }
    const auto last_press = static_cast<Ticks>(moves.size());
    Ticked rest = stretch(copied, flight.last);
    for (Controls& controls : rest) {
        if (hold_on) controls.held.set(Button::jump);
    }
    moves.insert(moves.end(), rest.begin(), rest.end());
    return fly(stage, play.states[static_cast<std::size_t>(start)], moves, last_press, flight)
        .has_value();
}

Tuning without_assists(Tuning tuning) {
    tuning.jump.coyote_time = tuning.jump.buffer_time = 0;
    tuning.wall.coyote_time = tuning.wall.buffer_time = 0;
    tuning.assist.corner_nudge = tuning.assist.ledge_nudge = 0;
    tuning.dash.corner_nudge = tuning.dash.one_way_nudge = 0;
    return tuning;
}

RouteJump measure_press(const Stage& stage, const Stage& bare, const Playthrough& play,
                        const Flight& flight, std::size_t press) {
    const auto works = [&](const Stage& under, Ticks shift, bool hold_on = false) {
        std::vector<Ticks> shifts(flight.presses.size());
        shifts[press] = shift;
        return works_shifted(under, play, flight, shifts, hold_on);
    };
    const Ticks tick = flight.presses[press];
    const Ticks most = stage.rules().ticks(0.5);
    const Ticks room = press == 0 ? tick - 1 : tick - flight.presses[press - 1] - 2;
    Ticks early = 0;
    Ticks late = 0;
    while (early < std::min(most, room) && works(stage, -early - 1)) ++early;
    while (late < most && works(stage, late + 1)) ++late;

    RouteJump jump{tick,      play.states[static_cast<std::size_t>(tick - 1)].body().position,
                   flight.to, early + 1 + late,
                   0,         early == most || late == most};
    for (Ticks shift = -early, run = 0; shift <= late; ++shift) {
        // A hop that leans on the ledge nudge is no sign that the jump needs it.
        run = works(bare, shift) || works(bare, shift, true) ? run + 1 : 0;
        jump.unassisted = std::max(jump.unassisted, run);
    }
    return jump;
}

/// Nearly normal, with a deviation of 1, and the same on every platform.
double bell_shaped(Random& random) {
    double sum = -6;
    for (int i = 0; i < 12; ++i) sum += random.real();
    return sum;
}

}  // namespace

std::vector<RouteJump> measure_jumps(const Stage& stage, const Script& route) {
    const Playthrough play{stage, route};
    const Result<Stage> bare = difficulty::retuned(stage, without_assists(stage.rules().tuning()));
    std::vector<RouteJump> jumps;
    for (const Flight& flight : play.flights) {
        for (std::size_t press = 0; press < flight.presses.size(); ++press)
            jumps.push_back(measure_press(stage, bare ? *bare : stage, play, flight, press));
    }
    return jumps;
}

double clear_rate(const Stage& stage, const Script& route, const Bot& bot) {
    const Playthrough play{stage, route};
    if (!play.states.back().player.finished || bot.attempts < 1) return 0;
    const double deviation = std::clamp(bot.timing_error, 0.0, 1.0) * stage.rules().tick_rate();
    Random random{bot.seed};
    int cleared = 0;
    for (int attempt = 0; attempt < bot.attempts; ++attempt) {
        const auto made = [&](const Flight& flight) {
            std::vector<Ticks> shifts(flight.presses.size());
            for (Ticks& shift : shifts)
                shift = static_cast<Ticks>(std::round(deviation * bell_shaped(random)));
            return shifts.empty() || works_shifted(stage, play, flight, shifts);
        };
        cleared += std::all_of(play.flights.begin(), play.flights.end(), made) ? 1 : 0;
    }
    return 1.0 * cleared / bot.attempts;
}

std::vector<Vec2> route_path(const Stage& stage, const Script& route) {
    std::vector<Vec2> path;
    for (const difficulty::Runner& runner : Playthrough{stage, route}.states)
        path.push_back(runner.body().position);
    return path;
}

}  // namespace hangtime
