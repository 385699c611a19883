#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <optional>
#include <utility>

#include <hangtime/analysis/motion_fit.hpp>
#include <hangtime/world/world.hpp>

#include "motion/limits.hpp"

namespace hangtime {
namespace {

// Narrower than the legal ranges, so that a wild drag leaves a jump that can still be played.
constexpr Range fitted_height{0.1, 100};
constexpr Range fitted_time_to_apex{0.02, 5};
constexpr Range fitted_fall_multiplier{0.1, 10};
constexpr Range fitted_top_speed{0.1, 1000};
constexpr double longest_flight_seconds = 300;
/// Seconds of slowing down that a fitted jump has after its sustain.
constexpr double least_slowing_seconds = 0.01;

using Mapping = std::function<double(double)>;

/// The value in `range` at which a rising or falling function is nearest to `wanted`.
double invert(const Mapping& result_of, double wanted, Range range) {
    const double first = result_of(range.min);
    const double last = result_of(range.max);
    const double sign = first <= last ? 1 : -1;
    if (wanted * sign <= first * sign) return range.min;
    if (wanted * sign >= last * sign) return range.max;
    for (int halving = 0; halving < 56; ++halving) {
        const double middle = (range.min + range.max) / 2;
        (result_of(middle) * sign < wanted * sign ? range.min : range.max) = middle;
    }
    return range.max;
}

/// The roundest number next to `exact` that `fits`, in steps of 1,000,000, 500,000, 100,000...
double roundest(double exact, const std::function<bool(double)>& fits) {
    constexpr double largest_step = 1e6;
    double scale = 1;
    for (int digits = 0; digits < 16; ++digits, scale *= 10) {
        for (const double divisor : {scale, 2 * scale}) {
            const double steps = exact * divisor / largest_step;
            const double nearest = std::round(steps);
            for (const double count : {nearest, nearest + (steps < nearest ? -1 : 1)}) {
                // A quotient of whole numbers is the very double that its decimal reads as.
                if (const double value = count * largest_step / divisor; fits(value)) return value;
            }
        }
    }
    return exact;
}

/// A round value in `range` whose result is `wanted`, or as near as any comes.
double fit_value(const Mapping& result_of, double wanted, double tolerance, Range range,
                 double present) {
    const double exact = invert(result_of, wanted, range);
    const double best = result_of(exact);
    const auto fits = [&](double value) {
        return range.min <= value && value <= range.max &&
               std::abs(result_of(value) - best) <= tolerance;
    };
    return fits(present) ? present : roundest(exact, fits);
}

Range widened_to(Range range, double value) {
    return {std::min(range.min, value), std::max(range.max, value)};
}

/// Tiles that a running jump has gone sideways.
double jump_drift(const RunParams& params, double boost, double seconds) {
    return run(airborne(params), params.max_speed + boost, 1, 1, seconds).distance;
}

/// A running jump, as `GroundJump` launches it. `jump` must be valid.
class JumpFlight {
public:
    JumpFlight(const RunParams& run_params, const JumpParams& jump)
        : run_{run_params}, boost_{jump.boost}, rise_seconds_{jump.time_to_apex} {
        const JumpCurve curve = JumpCurve::from(jump).value();
        const double scale = run_.max_speed > 0 ? curve.scale_at(1) : 1;
        Jump held;
        speed_ = held.launch(curve, curve.launch_speed * scale, scale);
        gravity_ = held.gravity(curve);
    }

    Vec2 at(double seconds) const {
        return {jump_drift(run_, boost_, seconds), fall(gravity_, speed_, seconds).distance};
    }
    Vec2 apex() const { return at(rise_seconds_); }
    double seconds_down_to(double height) const {
        if (at(longest_flight_seconds).y > height) return longest_flight_seconds;
        return invert([this](double seconds) { return at(seconds).y; }, height,
                      {rise_seconds_, longest_flight_seconds});
    }

private:
    RunParams run_;
    double boost_;
    double rise_seconds_;
    double speed_ = 0;
    Gravity gravity_;
};

bool can_fit(const JumpParams& jump, Vec2 point) {
    return std::isfinite(point.x + point.y) && JumpCurve::from(jump).ok();
}

double plain_grip(const Tuning& tuning) {
    return combine(tuning.material.grip_combine, tuning.material.grip, Material{}.grip);
}

double RunParams::*rate_of(RunPhase phase) {
    if (phase == RunPhase::start) return &RunParams::acceleration;
    return phase == RunPhase::stop ? &RunParams::deceleration : &RunParams::turn_acceleration;
}

/// The rate that changes the speed by `change` in `seconds`, as `fit_run_time` promises.
double fit_rate(double change, double seconds, double tolerance, double present) {
    if (!(change > 0) || !std::isfinite(change + seconds)) return present;
    constexpr double highest = legal::acceleration.max;
    if (seconds <= change / highest) return highest;
    constexpr double rounding = 1e-12;  // seconds
    const auto fits = [&](double rate) {
        const double early = seconds - change / rate;
        return rate > 0 && rate <= highest && early >= -rounding && early <= tolerance;
    };
    return fits(present) ? present : roundest(change / seconds, fits);
}

}  // namespace

std::optional<RunningJump> running_jump(const Tuning& tuning) {
    if (!can_fit(tuning.jump, {})) return std::nullopt;
    const JumpFlight flight{tuning.run, tuning.jump};
    const double rise = tuning.jump.time_to_apex;
    const double air_time = flight.seconds_down_to(0);
    if (air_time == longest_flight_seconds) return std::nullopt;

    constexpr int steps = 24;  // on each side of the apex
    RunningJump jump{flight.apex(), {flight.at(air_time).x, 0}};
    jump.path.reserve(2 * steps + 1);
    for (int step = 0; step < steps; ++step) jump.path.push_back(flight.at(rise * step / steps));
    for (int step = 0; step < steps; ++step)
        jump.path.push_back(flight.at(rise + (air_time - rise) * step / steps));
    jump.path.push_back(jump.landing);
    return jump;
}

JumpParams fit_apex(const Tuning& tuning, Vec2 apex, double tolerance) {
    JumpParams jump = tuning.jump;
    if (!can_fit(jump, apex)) return jump;
    Range times = widened_to(fitted_time_to_apex, jump.time_to_apex);
    times.min =
        std::min(std::max(times.min, jump.sustain_time + least_slowing_seconds), jump.time_to_apex);

    // A jump must leave faster than `hang_speed`: height >= hang_speed × (time + sustain) / 2.
    const double half_hang = jump.hang_speed / 2 * (1 + 1e-9);
    Range heights = widened_to(fitted_height, jump.height);
    heights.min =
        std::min(std::max(heights.min, half_hang * (times.min + jump.sustain_time)), jump.height);
    const double bonus = tuning.run.max_speed > 0 ? jump.run_bonus : 0;
    jump.height = fit_value([&](double height) { return height + bonus; }, apex.y, tolerance,
                            heights, jump.height);

    if (half_hang > 0)
        times.max = std::clamp(jump.height / half_hang - jump.sustain_time, times.min, times.max);
    jump.time_to_apex =
        fit_value([&](double seconds) { return jump_drift(tuning.run, jump.boost, seconds); },
                  apex.x, tolerance, times, jump.time_to_apex);
    return JumpCurve::from(jump) ? jump : tuning.jump;
}

JumpParams fit_landing(const Tuning& tuning, Vec2 landing, double tolerance) {
    JumpParams jump = tuning.jump;
    if (!can_fit(jump, landing) || landing.y >= JumpFlight{tuning.run, jump}.apex().y) return jump;
    const auto distance_with = [&](double multiplier) {
        JumpParams tried = tuning.jump;
        tried.fall_multiplier = multiplier;
        const JumpFlight flight{tuning.run, tried};
        return flight.at(flight.seconds_down_to(landing.y)).x;
    };
    jump.fall_multiplier =
        fit_value(distance_with, landing.x, tolerance,
                  widened_to(fitted_fall_multiplier, jump.fall_multiplier), jump.fall_multiplier);
    return jump;
}

double run_speed(const Tuning& tuning, RunPhase phase, double seconds) {
    const double from = phase == RunPhase::start ? 0 : tuning.run.max_speed;
    const double steered = phase == RunPhase::start ? 1 : -1;
    return run(tuning.run, from, phase == RunPhase::stop ? 0 : steered, plain_grip(tuning), seconds)
        .velocity;
}

double run_time(const Tuning& tuning, RunPhase phase) {
    if (tuning.run.max_speed == 0) return 0;
    const double rate = tuning.run.*rate_of(phase) * plain_grip(tuning);
    return rate > 0 ? tuning.run.max_speed / rate : std::numeric_limits<double>::infinity();
}

RunParams fit_run_time(const Tuning& tuning, RunPhase phase, double seconds, double tolerance) {
    RunParams params = tuning.run;
    double& rate = params.*rate_of(phase);
    if (const double grip = plain_grip(tuning); grip > 0)
        rate = fit_rate(params.max_speed / grip, seconds, tolerance, rate);
    return params;
}

RunParams fit_top_speed(const Tuning& tuning, Vec2 point, Vec2 tolerance) {
    if (!std::isfinite(point.x + point.y)) return tuning.run;
    Tuning faster = tuning;
    double& speed = faster.run.max_speed;
    speed = fit_value([](double value) { return value; }, point.y, tolerance.y,
                      widened_to(fitted_top_speed, speed), speed);
    return fit_run_time(faster, RunPhase::start, point.x, tolerance.x);
}

}  // namespace hangtime
