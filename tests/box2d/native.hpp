#pragma once

// What the tests need of Box2D and the library does not. v2/ and v3/ each define it.

#include "box2d/engine.hpp"

namespace hangtime::box2d::native {

FixtureDef pattern(float density, float friction);
FixtureHandle add_circle(BodyHandle body, float radius);
/// An open chain through the points.
void add_chain(BodyHandle body, std::vector<b2Vec2> points);
/// Pins a body, at its origin, to another that is at the world's origin.
void add_hinge(BodyHandle fixed, BodyHandle turning);
/// Whether Box2D has found the body to touch another.
bool touches_anything(BodyHandle body);

}  // namespace hangtime::box2d::native
