#pragma once

#include <hangtime/motion/travel.hpp>

namespace hangtime {

/// What pulls a body down. No value is negative; speeds are in tiles/s, rates in tiles/s².
struct Gravity {
    double rising = 0;
    double falling = 0;
    double max_fall_speed = 0;  ///< A faster fall is braked to this at `falling`.
    double sustain = 0;         ///< Seconds for which a rise first keeps its speed.
    double hang_speed = 0;      ///< Below this speed, up or down, gravity is times `hang_factor`.
    double hang_factor = 1;
    double dive_speed = 0;  ///< If above `max_fall_speed`, the fall goes on to this at `dive_rate`.
    double dive_rate = 0;
};

/// Flies for `seconds`, starting upward at `velocity`. Exact for any time.
Travel fall(const Gravity& gravity, double velocity, double seconds);

/// Seconds until a body that rises at `velocity` stops rising.
double time_to_apex(const Gravity& gravity, double velocity);

/// The upward speed that rises exactly `height` tiles.
double speed_to_rise(const Gravity& gravity, double height);

}  // namespace hangtime
