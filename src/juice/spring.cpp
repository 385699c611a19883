// Smoothing toward a target: exponential follow, damped springs, and the kick, which is a spring.

#include <algorithm>
#include <cmath>
#include <limits>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/juice/follow.hpp>
#include <hangtime/juice/kick.hpp>
#include <hangtime/juice/spring.hpp>

#include "juice/tolerances.hpp"

namespace hangtime {
namespace {

/// The fraction of a gap that remains after `seconds`.
double gap_kept(double rate, double seconds) {
    return rate > 0 && seconds > 0 ? math::exp(-rate * seconds) : 1;
}

double close_gap(double value, double target, double kept) {
    if (kept == 1) return value;
    const double gap = (value - target) * kept;
    return negligible(gap, target) ? target : target + gap;
}

}  // namespace

double follow(double value, double target, double rate, double seconds) {
    return close_gap(value, target, gap_kept(rate, sanitized_seconds(seconds)));
}

Vec2 follow(Vec2 value, Vec2 target, double rate, double seconds) {
    const double kept = gap_kept(rate, sanitized_seconds(seconds));
    return {close_gap(value.x, target.x, kept), close_gap(value.y, target.y, kept)};
}

double rate_from_half_life(double seconds) {
    return seconds > 0 ? math::log(2) / seconds : std::numeric_limits<double>::infinity();
}

double rate_from_frame_factor(double factor, double frames_per_second) {
    return -frames_per_second * math::log(1 - factor);
}

// Springs

namespace {

/// Solves gap'' = -omega² gap - 2 drag gap' over one frame, as a mix of two basic motions: one that
/// starts at 1 (a damped cosine) and one that starts at 0 with speed 1 (a damped sine).
class SpringStep {
public:
    SpringStep(double omega, double damping, double t) : omega_{omega}, drag_{omega * damping} {
        const double root = std::sqrt(std::abs((damping - 1) * (damping + 1)));
        const double turn = omega * root * t;
        constexpr double series_limit = 1e-3;  // Radians.
        if (turn < series_limit) {
            // A Taylor series, because near critical damping the other two forms are 0 / 0.
            const double z = damping < 1 ? -turn * turn : turn * turn;
            const double decay = math::exp(-drag_ * t);
            cosine_ = decay * (1 + z / 2 * (1 + z / 12));
            sine_ = decay * t * (1 + z / 6 * (1 + z / 20));
        } else if (damping < 1) {
            const double decay = math::exp(-drag_ * t);
            cosine_ = decay * math::cos(turn);
            sine_ = decay * math::sin(turn) / (omega * root);
        } else {
            const double slow = math::exp(-omega / (damping + root) * t);
            const double fast = math::exp(-omega * (damping + root) * t);
            cosine_ = (slow + fast) / 2;
            sine_ = (slow - fast) / (2 * omega * root);
        }
    }

    void move(double& value, double& velocity, double target) const {
        const double start = value - target;
        const double gap = cosine_ * start + sine_ * (velocity + drag_ * start);
        velocity = cosine_ * velocity - sine_ * (omega_ * omega_ * start + drag_ * velocity);
        const bool at_rest = negligible(gap, target) && negligible(velocity, target);
        value = at_rest ? target : target + gap;
        if (at_rest) velocity = 0;
    }

    void move(Vec2& value, Vec2& velocity, Vec2 target) const {
        move(value.x, velocity.x, target.x);
        move(value.y, velocity.y, target.y);
    }

private:
    double omega_;
    double drag_;
    double cosine_ = 1;
    double sine_ = 0;
};

/// The keys that `SpringParams` and `KickParams` share.
void describe_spring(ParamTable& table, double& frequency, double& damping) {
    table.add("frequency", frequency,
              {Unit::hertz, {0, 1000}, {0.5, 12}, "Higher is stiffer and wobbles faster."});
    table.add("damping", damping,
              {Unit::none,
               {0, 100},
               {0, 2},
               "0 wobbles for ever, 1 settles soonest without overshooting, and more creeps in."});
}

}  // namespace

void describe(ParamTable& table, SpringParams& params) {
    describe_spring(table, params.frequency, params.damping);
}

template <class T>
void Spring<T>::advance(T target, double seconds, const SpringParams& params) {
    if (sanitized_seconds(seconds) == 0) return;
    const double omega = 2 * math::pi * std::max(0.0, params.frequency);
    SpringStep{omega, std::max(0.0, params.damping), seconds}.move(value, velocity, target);
}

template <class T>
void Spring<T>::smooth_damp(T target, double smooth_time, double seconds) {
    if (sanitized_seconds(seconds) == 0) return;
    if (smooth_time > time_tolerance)
        SpringStep{2 / smooth_time, 1, seconds}.move(value, velocity, target);
    else
        *this = {target};
}

template struct Spring<double>;
template struct Spring<Vec2>;

// Kicks

void describe(ParamTable& table, KickParams& params) {
    table.add("max_offset", params.max_offset,
              {Unit::tiles, {0, 100}, {0, 2}, "The farthest that kicks move the view. 0 is off."});
    describe_spring(table, params.frequency, params.damping);
}

void Kick::add(Vec2 offset, const KickParams& params) {
    const Vec2 sum = spring_.value + offset;
    const double distance = length(sum);
    if (!std::isfinite(distance)) return;
    spring_.value = distance > params.max_offset ? sum * (params.max_offset / distance) : sum;
}

void Kick::advance(double seconds, const KickParams& params) {
    spring_.advance({}, seconds, {params.frequency, params.damping});
}

std::uint64_t state_hash(const Kick& kick) {
    const auto& [spring] = kick;
    return Hasher{}.add(spring).value();
}

}  // namespace hangtime
