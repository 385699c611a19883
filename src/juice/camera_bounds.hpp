#pragma once

#include <optional>
#include <span>

#include <hangtime/base/geometry.hpp>

namespace hangtime {

/// The nearest centre at which a view of this size is inside `bounds`, or else their middle.
Vec2 confined(Vec2 center, Vec2 size, const Box& bounds);

/// The room for a target at `point`: `present` while it holds the point, or the first that does.
std::optional<Box> room_at(Vec2 point, std::span<const Box> rooms,
                           const std::optional<Box>& present);

/// The share of the way from `from` to `to` at which a target leaves `room`, or enters it.
double share_at_edge(Vec2 from, Vec2 to, const Box& room);

}  // namespace hangtime
