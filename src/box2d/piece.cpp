#include "box2d/piece.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <hangtime/base/math.hpp>

namespace hangtime::box2d {
namespace {

/// Tiles by which the middle of a side may fall short of its circle.
constexpr double circle_error = 0.005;

/// A multiple of four, so that the outline is as wide and as high as the circle.
int circle_sides(double radius) {
    const double needed = math::pi * std::sqrt(radius / (2 * circle_error));
    return 4 * static_cast<int>(std::clamp(std::ceil(needed / 4), 4.0, 256.0));
}

double magnitude(Vec2 v) {
    return std::max(std::abs(v.x), std::abs(v.y));
}

}  // namespace

Piece::Piece(FixtureHandle fixture, int link, double units_per_tile)
    : body_{engine::state_of(engine::body_of(fixture))},
      outline_{engine::outline_of(fixture, link)},
      units_per_tile_{units_per_tile},
      arc_sides_{outline_.radius > 0 ? circle_sides(outline_.radius / units_per_tile) : 0} {}

bool Piece::next_point_is_farther(const Corner& corner) const {
    if (outline_.count == 1) return false;
    const Vec2 along = to_vec2(outline_.points[(corner.point + 1) % outline_.count]) -
                       to_vec2(outline_.points[corner.point]);
    return dot(along, rotated({1, 0}, 2 * math::pi * (corner.arc + 0.5) / arc_sides_)) > 0;
}

Piece::Corner Piece::first_corner() const {
    if (arc_sides_ == 0) return {};
    // The point at which the last side of the arc ends.
    const Vec2 outward = rotated({1, 0}, -math::pi / arc_sides_);
    const auto points = std::span{outline_.points}.first(outline_.count);
    const auto farthest = std::max_element(points.begin(), points.end(), [&](b2Vec2 a, b2Vec2 b) {
        return dot(to_vec2(a), outward) < dot(to_vec2(b), outward);
    });
    return {static_cast<std::size_t>(farthest - points.begin()), 0};
}

bool Piece::advance(Corner& corner) const {
    if (arc_sides_ == 0) return ++corner.point < outline_.count;
    if (!next_point_is_farther(corner)) return ++corner.arc < arc_sides_;
    corner.point = (corner.point + 1) % outline_.count;
    return true;
}

Vec2 Piece::position(const Corner& corner) const {
    Vec2 local = to_vec2(outline_.points[corner.point]);
    if (arc_sides_ > 0)
        local += rotated({outline_.radius, 0}, 2 * math::pi * corner.arc / arc_sides_);
    const auto& [origin, turn] = body_.transform;
    const Vec2 turned{turn.c * local.x - turn.s * local.y, turn.s * local.x + turn.c * local.y};
    return (to_vec2(origin) + turned) / units_per_tile_;
}

Box Piece::bounds() const {
    const Vec2 first = position(first_corner());
    Box all{first, first};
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
    const Vec2 origin = to_vec2(body_.transform.p) / units_per_tile_;
    const double largest = std::max({magnitude(a), magnitude(b), magnitude(origin), 4.0});
    const int exponent = std::ilogb(largest * units_per_tile_);
    const double ulp = std::ldexp(double{std::numeric_limits<float>::epsilon()}, exponent);
    return static_cast<float>(std::max(8 * ulp / units_per_tile_, 4e-6));
}

Motion Piece::motion() const {
    return {to_vec2(body_.velocity) / units_per_tile_, body_.spin,
            to_vec2(body_.center) / units_per_tile_};
}

b2AABB to_aabb(const Box& tiles, double units_per_tile) {
    return {from_vec2<b2Vec2>(tiles.min * units_per_tile),
            from_vec2<b2Vec2>(tiles.max * units_per_tile)};
}

}  // namespace hangtime::box2d
