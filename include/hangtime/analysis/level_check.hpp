#pragma once

#include <optional>
#include <vector>

#include <hangtime/analysis/difficulty.hpp>

namespace hangtime {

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
