#pragma once

// Most ticks have nothing in the way but the floor underfoot, or a wall that is already touched.
// These shortcuts make such a move as the general path would, or else return false and change
// nothing. tests/properties/shortcuts.cpp holds the two equal.

#include <span>

#include <hangtime/world/mover.hpp>

#include "world/collision.hpp"

namespace hangtime {

/// Tiles by which a walk of that many tiles may rise or sink.
inline double climb_in(double run, const MoverRules& rules) {
    return rules.step_height + run * rules.max_gradient;
}

/// Field by field, or g++ builds the contact on the stack, and then waits to copy it.
inline void set_contact(Contact& contact, const Surface& surface, Vec2 point, Vec2 normal) {
    contact.point = {point.x, point.y};
    contact.normal = {normal.x, normal.y};
    contact.material = surface.material;
    contact.id = surface.id;
    contact.one_way = surface.one_way;
}

/// `move_body` for an upright body and one segment, once `move_in_the_open` has declined. It writes
/// into `result`, which must start as `MoveResult{}`.
void move_among_surfaces(Body& body, Vec2 motion, const MoverRules& rules, const World& world,
                         MoveResult& result);

/// Before anything is gathered: makes the move if the world is sure that nothing is near, or
/// nothing but the level floor that the body stands on.
bool move_in_the_open(Body& body, std::span<const Vec2> segments, const MoverRules& rules,
                      const World& world);

// For these, `nearby` must hold all the surfaces around the move, and none that moves.

/// An upright wall that the body already touches on that side, and can get neither over nor under
/// anywhere on its `path`, which is relative to its feet.
const Surface* pressed_wall(const Body& body, int side, const Box& path, const MoverRules& rules,
                            const NearbySurfaces& nearby);

/// Moves the body along one straight floor, or through the air past all that is near.
bool move_unhindered(Body& body, Vec2 motion, const MoverRules& rules,
                     const NearbySurfaces& nearby);

}  // namespace hangtime
