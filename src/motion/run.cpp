#include <hangtime/motion/run.hpp>

#include "motion/integrator.hpp"
#include "motion/limits.hpp"

namespace hangtime {

void describe(ParamTable& table, RunParams& run) {
    table.add("max_speed", run.max_speed,
              {Unit::speed, legal::speed, {1, 25}, "Top running speed."});
    table.add(
        "acceleration", run.acceleration,
        {Unit::acceleration, legal::acceleration, {5, 300}, "How quickly it gets up to speed."});
    table.add("deceleration", run.deceleration,
              {Unit::acceleration,
               legal::acceleration,
               {5, 300},
               "How quickly it stops when no direction is held. Low is slippery."});
    table.add("turn_acceleration", run.turn_acceleration,
              {Unit::acceleration,
               legal::acceleration,
               {5, 400},
               "How quickly it brakes when the opposite direction is held."});
    table.add("air_control", run.air_control,
              {Unit::factor, legal::factor, {0, 1.5}, "Multiplies every rate in the air."});
    table.derive("time_to_top_speed", Unit::seconds,
                 [&run] { return run.max_speed / run.acceleration; });
    table.derive("braking_distance", Unit::tiles,
                 [&run] { return run.max_speed * run.max_speed / (2 * run.deceleration); });
}

Travel run(const RunParams& params, double velocity, double direction, double control,
           double seconds) {
    Integrator path{velocity, seconds};
    if (direction == 0) {
        path.accelerate(0, params.deceleration * control);
        return path.finish();
    }
    if (velocity * direction < 0) path.accelerate(0, params.turn_acceleration * control);
    path.accelerate(direction * params.max_speed, params.acceleration * control);
    return path.finish();
}

}  // namespace hangtime
