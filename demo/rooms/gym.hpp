#pragma once

// The gym: a room of gaps and ledges of known sizes.

#include <span>

#include <hangtime/stage/level.hpp>

#include "sim/place.hpp"

namespace demo {

inline constexpr const char* gym_name = "gym";

struct GymObstacle {
    hangtime::Vec2 from;  ///< The lip of a gap, or the foot of a ledge.
    hangtime::Vec2 span;  ///< From there to the far lip, or to the ledge's top.
};

/// The gaps go to the right of the spawn and the ledges to the left, each from the smallest.
std::span<const GymObstacle> gym_obstacles();

hangtime::Result<hangtime::Level> make_gym();
Course make_gym_course();

}  // namespace demo
