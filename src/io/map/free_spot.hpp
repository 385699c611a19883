#pragma once

#include <optional>

#include <hangtime/stage/level.hpp>

namespace hangtime::map {

/// Where a body of the default size can stand safely: the leftmost such place and then the lowest,
/// and one with room to move if there is any.
std::optional<Vec2> find_free_spot(const Level& level);

}  // namespace hangtime::map
