#pragma once

#include <span>

#include <hangtime/stage/level.hpp>
#include <hangtime/world/mover.hpp>

namespace hangtime {

/// The speed, in tiles/s, that the zones add to a body over its next tick. It is their whole push,
/// unless that would blow the body over an edge which it then comes straight back across. Then it
/// is the share that holds the body at the edge, as ever shorter ticks would.
Vec2 push_of_zones(std::span<const Zone> zones, const Body& body, double tick_seconds);

}  // namespace hangtime
