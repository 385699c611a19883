#include <array>

#include <hangtime/motion/run.hpp>

#include "motion/integrator.hpp"
#include "motion/limits.hpp"

namespace hangtime {

Travel approach(double velocity, double target, double rate, double seconds) {
    Integrator path{velocity, seconds};
    path.accelerate(target, rate);
    return path.finish();
}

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
              {Unit::factor, legal::factor, {0, 2}, "Multiplies every rate in the air."});
    table.add("air_brake", run.air_brake,
              {Unit::factor,
               legal::factor,
               {0, 1.5},
               "Multiplies the stopping rate again in the air. At 0 a jump keeps its speed."});
    table.add(
        "air_turn", run.air_turn,
        {Unit::factor, legal::factor, {0, 1.5}, "Multiplies the turning rate again in the air."});
    table.add("overspeed_deceleration", run.overspeed_deceleration,
              {Unit::acceleration,
               legal::acceleration,
               {0, 150},
               "How quickly speed above the top bleeds off while the direction is held."});
    table.add("wall_memory", run.wall_memory,
              {Unit::window,
               legal::duration,
               {0, 0.2},
               "Speed lost to a wall comes back if the way clears this soon."});
    table.derive("time_to_top_speed", Unit::seconds,
                 [&run] { return run.max_speed / run.acceleration; });
    table.derive("braking_distance", Unit::tiles,
                 [&run] { return run.max_speed * run.max_speed / (2 * run.deceleration); });
}

RunParams airborne(RunParams params) {
    params.acceleration *= params.air_control;
    params.deceleration *= params.air_control * params.air_brake;
    params.turn_acceleration *= params.air_control * params.air_turn;
    params.overspeed_deceleration *= params.air_control;
    return params;
}

Travel run(const RunParams& params, double velocity, double direction, double control,
           double seconds) {
    Integrator path{velocity, seconds};
    // As on most ticks, it is already at the speed that the stick asks for.
    if (velocity == direction * params.max_speed && std::abs(velocity) <= params.max_speed)
        [[likely]]
        return path.finish();

    if (velocity * direction < 0) path.accelerate(0, params.turn_acceleration * control);
    if (std::abs(path.velocity()) > params.max_speed && direction != 0) {
        path.accelerate(std::copysign(params.max_speed, direction),
                        params.overspeed_deceleration * control);
    }
    // A look-up, since a branch on the stick is mispredicted whenever characters take turns.
    const std::array rates{params.deceleration, params.acceleration};
    path.accelerate(direction * params.max_speed, rates[direction != 0] * control);
    return path.finish();
}

}  // namespace hangtime
