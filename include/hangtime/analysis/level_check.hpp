#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <hangtime/analysis/progress_check.hpp>
#include <hangtime/analysis/route_search.hpp>

/// How hard a level is, as numbers. A route is a script that plays a game from its start. A game
/// whose state cannot be restored is refused by `check_level`, and must not be given to the others.
/// Places are in world coordinates, as world_layout.hpp defines them.
namespace hangtime {

/// What `hangtime` plays: an `Adventure` if the stage's level has things, and otherwise the stage.
HANGTIME_API Result<AnyGame> stock_game(const Stage& bare);

/// One press of jump on a route.
struct RouteJump {
    Ticks tick = 0;
    Vec2 from{};  ///< The feet at the press.
    Vec2 to{};    ///< Where that flight ends.
    /// The number of consecutive ticks on which the press works: with the same inputs after it, the
    /// flight lands where `to` can be walked to, and misses no key or the like that the route
    /// needs.
    Ticks window = 0;
    /// The same with no coyote time, buffer or nudges. 0 if it cannot be done without them.
    Ticks unassisted = 0;
    bool open_ended = false;       ///< Counting stopped at half a second early or late.
    Button button = Button::jump;  ///< Another only in `LevelCheck::hardest`.
};

/// A simulated player who knows the route. Its errors do not carry over from one jump to the next.
struct Bot {
    /// Seconds: the standard deviation of the timing of each press of any button but a direction.
    double timing_error = 0.05;
    int attempts = 200;
    std::uint64_t seed = 1;
};

/// The easiest route found that a person might take: few and simple jumps, each pressed in the
/// middle of its window. Routes are searched for with each subset of the hero's moves. If none is
/// found, it is made from the witness of `find_route`, and is that witness if nothing else works.
/// `options` bound the searches.
HANGTIME_API Script forgiving_route(const AnyGame& game, const Script& witness,
                                    const SearchOptions& options = {});

/// Each press of jump on the route, with its window.
HANGTIME_API std::vector<RouteJump> measure_jumps(const AnyGame& game, const Script& route);

/// The share of the bot's attempts, from 0 to 1, in which it makes every jump and dash.
HANGTIME_API double clear_rate(const AnyGame& game, const Script& route, const Bot& bot = {});

/// Where the feet are at the start, and after each tick.
HANGTIME_API std::vector<Vec2> route_path(const AnyGame& game, const Script& route);

struct CheckOptions {
    SearchOptions search{};
    bool difficulty = true;  ///< Whether to rate a level that is beatable.
    Bot bot{};
    CheckCache cache{};  ///< For a stock world.
};

/// The result of checking one level under one tuning.
struct LevelCheck {
    SearchResult search{};
    Script route{};            ///< The forgiving one if it was rated, and otherwise the witness.
    std::vector<Vec2> path{};  ///< Of the feet along `route`.
    std::vector<RouteJump> jumps{};
    std::optional<double> clear_rate{};  ///< The bot's, if it was rated.
    /// The press with the narrowest window: one of `jumps`, or a press of another button, such as
    /// dash, that is narrower still. Empty if it was not rated, or nothing is pressed.
    std::optional<RouteJump> hardest{};
};

/// Searches a level and rates it. A level with no goal is refused. Any number of threads may check
/// at once, even on one game.
HANGTIME_API Result<LevelCheck> check_level(const AnyGame& game, const CheckOptions& options = {});

/// The rating alone, given a finished search of the same game.
HANGTIME_API LevelCheck rate_level(const AnyGame& game, SearchResult search,
                                   const CheckOptions& options = {});

}  // namespace hangtime
