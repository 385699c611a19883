#include "character/advance.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/base/containers.hpp>
#include <hangtime/character/step.hpp>

#include "world/body_mover.hpp"

namespace hangtime {
namespace {

/// Straight pieces between points of the true curve: a coast, the rise to an apex, and the rest.
using Legs = FixedList<Vec2, 3>;

double travel_sideways(Body& body, const Steering& steering, double seconds) {
    const Travel own =
        run(steering.run, body.velocity.x, steering.direction, steering.control, seconds);
    body.velocity.x = own.velocity;
    if (body.carried.x == 0 || body.grounded) return own.distance;
    const Travel drift = approach(body.carried.x, 0, steering.drag, seconds);
    body.carried.x = drift.velocity;
    return own.distance + drift.distance;
}

/// Sets the velocity to what it would be after the tick with nothing in the way.
void plan_legs(Legs& legs, Body& body, const Steering& steering, double seconds) {
    if (steering.coast_seconds > 0) {
        const double coast = std::min(steering.coast_seconds, seconds);
        legs.push(body.velocity * coast);
        body.velocity = steering.after_coast;
        seconds -= coast;
        if (seconds <= 1e-12) return;
    }
    if (body.grounded) {
        legs.push({travel_sideways(body, steering, seconds), 0});
        return;
    }
    const Travel whole = fall(steering.gravity, body.velocity.y, seconds);
    double risen = 0;
    // Cutting the corner at the apex would make the height that is reached depend on the tick rate.
    if (body.velocity.y * whole.velocity < 0) {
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

/// Sends the body back off a bouncy surface that it met at `velocity`. Returns the speed of the
/// rebound in tiles/s, or 0 if there was none.
double bounce(const Tick& tick, const Contact& contact, Vec2 velocity) {
    const MaterialParams& own = tick.rules.tuning().material;
    const double share = combine(own.bounce_combine, own.bounce, contact.material.bounce);
    if (share == 0) return 0;
    // A fall and a rise of one height differ in speed by this ratio. Converting by it keeps the
    // share of the height at share², so that no bounce gains any.
    const double ratio =
        std::sqrt(tick.rules.jump().gravity.rising / tick.steering.gravity.falling);
    const Vec2 normal = contact.normal;
    const bool converts = normal.y > 0 || (normal.y < 0 && ratio > 1);
    if (converts && velocity.y > 0) velocity.y /= ratio;
    const double closing = -dot(velocity, normal);
    velocity += normal * (closing * (1 + share));
    const bool lifts = converts && velocity.y > 0;
    if (lifts) velocity.y *= ratio;
    const double rebound = closing * share * (lifts ? length({normal.x, normal.y * ratio}) : 1);
    if (rebound < own.min_bounce_speed) return 0;

    Body& body = tick.hero.body;
    body.velocity = velocity;
    body.grounded = body.grounded && velocity.y <= 0;
    return rebound;
}

/// What the tick would have been with nothing in the way.
struct Plan {
    Vec2 velocity;
    double start_fall;  ///< The falling speed at its start.
    double drop;        ///< Tiles fallen in its last leg.
    std::int8_t wall_before;
    bool on_floor;  ///< Whether it began on a floor.
    bool flies;     ///< Whether it began with a rise under gravity.
};

HANGTIME_APART void meet_surfaces(Tick& tick, const Plan& plan) {
    Body& body = tick.hero.body;
    const Steering& steering = tick.steering;
    const MoveResult& moved = tick.moved;
    const auto [planned, start_fall, drop_planned, wall_before, on_floor, flies] = plan;
    const Touching& touching = tick.hero.touching;

    // A nudge on the way up is borrowed from the jump, so that its apex stays as typed.
    if (moved.lifted > 0 && body.velocity.y > 0 && steering.coast_seconds == 0) {
        double& sustain = tick.hero.jump.sustain;
        const double sustained =
            std::clamp((sustain - tick.rules.tick_seconds()) * body.velocity.y, 0.0, moved.lifted);
        sustain -= sustained / body.velocity.y;
        body.velocity.y =
            speed_after_climb(body.velocity.y, steering.gravity.rising, moved.lifted - sustained);
    }
    if (moved.ceiling && planned.y > 0 && !touching.ceiling) tick.emit(Event::bonk, planned.y);
    if (moved.landed) {
        const double end_fall = std::max(-planned.y, 0.0);
        const double drop = drop_planned - moved.fall_left;
        const double speed =
            std::min(speed_after_climb(start_fall, steering.gravity.falling, -drop),
                     std::max(start_fall, end_fall));
        const bool is_new = !on_floor || (flies && !moved.ceiling);
        if (is_new) tick.emit(Event::land, speed, body.ground.id);
        const double rebound = bounce(tick, body.ground, {body.velocity.x, -speed});
        if (is_new && rebound > 0) tick.emit(Event::bounce, rebound, body.ground.id);
    } else if (moved.ceiling || body.wall != 0) {
        const bool is_new = body.wall != 0 ? body.wall != touching.wall : !touching.ceiling;
        const double rebound = bounce(tick, moved.obstacle, planned);
        if (is_new && rebound > 0) tick.emit(Event::bounce, rebound, moved.obstacle.id);
    }
    if (body.wall != 0 && body.wall != wall_before) {
        tick.speed_lost = std::abs(planned.x - body.velocity.x);
        if (body.wall != touching.wall) tick.emit(Event::bump, *tick.speed_lost, moved.obstacle.id);
    }
}

/// A contact lasts for as long as the body touches that side, whether or not it presses on it.
HANGTIME_APART void track_contacts(const Tick& tick) {
    const Body& body = tick.hero.body;
    Touching& touching = tick.hero.touching;
    const auto still_touches = [&](Vec2 toward) {
        constexpr double contact_gap = 1e-3;  // tiles
        if (body.position == tick.hero.previous_position) return true;
        const std::optional<Hit> hit =
            box_cast(tick.world, body.bounds(), toward * contact_gap, {body.mask, false});
        // The floor of a slope is no wall.
        return hit && std::abs(hit->contact.normal.x) >
                          hit->contact.normal.y * tick.rules.mover().max_gradient;
    };
    // The hands keep a wall that moves, though the body follows a tick behind.
    const bool held = tick.hero.grip.gap > 0 && !tick.free();
    if (body.wall != 0 || (touching.wall != 0 && !held && !still_touches({1.0 * touching.wall, 0})))
        touching.wall = body.wall;
    touching.ceiling = tick.moved.ceiling || (touching.ceiling && still_touches({0, 1}));
    touching.floor = tick.moved.landed && body.velocity.y > 0;
}

}  // namespace

void advance_body(Tick& tick) {
    Body& body = tick.hero.body;
    const Steering& steering = tick.steering;
    const bool on_floor = body.grounded || tick.hero.touching.floor;
    const bool flies = body.velocity.y > 0 && steering.coast_seconds == 0;
    if (body.velocity.y > 0) body.grounded = false;
    const double start_fall = std::max(-body.velocity.y, 0.0);
    const std::int8_t wall_before = body.wall;

    Legs legs;
    plan_legs(legs, body, steering, tick.rules.tick_seconds());
    if (tick.hero.push != Vec2{} && steering.coast_seconds == 0) {
        const Vec2 push{tick.hero.push.x, body.grounded ? 0 : tick.hero.push.y};
        legs[legs.size() - 1] += push * tick.rules.tick_seconds();
    }
    const Vec2 planned = body.velocity;
    move_body(body, {legs.begin(), legs.size()}, steering.mover, tick.world, tick.moved);
    const MoveResult& moved = tick.moved;
    const bool met = moved.landed || moved.ceiling || moved.lifted > 0 || body.wall != 0;
    if (met) {
        const double drop = -legs[legs.size() - 1].y;
        meet_surfaces(tick, {planned, start_fall, drop, wall_before, on_floor, flies});
    }
    if (met || tick.hero.touching != Touching{}) track_contacts(tick);
}

}  // namespace hangtime
