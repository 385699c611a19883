#include <hangtime/motion/jump.hpp>

#include "base/inlining.hpp"
#include "motion/integrator.hpp"

namespace hangtime {
namespace {

HANGTIME_APART Travel shaped_fall(const Gravity& gravity, double velocity, double seconds) {
    Integrator path{velocity, seconds};
    const auto down_to = [&](double speed, double rate) {
        if (path.velocity() > speed) path.accelerate(speed, rate);
    };
    if (velocity > 0) path.coast(gravity.sustain);
    down_to(gravity.hang_speed, gravity.rising);
    down_to(0, gravity.rising * gravity.hang_factor);
    down_to(-std::min(gravity.hang_speed, gravity.max_fall_speed),
            gravity.falling * gravity.hang_factor);
    down_to(-gravity.max_fall_speed, gravity.falling);
    down_to(-gravity.dive_speed, gravity.dive_rate);
    path.accelerate(-std::max(gravity.max_fall_speed, gravity.dive_speed), gravity.falling);
    return path.finish();
}

}  // namespace

Travel fall(const Gravity& gravity, double velocity, double seconds) {
    if (gravity.sustain + gravity.hang_speed + gravity.dive_speed > 0)
        return shaped_fall(gravity, velocity, seconds);
    Integrator path{velocity, seconds};
    if (velocity > 0) path.accelerate(0, gravity.rising);
    path.accelerate(-gravity.max_fall_speed, gravity.falling);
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

}  // namespace hangtime
