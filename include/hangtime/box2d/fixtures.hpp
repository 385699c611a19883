#pragma once

#include <hangtime/box2d/physics_world.hpp>
#include <hangtime/world/shape.hpp>

namespace hangtime::box2d {

/// Gives a body the fixtures for a shape, whose points are in tiles from the body's origin, and
/// marks them with its material, layers and one-way flag. `pattern` supplies density and friction.
///
/// A convex shape of up to eight corners becomes a polygon, any other solid a chain loop (which has
/// no mass), and the rest edges. Box2D never sees an outline that it would abort on: corners closer
/// than its tolerance are welded, and a shape with a point that is not finite is left out.
void add_fixtures(PhysicsWorld& world, b2Body& body, const Shape& shape,
                  const b2FixtureDef& pattern = {});

}  // namespace hangtime::box2d
