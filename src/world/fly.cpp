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
        std::optional<Collision> collision = cast_in_air(hull(), motion);
        if (!collision) {
            body_.position += motion;
            return;
        }
        const bool at_once = length(motion) * collision->fraction <= touch_of(collision->surface);
        body_.position += motion * collision->fraction;
        motion = motion * (1 - collision->fraction);

        if (is_floor(collision->normal)) {
            if (land(motion, *collision)) return;
            collision->normal = {-1.0 * sign_of(motion.x), 0};
        } else if (nudge(motion, collision->normal)) {
            continue;
        }

        const Vec2 deflected = deflect(motion, *collision);
        const bool creased = at_once && dot(deflected, last_normal) < -1e-12;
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

/// Returns false, changing nothing, if the feet met only the very corner and can get no further on.
bool BodyMover::land(Vec2 motion, const Collision& floor) {
    const Body before = body_;
    body_.grounded = true;
    body_.ground = contact(floor.surface, floor.normal);
    body_.velocity.y = 0;
    walk(motion.x);
    const bool blocked = body_.wall != 0 &&
                         std::abs(body_.position.x - before.position.x) <= touch_of(floor.surface);
    const std::optional<Tread> tread = tread_of(hull(), floor.surface, 0);
    if (blocked && motion.x != 0 && !(tread && is_floor(*tread))) {
        body_ = before;
        return false;
    }
    result_.landed = true;
    result_.fall_left = std::max(-motion.y, 0.0);
    return true;
}

/// A surface that retreats faster than the body follows has gone by the time the body gets there.
std::optional<Collision> BodyMover::cast_in_air(const Hull& from, Vec2 motion) {
    return around_.cast(from, motion, [&](const Surface& surface, const Impact& impact) {
        if (!surface.motion.moving() || surface.loose) return true;
        const Vec2 point =
            contact_point(from.moved(motion * impact.fraction), surface, impact.normal);
        const double retreat = -dot(surface.motion.velocity_at(point), impact.normal);
        return retreat <= 0 || retreat * rules_.tick_seconds < -dot(travel_, impact.normal);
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

}  // namespace hangtime
