#include "world/body_mover.hpp"

namespace hangtime {
namespace {

/// `motion` without its part that goes into the face.
Vec2 along_face(Vec2 motion, Vec2 normal) {
    return motion - normal * std::min(dot(motion, normal), 0.0);
}

}  // namespace

void BodyMover::fly(Vec2 motion) {
    Vec2 last_normal;
    for (int pass = 0; pass < 16 && motion != Vec2{}; ++pass) {
        const std::optional<Collision> collision = cast_in_air(hull(), motion);
        if (!collision) {
            body_.position += motion;
            return;
        }
        body_.position += motion * collision->fraction;
        motion = motion * (1 - collision->fraction);

        if (is_floor(collision->normal)) {
            result_.landed = body_.grounded = true;
            result_.fall_left = std::max(-motion.y, 0.0);
            body_.ground = contact(collision->surface, collision->normal);
            body_.velocity.y = 0;
            walk(motion.x);
            return;
        }
        if (nudge(motion, *collision)) continue;

        const Vec2 deflected = deflect(motion, *collision);
        const bool creased = collision->fraction == 0 && dot(deflected, last_normal) < -1e-12;
        last_normal = collision->normal;
        if (!creased) {
            motion = deflected;
        } else if (motion.y > 0) {
            result_.ceiling = true;
            body_.velocity.y = std::min(body_.velocity.y, 0.0);
            return;
        } else {
            // Between two faces. If they hold the body it is ground; if not, it can still drop.
            motion.x = 0;
        }
    }
}

/// A surface that retreats faster than the body follows has gone by the time the body gets there.
std::optional<Collision> BodyMover::cast_in_air(const Hull& from, Vec2 motion) {
    return around_.cast(from, motion, [&](const Surface& surface, const Impact& impact) {
        if (!surface.motion.moving() || surface.loose) return true;
        const Vec2 point =
            contact_point(from.moved(motion * impact.fraction), surface, impact.normal);
        const double retreat = -dot(surface.motion.velocity_at(point), impact.normal);
        return retreat <= 0 || retreat < -dot(body_.total_velocity(), impact.normal);
    });
}

/// What is left of the motion, and of the velocity, after meeting something that is not a floor.
Vec2 BodyMover::deflect(Vec2 motion, const Collision& collision) {
    const Vec2 normal = collision.normal;
    if (is_floor(-normal)) {
        if (motion.y > 0) result_.ceiling = true;
        if (body_.wall == 0) result_.obstacle = contact(collision.surface, normal);
        body_.velocity = along_face({body_.velocity.x, std::min(body_.velocity.y, 0.0)}, normal);
        return along_face({motion.x, std::min(motion.y, 0.0)}, normal);
    }
    // Pushing into a steep face must neither climb it nor hold the body up on it.
    meet_wall(collision.surface, normal);
    if (motion.y * normal.y >= 0) return {-motion.y * normal.y / normal.x, motion.y};
    return along_face({motion.x * normal.x < 0 ? 0 : motion.x, motion.y}, normal);
}

/// Shifts the body past a corner that it has only just clipped; returns whether it did.
bool BodyMover::nudge(Vec2& motion, const Collision& collision) {
    if (is_floor(-collision.normal)) {
        if (motion.y <= 0) return false;
        // Never against the way that the body is going, and otherwise toward the nearer end.
        const double middle = collision.surface.bounds().center().x;
        const int side = sign_of(motion.x != 0 ? motion.x : body_.position.x - middle);
        return side != 0 &&
               slip_past(collision, {0, motion.y}, {1.0 * side, 0}, rules_.corner_nudge);
    }
    if (motion.x * collision.normal.x >= 0) return false;
    const Vec2 onward{motion.x, 0};
    const double height_before = body_.position.y;
    // The top of a leaning face is further on. Short of it, the lift would only make a body hover.
    const Surface& face = collision.surface;
    const double top_x = face.a.y > face.b.y ? face.a.x : face.b.x;
    const double to_top = (top_x - body_.position.x) * sign_of(motion.x) - body_.size.x / 2;
    if (to_top < std::abs(motion.x) && slip_past(collision, onward, {0, 1}, rules_.ledge_nudge)) {
        result_.lifted += body_.position.y - height_before;
        motion.y = std::max(motion.y, 0.0);
        return true;
    }
    if (!slip_past(collision, onward, {0, -1}, rules_.duck_nudge)) return false;
    motion.y = std::min(motion.y, 0.0);
    return true;
}

/// Shifts the body along `side`, by up to `limit`, so that it can go `onward`.
bool BodyMover::slip_past(Collision collision, Vec2 onward, Vec2 side, double limit) {
    if (limit <= 0) return false;
    // Enough to tell whether the way opens, without looking at what a fast body meets later.
    const double speed = std::abs(onward.x + onward.y);
    const Vec2 glance = onward * (std::clamp(speed, Surroundings::margin, 0.25) / speed);
    const Box box = Box::standing_at({}, body_.size);
    const double trailing = std::min(dot(box.min, side), dot(box.max, side));
    for (int pass = 0; pass < 8; ++pass) {
        const Surface& surface = collision.surface;
        const double shift =
            std::max(dot(surface.a - body_.position, side), dot(surface.b - body_.position, side)) -
            trailing;
        const double touch = touch_of(surface);
        if (shift > limit + touch || shift < -touch || surface.one_way) return false;
        const Hull shifted = hull().moved(side * shift);
        const std::optional<Collision> next = cast_in_air(shifted, glance);
        if (next && !is_floor(next->normal)) {
            collision = *next;
            continue;
        }
        if (around_.cast(hull(), side * shift)) return false;
        body_.position = shifted.feet;
        return true;
    }
    return false;
}

}  // namespace hangtime
