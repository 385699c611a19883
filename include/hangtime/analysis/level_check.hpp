#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <hangtime/analysis/route_search.hpp>

/// How hard a level is, as numbers. A route is a script that plays a stage from its start.
namespace hangtime {

/// One press of jump on a route.
struct RouteJump {
    Ticks tick = 0;
    Vec2 from{};  ///< The feet at the press.
    Vec2 to{};    ///< Where that flight ends.
    /// The run of ticks on which the press could come instead, with the rest of the flight after it
    /// as before, and still end where `to` can be walked to.
    Ticks window = 0;
    /// The same with no coyote time, buffer or nudges. 0 if it cannot be done without them.
    Ticks unassisted = 0;
    bool open_ended = false;  ///< It still worked half a second to one side, where counting stops.
};

/// A player who knows the route, and finds its feet again after each landing.
struct Bot {
    /// Seconds: the standard deviation of each press of jump about its right moment.
    double timing_error = 0.05;
    int attempts = 200;
    std::uint64_t seed = 1;
};

/// A route that a person might take: few jumps, plain ones, each pressed in the middle of its
/// window. It is made from a witness of `find_route`, and is that witness if nothing better works.
/// `options` bound the further searches that this takes.
Script forgiving_route(const Stage& stage, const Script& witness,
                       const SearchOptions& options = {});

std::vector<RouteJump> measure_jumps(const Stage& stage, const Script& route);

/// The share of the bot's attempts, from 0 to 1, in which it makes every jump of the route.
double clear_rate(const Stage& stage, const Script& route, const Bot& bot = {});

/// Where the feet are at the start, and after each tick.
std::vector<Vec2> route_path(const Stage& stage, const Script& route);

struct CheckOptions {
    SearchOptions search{};
    bool difficulty = true;  ///< Whether to rate a level that is beatable.
    Bot bot{};
};

/// All that is found out about one level under one tuning.
struct LevelCheck {
    SearchResult search{};
    Script route{};            ///< The forgiving one if it was rated, and otherwise the witness.
    std::vector<Vec2> path{};  ///< Of the feet along `route`.
    std::vector<RouteJump> jumps{};
    std::optional<double> clear_rate{};  ///< The bot's, if it was rated.
};

/// Searches a level and rates it. A level with no goal is refused. Any number of threads may check
/// at once, even on one stage.
Result<LevelCheck> check_level(const Stage& stage, const CheckOptions& options = {});

/// The second half of that, for a search of the stage that is already done.
LevelCheck rate_level(const Stage& stage, SearchResult search, const CheckOptions& options = {});

}  // namespace hangtime
