#pragma once

#include <vector>

#include <hangtime/base/result.hpp>
#include <hangtime/stage/level.hpp>

namespace hangtime {

/// The bounds of the level's goals.
std::vector<Box> find_goals(const Level& level);
/// The level with one goal only: a tile-sized box that stands on `feet`.
Result<Level> with_goal(Level level, Vec2 feet);

}  // namespace hangtime
