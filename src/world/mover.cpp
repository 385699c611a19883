#include "world/body_mover.hpp"

namespace hangtime {

MoveResult move_body(Body& body, std::span<const Vec2> legs, const MoverRules& rules,
                     const World& world) {
    MoveResult result;
    BodyMover{body, rules, world, result}.move(legs);
    return result;
}

MoveResult move_body(Body& body, Vec2 displacement, const MoverRules& rules, const World& world) {
    return move_body(body, std::span{&displacement, 1}, rules, world);
}

void settle(Body& body, const MoverRules& rules, const World& world) {
    MoveResult unused;
    BodyMover{body, rules, world, unused}.settle();
}

void BodyMover::move(std::span<const Vec2> legs) {
    Vec2 total;
    Box path;
    for (const Vec2 leg : legs) {
        total += leg;
        path = path.joined({total, total});
    }
    if (path.max.y > 0) body_.grounded = false;
    body_.wall = 0;
    if (body_.grounded) {
        const double reach = rules_.step_height + path.size().x * rules_.max_gradient;
        path.min.y = -reach;
        path.max.y = reach;
    }
    const Box box = body_.bounds();
    const bool near = path.size().x + path.size().y <= Surroundings::piece;
    around_.gather(
        (near ? Box{box.min + path.min, box.max + path.max} : box).grown(Surroundings::margin));
    if (near && !rules_.drop_through && move_unhindered(legs, total)) return;
    if (!find_room()) return;

    if (rules_.drop_through) slip_through();
    if (body_.dropping) body_.dropping = !body_.grounded && around_.drop_through(hull());

    const bool was_grounded = body_.grounded;
    double belt = was_grounded ? body_.ground.material.conveyor * rules_.tick_seconds : 0;
    for (const Vec2 leg : legs) {
        if (body_.grounded)
            walk(leg.x + std::exchange(belt, 0));
        else
            fly(leg);
    }
    if (was_grounded || result_.landed) {
        stand({.down = rules_.step_height});
    } else if (body_.velocity.y <= 0 && (legs.empty() || legs.back().y <= 0 || result_.ceiling)) {
        stand({});
    }
    result_.landed = result_.landed || (body_.grounded && !was_grounded);
    if (around_.any_moving()) ride();
}

/// Most ticks have nothing near, or only a plain floor that goes all the way.
bool BodyMover::move_unhindered(std::span<const Vec2> legs, Vec2 total) {
    const std::span<const Surface> surfaces = around_.gathered();
    if (surfaces.size() != (body_.grounded ? 1 : 0) || legs.empty()) return false;
    if (body_.grounded) {
        const Surface& floor = surfaces[0];
        const double x = body_.position.x;
        const Box span = floor.bounds();
        const bool plain = span.min.y == body_.position.y && span.max.y == body_.position.y &&
                           !around_.any_moving() && floor.material.conveyor == 0 &&
                           body_.ground.material.conveyor == 0;
        if (!plain || std::min(x, x + total.x) < span.min.x ||
            std::max(x, x + total.x) > span.max.x) {
            return false;
        }
    }
    if (around_.buried(hull())) return false;

    body_.dropping = body_.crushed = body_.stuck = false;
    body_.position.x += total.x;
    if (body_.grounded) {
        const Surface& floor = surfaces[0];
        body_.ground = {body_.position, {0, 1}, floor.material, floor.id, floor.one_way};
        body_.velocity.y = 0;
        body_.carried = {};
    } else {
        body_.position.y += total.y;
    }
    return true;
}

/// A one-way platform that the feet are already in no longer holds them.
void BodyMover::slip_through() {
    const Vec2 slip{0, -Surroundings::margin};
    const std::optional<Collision> solid = around_.cast(
        hull(), slip, [](const Surface& surface, const Impact&) { return !surface.one_way; });
    body_.position += slip * (solid ? solid->fraction : 1);
    body_.grounded = false;
    body_.dropping = true;
}

void BodyMover::settle() {
    body_.grounded = false;
    if (find_room() && body_.velocity.y <= 0) stand({});
}

/// Moves the body out of solids; returns false if it has to stay in one.
bool BodyMover::find_room() {
    if (!around_.has_room(hull())) {
        // The way out of a crush may lead through the floor, so it is not looked for.
        const std::optional<Vec2> exit =
            body_.crushed ? std::nullopt : way_out(around_, hull(), max_separation);
        if (!exit) {
            body_.stuck = !body_.crushed;
            body_.velocity = {};
            return false;
        }
        body_.position += *exit;
    }
    body_.crushed = body_.stuck = false;
    return true;
}

Contact BodyMover::contact(const Surface& surface, Vec2 normal) const {
    return {contact_point(hull(), surface, normal), normal, surface.material, surface.id,
            surface.one_way};
}

/// Slows the body to what the wall leaves it: nothing, unless the wall leans or moves away.
void BodyMover::meet_wall(const Surface& surface, Vec2 normal) {
    const int side = -sign_of(normal.x);
    body_.wall = static_cast<std::int8_t>(side);
    result_.obstacle = contact(surface, normal);
    if (!body_.grounded && body_.carried.x * side > 0)
        body_.velocity.x += std::exchange(body_.carried.x, 0);

    const double retreat = surface.motion.velocity_at(result_.obstacle.point).x - body_.carried.x;
    const double lean = body_.velocity.y * normal.y / std::abs(normal.x);
    const double allowed = std::max(retreat * side, 0.0) + std::max(lean, 0.0);
    if (body_.velocity.x * side > allowed) body_.velocity.x = allowed * side + 0.0;
}

}  // namespace hangtime
