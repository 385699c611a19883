#pragma once

#include <hangtime/base/geometry.hpp>

namespace hangtime {

/// Moves toward `target` so that the gap shrinks by e^(-rate × seconds). The result is the same
/// however the time is split into frames. It never overshoots, and in the end arrives exactly.
/// An infinite rate arrives at once, in any positive time.
///
///     camera = follow(camera, hero, rate_from_half_life(0.1), seconds);
HANGTIME_API double follow(double value, double target, double rate, double seconds);
HANGTIME_API Vec2 follow(Vec2 value, Vec2 target, double rate, double seconds);

/// The rate that halves the gap in this many seconds. Zero gives infinity.
HANGTIME_API double rate_from_half_life(double seconds);
/// The rate that matches `x += (target - x) * factor` at this frame rate.
HANGTIME_API double rate_from_frame_factor(double factor, double frames_per_second = 60);

}  // namespace hangtime
