#pragma once

#include <algorithm>
#include <cmath>

namespace hangtime {

/// Sums of frame times fall short by rounding: six sixtieths are less than 0.1. An effect that is
/// this many seconds from its end has ended, so that luck never adds a frame.
inline constexpr double time_slack = 1e-9;

/// A frame's length as the effects take it: 0 if it is negative or not finite.
[[maybe_unused]] static double forward_time(double seconds) {
    return seconds > 0 && std::isfinite(seconds) ? seconds : 0;
}

/// True if a decaying gap should snap to zero. Far from the origin, rounding would stall it sooner.
[[maybe_unused]] static bool negligible(double gap, double target) {
    return std::abs(gap) < std::max(1e-9, 1e-12 * std::abs(target));
}

}  // namespace hangtime
