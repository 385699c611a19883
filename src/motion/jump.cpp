#include <algorithm>
#include <cmath>

#include <hangtime/base/text.hpp>
#include <hangtime/motion/jump.hpp>

namespace hangtime {

Result<JumpCurve> JumpCurve::from(const JumpParams& params) {
    const double height = params.height;
    const double sustain = params.sustain_time;
    const double slowing = params.time_to_apex - sustain;
    if (!(height > 0)) return Problem{.message = "must be above 0", .key = "height"};
    if (!(params.time_to_apex > 0))
        return Problem{.message = "must be above 0", .key = "time_to_apex"};
    if (!(slowing > 1e-6)) {
        return Problem{.message = "a jump that keeps its speed for " + format_number(sustain) +
                                  " s cannot stop rising within " +
                                  format_number(params.time_to_apex) +
                                  " s; shorten this or lengthen time_to_apex",
                       .key = "sustain_time"};
    }
    const double plain_speed = 2 * height / (slowing + 2 * sustain);
    const double hang = params.hang_speed;
    if (hang > plain_speed) {
        return Problem{.message = "this jump leaves at " +
                                  format_number(std::floor(plain_speed * 100) / 100) +
                                  " tiles/s, so it would hang all the way; use less than that",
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

}  // namespace hangtime
