#include <cmath>

#include <hangtime/character/animation.hpp>
#include <hangtime/world/queries.hpp>

namespace hangtime {

double animation_seconds(const Character& hero, const Rules& rules) {
    return hero.frozen_ticks > 0 ? 0 : rules.tick_seconds();
}

MoveResult apply_root_motion(Character& hero, const Rules& rules, Vec2 motion, const World& world) {
    if (motion == Vec2{} || !std::isfinite(motion.x + motion.y)) return {};
    // Platforms and conveyors have had their turn in `step`, so no more time passes for them.
    MoverRules mover = rules.mover();
    mover.tick_seconds = 0;
    return move_body(hero.body, Vec2{motion.x * hero.facing, motion.y * hero.body.up()}, mover,
                     world);
}

namespace {

/// The floor at `x`, if it is near the body's feet.
std::optional<Contact> floor_near(const Body& body, double x, double max_drop, const World& world) {
    const double above = body.size.y / 2;
    const Vec2 from{x, body.position.y + above};
    if (!body.grounded || !std::isfinite(x) || world.solid_at(from, body.mask)) return {};
    const std::optional<Hit> hit =
        ray_cast(world, from, {0, -above - max_drop}, {.mask = body.mask});
    // About 72 degrees, beyond which a foot would stand on a wall.
    constexpr double least_normal_y = 0.3;
    if (!hit || hit->contact.normal.y < least_normal_y) return {};
    return hit->contact;
}

}  // namespace

Footholds find_footholds(const Skeleton& skeleton, const Pose& pose, const Stance& stance,
                         const Affine& place, const Body& body, const World& world,
                         double max_drop) {
    if (body.flipped) {
        const Affine image{mirrored(place.x), mirrored(place.y), mirrored(place.origin)};
        return find_footholds(skeleton, pose, stance, image, mirrored(body), MirroredWorld{world},
                              max_drop);
    }
    Footholds holds;
    for (const Leg& leg : stance.legs) {
        const Vec2 ankle = place.apply(bone_tip(skeleton, pose, leg.shin));
        Foothold hold;
        if (const std::optional<Contact> found = floor_near(body, ankle.x, max_drop, world)) {
            // Measured from the body, as the picture may be drawn between two ticks.
            hold.height = place.inverse().apply(place.origin + found->point - body.position).y;
            hold.normal = normalized({dot(place.x, found->normal), dot(place.y, found->normal)});
        }
        holds.push(hold);
    }
    return holds;
}

}  // namespace hangtime
