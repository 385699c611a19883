#include <algorithm>
#include <limits>

#include <hangtime/time/ticks.hpp>

namespace hangtime {

Ticks to_ticks(double seconds, int tick_rate) {
    if (!(seconds > 0)) return 0;
    // The allowance rounds up a typed half, such as 0.145 s at 100 Hz, that binary puts just under.
    const double rounded = seconds * tick_rate + 0.5 + 1e-9;
    return static_cast<Ticks>(std::clamp<double>(rounded, 1, std::numeric_limits<Ticks>::max()));
}

}  // namespace hangtime
