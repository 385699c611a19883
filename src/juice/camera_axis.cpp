// Solves lag' = speed - rate × (the lag beyond the dead zone). Mirrored so that the target moves
// forward, the lag passes through at most three stretches: behind the zone, in it, and past it.
#include "juice/camera_axis.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/base/math.hpp>
#include <hangtime/juice/follow.hpp>

namespace hangtime {

double CameraAxis::lag_after(double lag, double travel, double seconds) const {
    if (!(rate * seconds > 1e-9)) return lag + travel;
    if (travel < 0) return -lag_after(-lag, -travel, seconds);
    if (travel == 0) return follow(lag, std::clamp(lag, -slack, slack), rate, seconds);

    const double speed = travel / seconds;
    const double steady = speed / rate;
    if (steady < 1e-12) return follow(lag, std::clamp(lag + travel, -slack, slack), rate, seconds);
    if (lag < -slack) {
        const double to_zone = math::log(1 - (lag + slack) / steady) / rate;
        if (to_zone >= seconds) return follow(lag, steady - slack, rate, seconds);
        seconds -= to_zone;
        lag = -slack;
    }
    if (lag < slack) {
        const double to_edge = (slack - lag) / speed;
        if (to_edge >= seconds) return lag + speed * seconds;
        seconds -= to_edge;
        lag = slack;
    }
    return follow(lag, slack + steady, rate, seconds);
}

}  // namespace hangtime
