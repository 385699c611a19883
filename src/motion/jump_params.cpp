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
    table.add("air_jump_multiplier", jump.air_jump_multiplier,
              {Unit::factor,
               legal::factor,
               {0.2, 1.5},
               "An air jump's height, against the first jump's."});
    table.add("release", jump.release, {"scale", "clamp", "gravity", "sustain"},
              "What letting go does: multiply the speed by cut_multiplier, limit it to cut_speed, "
              "switch to release_gravity, or only end sustain_time.");
    table.add("cut_speed", jump.cut_speed,
              {Unit::speed,
               legal::speed,
               {0, 20},
               "With release = clamp: the rising speed left on letting go."});
    table.add("release_gravity", jump.release_gravity,
              {Unit::factor,
               {1, 100},
               {1, 6},
               "With release = gravity: how much heavier the rest of the rise is."});
    table.add("sustain_time", jump.sustain_time,
              {Unit::seconds,
               legal::duration,
               {0, 0.35},
               "A held jump keeps its launch speed for this long."});
    table.add("hang_speed", jump.hang_speed,
              {Unit::speed,
               legal::speed,
               {0, 8},
               "A held jump hangs near its apex while it is slower than this. 0 is off."});
    table.add("hang_gravity", jump.hang_gravity,
              {Unit::factor, {0.01, 1}, {0.1, 1}, "Gravity while it hangs."});
    table.add("run_bonus", jump.run_bonus,
              {Unit::tiles, legal::distance, {0, 3}, "Extra height at top speed."});
    table.add("boost", jump.boost,
              {Unit::speed,
               legal::speed,
               {0, 8},
               "Sideways speed that a jump adds in the held direction."});
    table.require([&jump]() -> Result<> {
        const Result<JumpCurve> made = JumpCurve::from(jump);
        return made ? Result<>{} : made.error();
    });

    const auto curve = [&jump] {
        const Result<JumpCurve> made = JumpCurve::from(jump);
        return made ? *made : JumpCurve{};
    };
    table.derive("gravity", Unit::acceleration, [curve] { return curve().gravity.rising; });
    table.derive("launch_speed", Unit::speed, [curve] { return curve().launch_speed; });
}

}  // namespace hangtime
