#pragma once

// What differs between Box2D 2.4 and 3.1 in the other headers. Box2D 3 calls a fixture a shape.

#include <box2d/box2d.h>

// Box2D has no macro for its version, so these are macros that only one version has.
#if defined(B2_MAX_POLYGON_VERTICES)
#define HANGTIME_BOX2D_MAJOR 3
#elif defined(b2_linearSlop)
#define HANGTIME_BOX2D_MAJOR 2
#else
#error "hangtime::box2d needs Box2D 2.4 or 3.1"
#endif

#include <hangtime/base/library.hpp>

namespace hangtime::box2d {

#if HANGTIME_BOX2D_MAJOR == 2
using WorldHandle = b2World*;
using BodyHandle = b2Body*;
using FixtureHandle = const b2Fixture*;
using FixtureDef = b2FixtureDef;
#else
using WorldHandle = b2WorldId;
using BodyHandle = b2BodyId;
using FixtureHandle = b2ShapeId;
using FixtureDef = b2ShapeDef;
#endif

namespace detail {

/// Box2D's own defaults, which `{}` does not give in Box2D 3.
HANGTIME_API FixtureDef default_fixture();
HANGTIME_API b2Filter default_filter(int group = 0);

}  // namespace detail
}  // namespace hangtime::box2d
