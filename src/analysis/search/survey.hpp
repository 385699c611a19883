#pragma once

#include <vector>

#include <hangtime/stage/level.hpp>

namespace hangtime::detail::search {

/// The bounds of the level's sensors of one kind, with the tiles of a row joined.
std::vector<Box> find_sensors(const Level& level, SensorKind kind);

/// All that a platform ever covers.
Box track_of(const Platform& platform);

/// A box around everything in the level, which may stick out past its edges.
Box content_bounds(const Level& level);

}  // namespace hangtime::detail::search
