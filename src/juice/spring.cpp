#include <algorithm>
#include <cmath>

#include <hangtime/base/math.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/juice/spring.hpp>

#include "juice/settle.hpp"
#include "juice/spring_keys.hpp"

namespace hangtime {
namespace {

/// Solves gap'' = -omega² gap - 2 drag gap' over one frame, as a mix of two basic motions: one that
/// starts at 1 (a damped cosine) and one that starts at 0 with speed 1 (a damped sine).
class SpringFrame {
public:
    SpringFrame(double omega, double damping, double t) : omega_{omega}, drag_{omega * damping} {
        const double root = std::sqrt(std::abs((damping - 1) * (damping + 1)));
        const double turn = omega * root * t;
        if (turn < 1e-3) {
            // At and near critical damping the other two forms divide nothing by nothing.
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

}  // namespace

void describe_spring(ParamTable& table, double& frequency, double& damping) {
    table.add("frequency", frequency,
              {Unit::hertz, {0, 1000}, {0.5, 12}, "Higher is stiffer and wobbles faster."});
    table.add("damping", damping,
              {Unit::none,
               {0, 100},
               {0, 2},
               "0 wobbles for ever, 1 settles soonest without overshooting, and more creeps in."});
}

void describe(ParamTable& table, SpringParams& params) {
    describe_spring(table, params.frequency, params.damping);
}

template <class T>
void Spring<T>::advance(T target, double seconds, const SpringParams& params) {
    if (forward_time(seconds) == 0) return;
    const double omega = 2 * math::pi * std::max(0.0, params.frequency);
    SpringFrame{omega, std::max(0.0, params.damping), seconds}.move(value, velocity, target);
}

template <class T>
void Spring<T>::smooth_damp(T target, double smooth_time, double seconds) {
    if (forward_time(seconds) == 0) return;
    if (smooth_time > time_slack)
        SpringFrame{2 / smooth_time, 1, seconds}.move(value, velocity, target);
    else
        *this = {target};
}

template struct Spring<double>;
template struct Spring<Vec2>;

}  // namespace hangtime
