#include "world/body_mover.hpp"

namespace hangtime {

void move_body(Body& body, std::span<const Vec2> legs, const MoverRules& rules, const World& world,
               MoveResult& result) {
    if (fly_in_the_open(body, legs, rules, world)) return;
    BodyMover{body, rules, world, result}.move(legs);
}

MoveResult move_body(Body& body, std::span<const Vec2> legs, const MoverRules& rules,
                     const World& world) {
    MoveResult result;
    move_body(body, legs, rules, world, result);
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
    Vec2 total = legs.empty() ? Vec2{} : legs[0];
    Box path = Box::around({}, total);
    for (std::size_t i = 1; i < legs.size(); ++i) {
        total += legs[i];
        path = path.joined({total, total});
    }
    body_.grounded = body_.grounded && path.max.y <= 0;
    const std::int8_t wall_before = std::exchange(body_.wall, 0);
    if (body_.grounded) {
        path.max.y = rules_.step_height + path.size().x * rules_.max_gradient;
        path.min.y = -path.max.y;
    }
    const bool near = path.size().x + path.size().y <= Surroundings::piece;
    if (!near) path = {};
    const Box box = body_.bounds();
    around_.gather(Box{box.min + path.min, box.max + path.max}.grown(Surroundings::margin));

    const bool plain = near && legs.size() == 1 && !around_.any_moving() && !rules_.drop_through;
    if (plain && move_unhindered(total, path, wall_before)) return;
    travel_ = total;
    move_among_surfaces(legs);
}

HANGTIME_APART void BodyMover::move_among_surfaces(std::span<const Vec2> legs) {
    if (!find_room()) return;

    if (rules_.drop_through) slip_through();
    if (body_.dropping)
        body_.dropping = !body_.grounded && around_.drop_through(hull(), body_.ground.point);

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
            body_.crushed ? std::nullopt : way_out_on_own_side(around_, hull(), max_separation);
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
HANGTIME_APART void BodyMover::meet_wall(const Surface& surface, Vec2 normal) {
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
