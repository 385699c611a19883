// Rates a level by what happens to its route when its presses come early or late.
#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <span>
#include <utility>

#include <hangtime/analysis/level_check.hpp>
#include <hangtime/analysis/progress_check.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/things/adventure.hpp>

#include "analysis/difficulty/gains.hpp"
#include "analysis/difficulty/route_builder.hpp"
#include "analysis/difficulty/timed_flight.hpp"

namespace hangtime {
namespace {

using difficulty::Asked;
using difficulty::Digest;
using difficulty::Flight;
using difficulty::PlayCache;
using difficulty::Playthrough;
using difficulty::TimedFlight;

/// A window is measured no further than this to either side of its press.
constexpr double max_shift_seconds = 0.5;
/// The bot's error is never more standard deviations than this.
constexpr int greatest_error = 6;
/// That the bot remembers for each flight.
constexpr std::size_t most_outcomes = 4096;

Tuning without_assists(Tuning tuning) {
    tuning.jump.coyote_time = tuning.jump.buffer_time = 0;
    tuning.wall.coyote_time = tuning.wall.buffer_time = 0;
    tuning.assist.corner_nudge = tuning.assist.ledge_nudge = 0;
    tuning.dash.corner_nudge = tuning.dash.one_way_nudge = 0;
    return tuning;
}

/// The windows of a flight's presses, which are not yet placed on the route. `bare` has no assists.
std::vector<RouteJump> measure_windows(const TimedFlight& timed, const AnyGame& bare, Ticks most) {
    std::vector<RouteJump> presses;
    for (std::size_t i = 0; i < timed.presses().size(); ++i) {
        const auto [early, late] = timed.slack(i, most);
        const Buttons buttons = timed.presses()[i].buttons;
        RouteJump& press = presses.emplace_back(
            RouteJump{.window = early + 1 + late,
                      .open_ended = early == most || late == most,
                      // Jump is the lowest of the timed buttons.
                      .button = static_cast<Button>(std::countr_zero(buttons.bits()))});
        for (Ticks shift = -early, run = 0; shift <= late; ++shift) {
            // A short hop may rely on the ledge nudge where a full jump would not.
            const bool works =
                timed.works_under(bare, i, shift, false) || timed.works_under(bare, i, shift, true);
            run = works ? run + 1 : 0;
            press.unassisted = std::max(press.unassisted, run);
        }
    }
    return presses;
}

/// Each press on the route, of jump and of the other timed buttons.
std::vector<RouteJump> measure_presses(const Playthrough& play, std::span<const Flight> legs,
                                       PlayCache& cache) {
    const Rules& rules = play.game.rules();
    const Result<AnyGame> retuned =
        play.game.retuned(without_assists(rules.tuning()), rules.tick_rate());
    const AnyGame& bare = retuned ? *retuned : play.game;
    const Ticks most = rules.ticks(max_shift_seconds);
    std::vector<RouteJump> presses;
    for (const Flight& leg : legs) {
        if (leg.presses.empty()) continue;
        const TimedFlight timed = TimedFlight::of(play, leg, most);
        const std::vector<RouteJump> windows =
            timed.cached(cache, Digest{}.add(Asked::windows),
                         [&] { return measure_windows(timed, bare, most); });
        for (std::size_t i = 0; i < leg.presses.size(); ++i) {
            RouteJump& press = presses.emplace_back(windows[i]);
            press.tick = leg.presses[i];
            press.from = play.path[static_cast<std::size_t>(press.tick - 1)];
            press.to = leg.to;
        }
    }
    return presses;
}

std::vector<RouteJump> jumps_among(std::vector<RouteJump> presses) {
    std::erase_if(presses, [](const RouteJump& press) { return press.button != Button::jump; });
    return presses;
}

/// The sum of 12 uniform numbers: close to normal, and the same on every platform.
double standard_normal(Random& random) {
    double sum = -greatest_error;
    for (int i = 0; i < 2 * greatest_error; ++i) sum += random.real();
    return sum;
}

/// The bot, part of the way along a route.
struct Attempts {
    int left = 0;  ///< Those that have made every flight so far.
    Random random{};
};

/// Its errors do not carry over, so the attempts that are left take each flight together.
Attempts attempt_flight(const TimedFlight& timed, Attempts bot, double deviation) {
    std::map<std::vector<Ticks>, bool> outcomes;
    std::vector<Ticks> shifts(timed.presses().size());
    for (int attempt = bot.left; attempt > 0; --attempt) {
        for (Ticks& shift : shifts)
            shift = static_cast<Ticks>(std::round(deviation * standard_normal(bot.random)));
        const auto known = outcomes.find(shifts);
        const bool made = known != outcomes.end() ? known->second : timed.works(shifts);
        if (outcomes.size() < most_outcomes) outcomes.emplace(shifts, made);
        bot.left -= made ? 0 : 1;
    }
    return bot;
}

double bot_clear_rate(const Playthrough& play, std::span<const Flight> legs, const Bot& bot,
                      PlayCache& cache) {
    if (!play.finished || bot.attempts < 1) return 0;
    const double deviation = std::clamp(bot.timing_error, 0.0, 1.0) * play.game.rules().tick_rate();
    Attempts attempts{bot.attempts, {bot.seed}};
    for (const Flight& leg : legs) {
        if (leg.presses.empty() || attempts.left == 0) continue;
        const TimedFlight timed =
            TimedFlight::of(play, leg, static_cast<Ticks>(std::ceil(greatest_error * deviation)));
        attempts = timed.cached(cache, Digest{}.add(Asked::bot, attempts, deviation),
                                [&] { return attempt_flight(timed, attempts, deviation); });
    }
    return 1.0 * attempts.left / bot.attempts;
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
    PlayCache idle;
    return jumps_among(measure_presses(play, legs_of(play), idle));
}

double clear_rate(const AnyGame& game, const Script& route, const Bot& bot) {
    const Playthrough play{game, route};
    PlayCache idle;
    return play.finished ? bot_clear_rate(play, legs_of(play), bot, idle) : 0;
}

std::vector<Vec2> route_path(const AnyGame& game, const Script& route) {
    return Playthrough{game, route}.path;
}

Result<LevelCheck> check_level(const AnyGame& game, const CheckOptions& options) {
    Result<ProgressCheck> found =
        check_progress(game, {.search = options.search, .cache = options.cache});
    if (!found) return found.error();
    return rate_level(game, std::move(found).value().search, options);
}

LevelCheck rate_level(const AnyGame& game, SearchResult search, const CheckOptions& options) {
    LevelCheck check{std::move(search)};
    if (check.search.verdict != RouteVerdict::beatable) return check;
    const Script& witness = check.search.witness;
    PlayCache cache{game, options.cache, options.search};
    const AnyGame watched = cache.watched(game);
    check.route = options.difficulty
                      ? difficulty::forgiving_route(watched, witness, options.search, cache)
                      : witness;
    const Playthrough play{watched, check.route};
    check.path = play.path;
    if (!options.difficulty) return check;
    const std::vector<Flight> legs = legs_of(play);
    const std::vector<RouteJump> presses = measure_presses(play, legs, cache);
    check.jumps = jumps_among(presses);
    check.clear_rate = bot_clear_rate(play, legs, options.bot, cache);
    for (const RouteJump& press : presses) {
        const auto rank = [](const RouteJump& of) {
            return std::pair{of.window, of.button != Button::jump};
        };
        if (!check.hardest || rank(press) < rank(*check.hardest)) check.hardest = press;
    }
    return check;
}

}  // namespace hangtime
