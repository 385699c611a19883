#pragma once

#include <hangtime/base/params.hpp>

namespace hangtime {

/// The outcome of some time on one axis.
struct Travel {
    double distance = 0;  ///< Tiles, signed.
    double velocity = 0;  ///< Tiles/s at the end.
};

/// Moves `velocity` toward `target` at `rate` (tiles/s²) and holds it there. Exact for any time.
HANGTIME_API Travel approach(double velocity, double target, double rate, double seconds);

/// Speeds are in tiles/s and rates in tiles/s².
struct RunParams {
    double max_speed = 8;
    double acceleration = 80;            ///< With the input.
    double deceleration = 120;           ///< With no input.
    double turn_acceleration = 160;      ///< Against the motion, until the speed is zero.
    double air_control = 0.65;           ///< Multiplies every rate in the air.
    double air_brake = 1;                ///< Multiplies `deceleration` again in the air.
    double air_turn = 1;                 ///< Multiplies `turn_acceleration` again in the air.
    double overspeed_deceleration = 30;  ///< With the input, above `max_speed`.
    /// Seconds in which speed lost to a wall comes back if the way clears. `Character` does this.
    double wall_memory = 0;
};

HANGTIME_API void describe(ParamTable& table, RunParams& run);

/// The same parameters with the rates that hold in the air.
HANGTIME_API RunParams airborne(RunParams params);

/// Runs for `seconds` with the stick at `direction` (-1 to 1). `control` multiplies every rate, as
/// ice does. Exact for any time.
HANGTIME_API Travel run(const RunParams& params, double velocity, double direction, double control,
                        double seconds);

}  // namespace hangtime
