#pragma once

#include <hangtime/base/params.hpp>
#include <hangtime/motion/travel.hpp>

namespace hangtime {

/// Speeds are in tiles/s and rates in tiles/s².
struct RunParams {
    double max_speed = 8;
    double acceleration = 80;        ///< With the input.
    double deceleration = 120;       ///< With no input.
    double turn_acceleration = 160;  ///< Against the motion, until the speed is zero.
    double air_control = 0.65;       ///< Multiplies every rate in the air.
};

void describe(ParamTable& table, RunParams& run);

/// Runs for `seconds` with the stick at `direction` (-1 to 1). `control` multiplies every rate:
/// pass 1 on the ground and `air_control` in the air. Exact for any time.
Travel run(const RunParams& params, double velocity, double direction, double control,
           double seconds);

}  // namespace hangtime
