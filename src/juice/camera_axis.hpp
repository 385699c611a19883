#pragma once

namespace hangtime {

/// One axis of a camera that closes, at `rate`, on the part of its lag that exceeds `slack`.
struct CameraAxis {
    double rate = 0;
    double slack = 0;  ///< Half the dead zone.

    /// The lag after the target has moved steadily by `travel` in `seconds`.
    double lag_after(double lag, double travel, double seconds) const;
};

}  // namespace hangtime
