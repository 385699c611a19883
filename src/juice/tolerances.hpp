#pragma once

#include <algorithm>
#include <cmath>

namespace hangtime {

/// Seconds. An effect this close to its end has ended, so that rounding never adds a frame: the
/// sum of six sixtieths is less than 0.1.
inline constexpr double time_tolerance = 1e-9;

/// A frame's length, or 0 if it is negative or not finite.
[[maybe_unused]] static double sanitized_seconds(double seconds) {
    return seconds > 0 && std::isfinite(seconds) ? seconds : 0;
}

/// True if a decaying gap should snap to zero. Far from the origin, rounding would stall it sooner.
[[maybe_unused]] static bool negligible(double gap, double target) {
    constexpr double absolute_tolerance = 1e-9;
    constexpr double relative_tolerance = 1e-12;
    return std::abs(gap) < std::max(absolute_tolerance, relative_tolerance * std::abs(target));
}

}  // namespace hangtime
