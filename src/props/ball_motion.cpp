#include "props/ball_motion.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/base/math.hpp>

#include "props/rolling.hpp"

namespace hangtime::props {
namespace {

/// Tiles/s. A ball that is leaving a surface more slowly than this stays on it.
constexpr double clinging_speed = 0.02;
/// Tiles/s of approach that are only a rounding error.
constexpr double no_speed = 1e-9;

const Touch* support_of(const Ball& ball, const Touches& touches) {
    const Touch* best = nullptr;
    for (const Touch& touch : touches) {
        if (touch.normal.y <= 0 ||
            dot(ball.velocity - touch.velocity, touch.normal) > clinging_speed)
            continue;
        if (best == nullptr || touch.normal.y > best->normal.y) best = &touch;
    }
    return best;
}

Ball flown(Ball ball, const BallParams& params, double seconds) {
    const Vec2 gained{0, -params.gravity * seconds};
    ball.center += (ball.velocity + gained / 2) * seconds;
    ball.velocity += gained;
    const double roll = ball.roll * math::exp(-params.air_spin_decay * seconds);
    ball.angle -= (ball.roll + roll) / 2 * seconds / params.radius;
    ball.roll = std::abs(roll) < no_speed ? 0 : roll;
    ball.supported = false;
    return ball;
}

Ball rolled(Ball ball, const Touch& support, const BallParams& params, double seconds) {
    const Vec2 along = rolling_direction(support.normal);
    const Vec2 belt = support.velocity + along * support.conveyor;
    const Rolling after = roll_on({dot(ball.velocity - belt, along), ball.roll}, support.normal,
                                  support.grip, params, seconds);
    ball.center += along * after.distance + belt * seconds;
    ball.velocity = along * after.speed + belt;
    ball.roll = after.roll;
    ball.angle -= after.rolled / params.radius;
    ball.supported = true;
    return ball;
}

/// Held in a corner, where it can only spin.
Ball wedged(Ball ball, const Touch& support, Vec2 velocity, const BallParams& params,
            double seconds) {
    const double left =
        std::abs(ball.roll) - grinding_rate(support.normal, support.grip, params) * seconds;
    ball.roll = left > 0 ? std::copysign(left, ball.roll) : 0;
    ball.angle -= ball.roll * seconds / params.radius;
    ball.center += velocity * seconds;
    ball.velocity = velocity;
    ball.supported = true;
    return ball;
}

}  // namespace

Ball moved_on(const Ball& ball, const Touches& touches, const BallParams& params, double seconds) {
    const Touch* support = support_of(ball, touches);
    Ball next =
        support != nullptr ? rolled(ball, *support, params, seconds) : flown(ball, params, seconds);
    for (const Touch& touch : touches) {
        const double into = dot(next.center - ball.center - touch.velocity * seconds, touch.normal);
        if (&touch == support || into >= -no_speed * seconds) continue;
        // Two faces that lean much the same way are a seam or a crest, and no corner.
        if (support != nullptr && dot(touch.normal, support->normal) < 0.999) {
            const Vec2 velocity = touch.velocity != Vec2{} ? touch.velocity : support->velocity;
            const bool slow = length(ball.velocity - velocity) <= params.min_bounce_speed;
            if (slow) return wedged(ball, *support, velocity, params, seconds);
        }
        next.center -= touch.normal * into;
    }
    return next;
}

double rebound(Ball& ball, const Touch& touch, const BallParams& params) {
    const double speed = -dot(ball.velocity - touch.velocity, touch.normal);
    if (speed <= no_speed) return 0;
    ball.velocity += touch.normal * speed;
    if (speed < params.min_bounce_speed) return speed;
    const double turn =
        std::clamp(ball.roll * params.deflection, -params.max_deflection, params.max_deflection);
    ball.velocity +=
        touch.normal * (speed * params.wall_restitution) + rolling_direction(touch.normal) * turn;
    ball.roll *= params.spin_kept;
    return speed;
}

double rebound(Ball& one, Ball& other, const BallParams& params) {
    const Vec2 normal = normalized(other.center - one.center);
    const double speed = dot(one.velocity - other.velocity, normal);
    if (speed <= no_speed) return 0;
    // One that lies on another would otherwise bounce on it for ever.
    const bool settles = speed * std::abs(normal.y) > speed / 4 && speed < params.min_bounce_speed;
    const Vec2 passed = normal * (speed * (1 + (settles ? 0 : params.ball_restitution)) / 2);
    one.velocity -= passed;
    other.velocity += passed;
    return speed;
}

}  // namespace hangtime::props
