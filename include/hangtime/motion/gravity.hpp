#pragma once

#include <hangtime/motion/travel.hpp>

namespace hangtime {

/// What pulls a body down. Every value is positive; speeds are in tiles/s, rates in tiles/s².
struct Gravity {
    double rising = 0;
    double falling = 0;
    double max_fall_speed = 0;  ///< A faster fall is braked to this at `falling`.
};

/// Flies for `seconds`, starting upward at `velocity`. Exact for any time.
Travel fall(const Gravity& gravity, double velocity, double seconds);

/// Seconds until a body that rises at `velocity` stops rising.
double time_to_apex(const Gravity& gravity, double velocity);

}  // namespace hangtime
