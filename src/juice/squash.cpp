#include <algorithm>
#include <cmath>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/juice/squash.hpp>

#include "juice/settle.hpp"

namespace hangtime {
namespace {

constexpr double most_flattening = 0.9;

double share_of_launch(double speed, double launch_speed) {
    const double share = std::abs(speed) / launch_speed;
    return share > 0 ? std::min(share, 1.0) : 0;
}

}  // namespace

void describe(ParamTable& table, SquashParams& params) {
    table.add("enabled", params.enabled, "Whether the body changes shape as it jumps and lands.");
    table.add("stretch", params.stretch,
              {Unit::none,
               {0, 4},
               {0, 1},
               "How much taller the body is when it rises or falls fast. 0.3 is 30% taller."});
    table.add("flatten", params.flatten,
              {Unit::none,
               {0, most_flattening},
               {0, 0.7},
               "How much shorter a hard landing makes the body. 0.3 is 30% shorter."});
    table.add("recovery", params.recovery,
              {Unit::seconds,
               {0, 10},
               {0.05, 0.6},
               "How long a flattened body takes to get its shape back."});
}

void Squash::land(double fall_speed, double launch_speed, const SquashParams& params) {
    flatten(params.flatten * share_of_launch(fall_speed, launch_speed));
}

void Squash::flatten(double amount) {
    if (!(std::abs(amount) >= std::abs(flattening()))) return;
    amount_ = std::clamp(amount, -most_flattening, most_flattening);
    recovered_ = 0;
}

void Squash::advance(double seconds, const SquashParams& params) {
    seconds = forward_time(seconds);
    if (seconds + time_slack >= (1 - recovered_) * params.recovery)
        *this = {};
    else
        recovered_ += seconds / params.recovery;
}

Vec2 Squash::scale(double vertical_speed, double launch_speed, const SquashParams& params) const {
    if (!params.enabled) return {1, 1};
    const double stretch = params.stretch * share_of_launch(vertical_speed, launch_speed);
    const double height = (1 + stretch) * (1 - flattening());
    return {1 / height, height};
}

double Squash::flattening() const {
    const double left = 1 - recovered_;
    return amount_ * left * left * left;  // what cubic-out has still to go
}

std::uint64_t state_hash(const Squash& squash) {
    const auto& [amount, recovered] = squash;
    return Hasher{}.add(amount, recovered).value();
}

}  // namespace hangtime
