#include "box2d/piece.hpp"

#include <cmath>
#include <limits>

#include <hangtime/base/math.hpp>

namespace hangtime::box2d {
namespace {

/// Tiles by which the middle of a side may fall short of its circle.
constexpr double circle_error = 0.005;

/// A multiple of four, so that the outline is as wide and as high as the circle.
int circle_sides(double radius) {
    const double needed = math::pi * std::sqrt(std::max(radius, 0.0) / (2 * circle_error));
    return 4 * static_cast<int>(std::clamp(std::ceil(needed / 4), 4.0, 256.0));
}

int count_sides(const b2Shape& shape, double units_per_tile) {
    switch (shape.GetType()) {
        case b2Shape::e_polygon: return static_cast<const b2PolygonShape&>(shape).m_count;
        case b2Shape::e_circle: return circle_sides(shape.m_radius / units_per_tile);
        default: return 1;
    }
}

double magnitude(Vec2 v) {
    return std::max(std::abs(v.x), std::abs(v.y));
}

/// Box2D keeps a fixture's proxies for derived classes to read.
struct FixtureProxies : b2Fixture {
    static constexpr auto first = &FixtureProxies::m_proxies;
    static constexpr auto count = &FixtureProxies::m_proxyCount;
};

}  // namespace

Piece::Piece(const b2Fixture& fixture, int link, double units_per_tile)
    : body_{*fixture.GetBody()},
      shape_{*fixture.GetShape()},
      link_{link},
      units_per_tile_{units_per_tile},
      sides_{count_sides(shape_, units_per_tile)} {}

bool Piece::in_loop() const {
    if (shape_.GetType() != b2Shape::e_chain) return false;
    const auto& chain = static_cast<const b2ChainShape&>(shape_);
    return chain.m_vertices[0] == chain.m_vertices[chain.m_count - 1];
}

Vec2 Piece::local_corner(int index) const {
    switch (shape_.GetType()) {
        case b2Shape::e_polygon:
            return to_vec2(static_cast<const b2PolygonShape&>(shape_).m_vertices[index]);
        case b2Shape::e_chain:
            return to_vec2(static_cast<const b2ChainShape&>(shape_).m_vertices[link_ + index]);
        case b2Shape::e_edge: {
            const auto& edge = static_cast<const b2EdgeShape&>(shape_);
            return to_vec2(index == 0 ? edge.m_vertex1 : edge.m_vertex2);
        }
        default:
            return to_vec2(static_cast<const b2CircleShape&>(shape_).m_p) +
                   rotated({shape_.m_radius, 0}, 2 * math::pi * index / sides_);
    }
}

Vec2 Piece::corner(int index) const {
    const auto& [position, turn] = body_.GetTransform();
    const Vec2 local = local_corner(index);
    const Vec2 turned{turn.c * local.x - turn.s * local.y, turn.s * local.x + turn.c * local.y};
    return (to_vec2(position) + turned) / units_per_tile_;
}

Box Piece::bounds() const {
    Box all{corner(0), corner(0)};
    for_each_side([&](Vec2, Vec2 b) { all = all.joined({b, b}); });
    return all;
}

bool Piece::contains(Vec2 point) const {
    bool inside = convex();
    for_each_side([&](Vec2 a, Vec2 b) { inside = inside && cross(b - a, point - a) >= 0; });
    return inside;
}

bool Piece::overlaps(const Box& box) const {
    bool apart = !bounds().overlaps(box);
    const Vec2 half = box.size() / 2;
    for_each_side([&](Vec2 a, Vec2 b) {
        const Vec2 along = b - a;
        const double outside = cross(box.center() - a, along);
        const double extent = std::abs(along.y) * half.x + std::abs(along.x) * half.y;
        apart = apart || (convex() ? outside : std::abs(outside)) >= extent;
    });
    return !apart;
}

float Piece::slack(Vec2 a, Vec2 b) const {
    const Vec2 origin = to_vec2(body_.GetPosition()) / units_per_tile_;
    const double largest = std::max({magnitude(a), magnitude(b), magnitude(origin), 4.0});
    const int exponent = std::ilogb(largest * units_per_tile_);
    const double ulp = std::ldexp(double{std::numeric_limits<float>::epsilon()}, exponent);
    return static_cast<float>(std::max(8 * ulp / units_per_tile_, 4e-6));
}

Motion Piece::motion() const {
    return {to_vec2(body_.GetLinearVelocity()) / units_per_tile_, body_.GetAngularVelocity(),
            to_vec2(body_.GetWorldCenter()) / units_per_tile_};
}

std::uint32_t proxy_number(const b2Fixture& fixture) {
    if (fixture.*FixtureProxies::count == 0) return 0;
    return static_cast<std::uint32_t>((fixture.*FixtureProxies::first)->proxyId) + 1;
}

b2AABB to_aabb(const Box& tiles, double units_per_tile) {
    return {from_vec2<b2Vec2>(tiles.min * units_per_tile),
            from_vec2<b2Vec2>(tiles.max * units_per_tile)};
}

}  // namespace hangtime::box2d
