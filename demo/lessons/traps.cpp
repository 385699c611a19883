#include "lessons/traps.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/juice/follow.hpp>
#include <hangtime/motion/jump.hpp>

namespace demo {
namespace {

constexpr double lerp_factor = 0.1;

hangtime::JumpCurve trap_jump_curve() {
    return hangtime::JumpCurve::from({.height = trap_jump_height, .fall_multiplier = 1}).value();
}

/// `next(x)` is the place a frame later.
Trace trace_chase(int frame_rate, const auto& next) {
    Trace trace{frame_rate, {0}};
    for (int frame = 0; frame < 2 * frame_rate; ++frame) {
        const double gap = 1 - trace.values.back();
        trace.values.push_back(next(trace.values.back()));
        const double left = 1 - trace.values.back();
        // Between two frames the gap is taken to shrink by a steady ratio.
        if (gap > 0.1 && left <= 0.1)
            trace.figure = (frame + std::log(0.1 / gap) / std::log(left / gap)) / frame_rate;
    }
    return trace;
}

}  // namespace

double Trace::at(double seconds) const {
    const auto frame = static_cast<std::size_t>(std::max(seconds, 0.0) * frame_rate);
    return values[std::min(frame, values.size() - 1)];
}

Trace euler_jump(int frame_rate) {
    const hangtime::JumpCurve curve = trap_jump_curve();
    const double dt = 1.0 / frame_rate;
    Trace trace{frame_rate, {0}};
    double speed = curve.launch_speed;
    do {
        speed -= curve.gravity.rising * dt;
        trace.values.push_back(std::max(trace.values.back() + speed * dt, 0.0));
    } while (trace.values.back() > 0);
    trace.figure = std::ranges::max(trace.values);
    return trace;
}

Trace exact_jump(int frame_rate) {
    const hangtime::JumpCurve curve = trap_jump_curve();
    const double dt = 1.0 / frame_rate;
    Trace trace{frame_rate, {0}};
    double speed = curve.launch_speed;
    do {
        const double height = trace.values.back();
        const hangtime::Travel travel = fall(curve.gravity, speed, dt);
        // The apex can come between two frames.
        if (speed > 0 && travel.velocity <= 0) {
            trace.figure =
                height + fall(curve.gravity, speed, time_to_apex(curve.gravity, speed)).distance;
        }
        trace.values.push_back(std::max(height + travel.distance, 0.0));
        speed = travel.velocity;
    } while (trace.values.back() > 0);
    return trace;
}

Trace per_frame_lerp(int frame_rate) {
    return trace_chase(frame_rate, [](double x) { return x + (1 - x) * lerp_factor; });
}

Trace exact_follow(int frame_rate) {
    const double rate = hangtime::rate_from_frame_factor(lerp_factor, 60);
    return trace_chase(frame_rate,
                       [&](double x) { return hangtime::follow(x, 1, rate, 1.0 / frame_rate); });
}

}  // namespace demo
