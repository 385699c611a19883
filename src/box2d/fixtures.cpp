#include <algorithm>
#include <vector>

#include <hangtime/box2d/fixtures.hpp>

#include "box2d/engine.hpp"

namespace hangtime::box2d {
namespace {

/// Box2D asserts that neighbouring corners are more than its slop apart.
float weld_distance() {
    return 1.01F * engine::linear_slop();
}

/// The corners of a solid, counter-clockwise and with near neighbours welded.
std::vector<b2Vec2> welded_corners(const PhysicsWorld& world, const std::vector<Surface>& sides,
                                   bool reversed) {
    std::vector<b2Vec2> corners;
    for (const Surface& side : sides) {
        const b2Vec2 corner = world.to_units(side.a);
        if (corners.empty() || b2Distance(corner, corners.back()) > weld_distance())
            corners.push_back(corner);
    }
    while (corners.size() > 1 && b2Distance(corners.front(), corners.back()) <= weld_distance())
        corners.pop_back();
    if (reversed) std::reverse(corners.begin(), corners.end());
    return corners;
}

/// Whether every corner is well inside every side that it is not on, so that Box2D's hull keeps
/// them all and has an area.
bool makes_polygon(const std::vector<b2Vec2>& corners) {
    const std::size_t count = corners.size();
    if (count < 3 || count > engine::max_corners) return false;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 a = to_vec2(corners[i]);
        const Vec2 along = to_vec2(corners[(i + 1) % count]) - a;
        for (std::size_t other = 2; other < count; ++other) {
            const Vec2 offset = to_vec2(corners[(i + other) % count]) - a;
            const double least = std::max(double{weld_distance()}, 1e-5 * length(offset));
            if (cross(normalized(along), offset) <= least) return false;
        }
    }
    return true;
}

/// The simplest fixtures that Box2D takes for the shape.
std::vector<FixtureHandle> attach_shape(const PhysicsWorld& world, BodyHandle body,
                                        const Shape& shape, const FixtureDef& pattern) {
    const std::vector<Surface> sides = shape.surfaces();
    const bool reversed = sides.size() > 1 && sides[0].b != sides[1].a;
    const std::vector<b2Vec2> corners = welded_corners(world, sides, reversed);
    if (shape.solid() && makes_polygon(corners)) {
        if (const auto polygon = engine::add_polygon(body, corners, pattern)) return {*polygon};
    }
    std::vector<FixtureHandle> fixtures;
    if (shape.solid() && corners.size() >= 3) fixtures = engine::add_loop(body, corners, pattern);
    if (!fixtures.empty()) return fixtures;
    for (const Surface& side : sides) {
        const auto edge =
            engine::add_edge(body, world.to_units(side.a), world.to_units(side.b), pattern);
        if (edge) fixtures.push_back(*edge);
    }
    return fixtures;
}

}  // namespace

std::vector<FixtureHandle> add_fixtures(PhysicsWorld& world, BodyHandle body, const Shape& shape,
                                        const FixtureDef& pattern) {
    const b2Vec2 origin = engine::state_of(body).transform.p;
    const auto fits = [&](Vec2 point) { return engine::can_hold(origin + world.to_units(point)); };
    if (!std::all_of(shape.points.begin(), shape.points.end(), fits)) return {};

    const bool plain = !shape.one_way && shape.material == Material{} &&
                       shape.layers == pattern.filter.categoryBits;
    std::vector<FixtureHandle> fixtures = attach_shape(world, body, shape, pattern);
    for (FixtureHandle fixture : fixtures) {
        world.unmark(fixture);
        if (!plain) world.mark(fixture, {shape.one_way, shape.material, shape.layers});
    }
    return fixtures;
}

}  // namespace hangtime::box2d
