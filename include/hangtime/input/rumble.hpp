#pragma once

namespace hangtime {

/// What to send to a gamepad.
struct Rumble {
    double low = 0;      ///< The heavy motor, from 0 to 1.
    double high = 0;     ///< The light motor, from 0 to 1.
    double seconds = 0;  ///< 0 for none.
};

}  // namespace hangtime
