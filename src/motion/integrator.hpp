#pragma once

#include <algorithm>
#include <cmath>

#include <hangtime/motion/run.hpp>

namespace hangtime {

/// Spends a stretch of time in phases of constant acceleration, each in closed form. A phase ends
/// at the instant it reaches its speed, which is why no result depends on the tick rate.
class Integrator {
public:
    Integrator(double velocity, double seconds) : velocity_{velocity}, seconds_{seconds} {}

    double velocity() const { return velocity_; }
    bool done() const { return seconds_ <= 0; }

    /// Accelerates at `rate` until the velocity is `target` or the time is up.
    void accelerate(double target, double rate) {
        const double gap = target - velocity_;
        if (!done() && std::abs(gap) > 0)
            close(std::abs(gap), target, rate, std::copysign(rate * seconds_, gap));
    }

    /// The same, only if the velocity is above `target`. It is quicker, as the sign is known.
    void down_to(double target, double rate) {
        if (!done() && velocity_ > target)
            close(velocity_ - target, target, rate, -std::abs(rate * seconds_));
    }

    /// Keeps the velocity for up to `seconds`.
    void coast(double seconds) {
        seconds = std::min(seconds, seconds_);
        distance_ += velocity_ * seconds;
        seconds_ -= seconds;
    }

    /// Keeps the velocity for the rest of the time.
    Travel finish() const { return {distance_ + velocity_ * seconds_, velocity_}; }

private:
    /// `change` is what all the time that is left would add to the velocity.
    void close(double gap, double target, double rate, double change) {
        const double reach = rate * seconds_;
        // Tiles/s. Without it, rounding could cost a seventh tick where six are enough.
        constexpr double speed_tolerance = 1e-11;
        if (gap > reach + speed_tolerance) [[likely]] {
            ramp(velocity_ + change, seconds_);
            seconds_ = 0;
        } else {
            const double seconds = gap < reach ? gap / rate : seconds_;
            ramp(target, seconds);
            seconds_ -= seconds;
        }
    }

    void ramp(double end, double seconds) {
        distance_ += (velocity_ + end) / 2 * seconds;
        velocity_ = end;
    }

    double distance_ = 0;
    double velocity_;
    double seconds_;
};

}  // namespace hangtime
