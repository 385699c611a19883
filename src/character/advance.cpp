#include "character/advance.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/base/fixed_list.hpp>
#include <hangtime/character/rules.hpp>

namespace hangtime {
namespace {

/// Straight pieces between points of the true curve: a coast, the rise to an apex, and the rest.
using Legs = FixedList<Vec2, 3>;

double travel_sideways(Body& body, const Steering& steering, double seconds) {
    const Travel own =
        run(steering.run, body.velocity.x, steering.direction, steering.control, seconds);
    body.velocity.x = own.velocity;
    return own.distance + (body.grounded ? 0 : body.carried.x * seconds);
}

/// Sets the velocity to what it would be after the tick with nothing in the way.
void plan_legs(Legs& legs, Body& body, const Steering& steering, double seconds) {
    if (steering.coast_seconds > 0) {
        const double coast = std::min(steering.coast_seconds, seconds);
        legs.push(body.velocity * coast);
        body.velocity = steering.after_coast;
        seconds -= coast;
        if (seconds <= 0) return;
    }
    if (body.grounded) {
        legs.push({travel_sideways(body, steering, seconds), 0});
        return;
    }
    const Travel whole = fall(steering.gravity, body.velocity.y, seconds);
    double risen = 0;
    // Cutting the corner at the apex would make the height that is reached depend on the tick rate.
    if (body.velocity.y > 0 && whole.velocity < 0) {
        const double rising = std::min(time_to_apex(steering.gravity, body.velocity.y), seconds);
        risen = fall(steering.gravity, body.velocity.y, rising).distance;
        legs.push({travel_sideways(body, steering, rising), risen});
        seconds -= rising;
    }
    legs.push({travel_sideways(body, steering, seconds), whole.distance - risen});
    body.velocity.y = whole.velocity;
}

/// The speed after climbing `height` against `gravity`.
double speed_after_climb(double speed, double gravity, double height) {
    return std::sqrt(std::max(speed * speed - 2 * gravity * height, 0.0));
}

}  // namespace

void advance_body(Tick& tick) {
    Body& body = tick.hero.body;
    const Steering& steering = tick.steering;
    if (body.velocity.y > 0) body.grounded = false;
    const double start_fall = std::max(-body.velocity.y, 0.0);
    const int wall_before = body.wall;

    Legs legs;
    plan_legs(legs, body, steering, tick.rules.tick_seconds);
    const Vec2 planned = body.velocity;
    tick.moved = move_body(body, {legs.begin(), legs.size()}, steering.mover, tick.world);
    const MoveResult& moved = tick.moved;

    // A nudge on the way up is borrowed from the jump, so that its apex stays as typed.
    if (moved.lifted > 0 && body.velocity.y > 0 && steering.coast_seconds == 0) {
        body.velocity.y = speed_after_climb(body.velocity.y, steering.gravity.rising, moved.lifted);
    }
    if (moved.landed) {
        const double end_fall = std::max(-planned.y, 0.0);
        const double drop = -legs[legs.size() - 1].y - moved.fall_left;
        const double speed = speed_after_climb(start_fall, steering.gravity.falling, -drop);
        tick.emit(Event::land, std::min(speed, std::max(start_fall, end_fall)), body.ground.id);
    }
    if (moved.ceiling && planned.y > 0) tick.emit(Event::bonk, planned.y);
    if (body.wall != 0 && body.wall != wall_before) {
        tick.emit(Event::bump, std::abs(planned.x - body.velocity.x), moved.obstacle.id);
    }
}

}  // namespace hangtime
