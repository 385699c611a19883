#include <algorithm>
#include <vector>

#include <hangtime/box2d/fixtures.hpp>

namespace hangtime::box2d {
namespace {

/// Box2D asserts that neighbouring corners are more than `b2_linearSlop` apart.
constexpr float weld_distance = 1.01F * b2_linearSlop;

/// The corners of a solid, counter-clockwise and with near neighbours welded.
std::vector<b2Vec2> welded_corners(const PhysicsWorld& world, const std::vector<Surface>& sides,
                                   bool reversed) {
    std::vector<b2Vec2> corners;
    for (const Surface& side : sides) {
        const b2Vec2 corner = world.to_units(side.a);
        if (corners.empty() || b2Distance(corner, corners.back()) > weld_distance)
            corners.push_back(corner);
    }
    while (corners.size() > 1 && b2Distance(corners.front(), corners.back()) <= weld_distance)
        corners.pop_back();
    if (reversed) std::reverse(corners.begin(), corners.end());
    return corners;
}

/// Whether every corner is well inside every side that it is not on, so that Box2D's hull keeps
/// them all and has an area.
bool makes_polygon(const std::vector<b2Vec2>& corners) {
    const std::size_t count = corners.size();
    if (count < 3 || count > b2_maxPolygonVertices) return false;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 a = to_vec2(corners[i]);
        const Vec2 along = to_vec2(corners[(i + 1) % count]) - a;
        for (std::size_t other = 2; other < count; ++other) {
            const Vec2 offset = to_vec2(corners[(i + other) % count]) - a;
            const double least = std::max(double{weld_distance}, 1e-5 * length(offset));
            if (cross(normalized(along), offset) <= least) return false;
        }
    }
    return true;
}

}  // namespace

void add_fixtures(PhysicsWorld& world, b2Body& body, const Shape& shape,
                  const b2FixtureDef& pattern) {
    const auto finite = [&](Vec2 point) { return world.to_units(point).IsValid(); };
    if (!std::all_of(shape.points.begin(), shape.points.end(), finite)) return;
    const auto add = [&](const b2Shape& outline) {
        b2FixtureDef definition = pattern;
        definition.shape = &outline;
        const b2Fixture& fixture = *body.CreateFixture(&definition);
        world.unmark(fixture);
        if (shape.one_way || shape.material != Material{} ||
            shape.layers != pattern.filter.categoryBits) {
            world.mark(fixture, {shape.one_way, shape.material, shape.layers});
        }
    };

    const std::vector<Surface> sides = shape.surfaces();
    const bool reversed = sides.size() > 1 && sides[0].b != sides[1].a;
    const std::vector<b2Vec2> corners = welded_corners(world, sides, reversed);
    const auto count = static_cast<int32>(corners.size());
    if (shape.solid() && makes_polygon(corners)) {
        b2PolygonShape polygon;
        polygon.Set(corners.data(), count);
        add(polygon);
    } else if (shape.solid() && count >= 3) {
        b2ChainShape loop;
        loop.CreateLoop(corners.data(), count);
        add(loop);
    } else {
        for (const Surface& side : sides) {
            b2EdgeShape edge;
            edge.SetTwoSided(world.to_units(side.a), world.to_units(side.b));
            if (edge.m_vertex1 != edge.m_vertex2) add(edge);
        }
    }
}

}  // namespace hangtime::box2d
