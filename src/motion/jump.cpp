#include <hangtime/motion/jump.hpp>

#include "motion/limits.hpp"

namespace hangtime {

void describe(ParamTable& table, JumpParams& jump) {
    table.add("height", jump.height,
              {Unit::tiles, {0.001, 1000}, {0.5, 8}, "How high a held standing jump goes."});
    table.add("time_to_apex", jump.time_to_apex,
              {Unit::seconds,
               {0.001, 60},
               {0.1, 1},
               "How long it takes to get there. Long is floaty, short is snappy."});
    table.add(
        "fall_multiplier", jump.fall_multiplier,
        {Unit::factor, {0.001, 100}, {0.5, 4}, "Gravity on the way down, against the way up."});
    table.add(
        "cut_multiplier", jump.cut_multiplier,
        {Unit::factor,
         legal::share,
         {0, 1},
         "Share of the rising speed left when the button is let go. 1 makes every jump full."});
    table.add("max_fall_speed", jump.max_fall_speed,
              {Unit::speed, legal::speed, {5, 50}, "The fastest that it falls."});
    table.add("coyote_time", jump.coyote_time,
              {Unit::window,
               legal::duration,
               {0, 0.3},
               "A press this long after running off a ledge still jumps."});
    table.add("buffer_time", jump.buffer_time,
              {Unit::window,
               legal::duration,
               {0, 0.3},
               "A press this long before landing jumps on landing."});
    table.add("air_jumps", jump.air_jumps,
              {Unit::none, {0, 1000}, {0, 3}, "Extra jumps in the air, given back on landing."});

    const auto curve = [&jump] {
        const Result<JumpCurve> made = JumpCurve::from(jump);
        return made ? *made : JumpCurve{};
    };
    table.derive("gravity", Unit::acceleration, [curve] { return curve().gravity.rising; });
    table.derive("launch_speed", Unit::speed, [curve] { return curve().launch_speed; });
}

Result<JumpCurve> JumpCurve::from(const JumpParams& params) {
    if (!(params.height > 0)) return Problem{.message = "must be above 0", .key = "height"};
    if (!(params.time_to_apex > 0))
        return Problem{.message = "must be above 0", .key = "time_to_apex"};
    const double speed = 2 * params.height / params.time_to_apex;
    const double gravity = speed / params.time_to_apex;
    return JumpCurve{speed,
                     {gravity, gravity * params.fall_multiplier, params.max_fall_speed},
                     params.cut_multiplier};
}

double Jump::launch(const JumpCurve& /*curve*/, double speed) {
    held = true;
    return speed;
}

double Jump::release(const JumpCurve& curve, double velocity) {
    const bool cut = held && velocity > 0;
    held = false;
    return cut ? velocity * curve.cut_multiplier : velocity;
}

Gravity Jump::gravity(const JumpCurve& curve) const {
    return curve.gravity;
}

}  // namespace hangtime
