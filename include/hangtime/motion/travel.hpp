#pragma once

namespace hangtime {

/// The outcome of some time on one axis.
struct Travel {
    double distance = 0;  ///< Tiles, signed.
    double velocity = 0;  ///< Tiles/s at the end.
};

/// Moves `velocity` toward `target` at `rate` (tiles/s²) and holds it there. Exact for any time.
Travel approach(double velocity, double target, double rate, double seconds);

}  // namespace hangtime
