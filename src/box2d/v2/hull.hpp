#pragma once

#include <optional>
#include <span>
#include <vector>

#include <hangtime/box2d/physics_world.hpp>

namespace hangtime::box2d {

/// Counter-clockwise, with no corner on a straight side. The points must be finite.
std::vector<Vec2> convex_hull(std::vector<Vec2> points);

/// The hull about `origin`, cut down to as many corners as Box2D allows. There is none if it is too
/// thin, too large or too far away for Box2D's floats.
std::optional<b2PolygonShape> safe_polygon(std::span<const Vec2> hull, Vec2 origin,
                                           double units_per_tile);

}  // namespace hangtime::box2d
