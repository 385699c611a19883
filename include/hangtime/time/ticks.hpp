#pragma once

#include <cstdint>

#include <hangtime/base/library.hpp>

namespace hangtime {

/// A number of ticks, or a tick's index. The first tick is 1.
using Ticks = std::int32_t;

/// The tick rates that the library accepts, in ticks per second.
inline constexpr int min_tick_rate = 10;
inline constexpr int max_tick_rate = 1000;

/// A duration in whole ticks: the nearest, rounding halves up, and at least one if it is positive.
HANGTIME_API Ticks to_ticks(double seconds, int tick_rate);

/// Decrements a timer, which stops at 0. Returns whether it was still running.
constexpr bool count_down(Ticks& left) {
    if (left <= 0) return false;
    --left;
    return true;
}

}  // namespace hangtime
