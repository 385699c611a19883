#pragma once

#include <vector>

#include <hangtime/box2d/physics_world.hpp>
#include <hangtime/world/shapes.hpp>

namespace hangtime::box2d {

/// Gives a body the fixtures for a shape, whose points are in tiles from the body's origin, marks
/// them with its material, layers and one-way flag, and returns them. `fixture_def` supplies
/// density, friction and the like.
///
/// A convex shape of up to eight corners becomes a polygon. Any other outline is cut into polygons
/// if it is a sensor, has a density or is on a dynamic body; they count as one shape. Weightless
/// terrain becomes a chain loop, on which nothing snags, and the rest edges. Box2D never sees an
/// outline that it would abort on: corners closer than its tolerance are welded, and a shape with a
/// point outside its range gets no fixtures.
HANGTIME_API std::vector<FixtureHandle> add_fixtures(
    PhysicsWorld& world, BodyHandle body, const Shape& shape,
    const FixtureDef& fixture_def = detail::default_fixture());

}  // namespace hangtime::box2d
