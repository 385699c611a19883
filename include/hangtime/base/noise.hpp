#pragma once

#include <cstdint>

#include <hangtime/base/vec2.hpp>

namespace hangtime {

/// Smooth gradient noise from -1 to 1, with the same bits on every platform. It swings about once
/// per unit and is 0 at whole numbers. Different seeds give unrelated curves. A coordinate that is
/// not finite, or is beyond 1e15, gives 0.
double noise(double x, std::uint32_t seed = 0);
/// The same over a plane.
double noise(Vec2 point, std::uint32_t seed = 0);

}  // namespace hangtime
