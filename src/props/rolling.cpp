#include "props/rolling.hpp"

#include <algorithm>
#include <cmath>

namespace hangtime::props {
namespace {

/// A solid ball's spin answers to friction this many times as fast as its travel does.
constexpr double spin_response = 2.5;

/// Moves on for `seconds`, or until `gap` has closed at `closing`. Returns whether it did close.
bool accelerate(Rolling& now, Vec2 rates, double gap, double closing, double& seconds) {
    const bool closes = gap * closing < 0 && -gap / closing <= seconds;
    const double time = closes ? -gap / closing : seconds;
    now.distance += (now.speed + rates.x * time / 2) * time;
    now.rolled += (now.roll + rates.y * time / 2) * time;
    now.speed += rates.x * time;
    now.roll += rates.y * time;
    seconds -= time;
    return closes;
}

}  // namespace

double grinding_rate(Vec2 normal, double grip, const BallParams& params) {
    return spin_response * params.friction * grip * params.gravity * normal.y;
}

Rolling roll_on(Rolling now, Vec2 normal, double grip, const BallParams& params, double seconds) {
    const double downhill = params.gravity * normal.x;
    const double friction = grinding_rate(normal, grip, params) / spin_response;
    const double resistance = params.rolling_resistance * normal.y;
    const bool can_roll = std::abs(downhill) <= (1 + spin_response) * friction;
    // Taking the support's own speed off and on again leaves a rounding error.
    if (std::abs(now.roll - now.speed) < 1e-9) now.roll = now.speed;

    for (int phase = 0; phase < 4 && seconds > 0; ++phase) {
        const double slip = now.roll - now.speed;
        if (slip != 0 || !can_roll) {
            const double pull = std::copysign(friction, slip != 0 ? slip : -downhill);
            const Vec2 rates{downhill + pull, -spin_response * pull};
            if (accelerate(now, rates, slip, rates.y - rates.x, seconds)) now.roll = now.speed;
            continue;
        }
        const double drive = downhill * spin_response / (1 + spin_response);
        if (now.speed == 0 && std::abs(drive) <= resistance) break;
        const double rate = drive - std::copysign(resistance, now.speed != 0 ? now.speed : drive);
        if (accelerate(now, {rate, rate}, now.speed, rate, seconds)) now.speed = now.roll = 0;
    }
    return now;
}

}  // namespace hangtime::props
