// Vertical motion in closed form: gravity, the jump's curve and its parameters.
#include <algorithm>
#include <cmath>

#include <hangtime/base/text.hpp>
#include <hangtime/motion/jump.hpp>

#include "base/inlining.hpp"
#include "motion/integrator.hpp"
#include "motion/limits.hpp"

namespace hangtime {
namespace {

HANGTIME_NOINLINE Travel shaped_fall(const Gravity& gravity, double velocity, double seconds) {
    Integrator path{velocity, seconds};
    if (velocity > 0) path.coast(gravity.sustain);
    path.down_to(gravity.hang_speed, gravity.rising);
    path.down_to(0, gravity.rising * gravity.hang_factor);
    path.down_to(-std::min(gravity.hang_speed, gravity.max_fall_speed),
                 gravity.falling * gravity.hang_factor);
    path.down_to(-gravity.max_fall_speed, gravity.falling);
    path.down_to(-gravity.dive_speed, gravity.dive_rate);
    path.accelerate(-std::max(gravity.max_fall_speed, gravity.dive_speed), gravity.falling);
    return path.finish();
}

}  // namespace

Travel fall(const Gravity& gravity, double velocity, double seconds) {
    HANGTIME_ASSERT(seconds >= 0);
    if (gravity.sustain + gravity.hang_speed + gravity.dive_speed > 0) [[unlikely]]
        return shaped_fall(gravity, velocity, seconds);
    Integrator path{velocity, seconds};
    path.down_to(0, gravity.rising);
    if (path.velocity() < -gravity.max_fall_speed) [[unlikely]]
        path.accelerate(-gravity.max_fall_speed, gravity.falling);
    else
        path.down_to(-gravity.max_fall_speed, gravity.falling);
    return path.finish();
}

double time_to_apex(const Gravity& gravity, double velocity) {
    if (velocity <= 0) return 0;
    const double hanging = std::min(velocity, gravity.hang_speed);
    return gravity.sustain + (velocity - hanging + hanging / gravity.hang_factor) / gravity.rising;
}

double speed_to_rise(const Gravity& gravity, double height) {
    // height = v sustain + (v² + extra) / 2g
    const auto solve = [&](double rate, double extra) {
        const double held = rate * gravity.sustain;
        return std::sqrt(std::max(held * held + 2 * rate * height - extra, 0.0)) - held;
    };
    const double hang = gravity.hang_speed;
    const double all_hanging = solve(gravity.rising * gravity.hang_factor, 0);
    return all_hanging <= hang ? all_hanging
                               : solve(gravity.rising, hang * hang * (1 / gravity.hang_factor - 1));
}

Result<JumpCurve> JumpCurve::from(const JumpParams& params) {
    const double height = params.height;
    const double sustain = params.sustain_time;
    const double slowing = params.time_to_apex - sustain;
    if (!(height > 0)) return Problem{.message = "must be above 0", .key = "height"};
    if (!(params.time_to_apex > 0))
        return Problem{.message = "must be above 0", .key = "time_to_apex"};
    constexpr double shortest_slowing = 1e-6;  // seconds
    if (!(slowing > shortest_slowing)) {
        return Problem{.message = "a jump that keeps its speed for " + format_number(sustain) +
                                  " s cannot stop rising within " +
                                  format_number(std::round(params.time_to_apex * 1e4) / 1e4) +
                                  " s; shorten sustain_time or lengthen time_to_apex",
                       .key = "sustain_time"};
    }
    const double plain_speed = 2 * height / (slowing + 2 * sustain);
    const double hang = params.hang_speed;
    if (hang > plain_speed) {
        return Problem{
            .message = "this jump leaves at " + format_number(std::floor(plain_speed * 100) / 100) +
                       " tiles/s, so it would hang all the way; keep hang_speed below that",
            .key = "hang_speed"};
    }

    // With k = 1/hang_gravity - 1, launch speed v and gravity g must satisfy
    //     slowing = (v + k hang) / g    and    height = v sustain + (v² + k hang²) / 2g,
    // which is a quadratic in v.
    const double lag = (1 / params.hang_gravity - 1) * hang;
    const double a = slowing + 2 * sustain;
    const double half_b = sustain * lag - height;
    const double c = lag * (slowing * hang - 2 * height);
    const double speed =
        hang == 0 ? plain_speed : (std::sqrt(half_b * half_b - a * c) - half_b) / a;
    const double rising = (speed + lag) / slowing;

    const Gravity plain{rising, rising * params.fall_multiplier, params.max_fall_speed};
    return JumpCurve{
        speed,
        plain,
        {plain.rising, plain.falling, plain.max_fall_speed, sustain, hang, params.hang_gravity},
        params};
}

double JumpCurve::scale_at(double share_of_top_speed) const {
    return 1 + params.run_bonus / params.height * std::min(std::abs(share_of_top_speed), 1.0);
}

double Jump::launch(const JumpCurve& curve, double speed, double scaled_by) {
    *this = {Phase::held, curve.held.sustain, scaled_by};
    return speed;
}

double Jump::release(const JumpCurve& curve, double velocity) {
    if (phase != Phase::held) return velocity;
    phase = Phase::released;
    sustain = 0;
    const JumpParams& params = curve.params;
    if (params.release == JumpRelease::scale && velocity > 0)
        return velocity * params.cut_multiplier;
    return params.release == JumpRelease::clamp ? std::min(velocity, params.cut_speed) : velocity;
}

Gravity Jump::gravity(const JumpCurve& curve) const {
    Gravity now = phase == Phase::held ? curve.held : curve.gravity;
    now.sustain = sustain;
    now.rising *= scale;
    now.falling *= scale;
    now.hang_speed *= scale;
    if (phase == Phase::released && curve.params.release == JumpRelease::gravity)
        now.rising *= curve.params.release_gravity;
    return now;
}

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
