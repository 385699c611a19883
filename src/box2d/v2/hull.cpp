#include "box2d/v2/hull.hpp"

#include <algorithm>
#include <tuple>

namespace hangtime::box2d {
namespace {

// In Box2D's units.
constexpr double least_bulge = 4 * b2_linearSlop;
constexpr double most_radius = 100;
constexpr double most_distance = 20'000;

/// How far a corner stands out from the line between its neighbours.
double bulge_at(const std::vector<Vec2>& corners, std::size_t at) {
    const Vec2 before = corners[(at + corners.size() - 1) % corners.size()];
    const Vec2 after = corners[(at + 1) % corners.size()];
    return cross(corners[at] - before, normalized(after - before));
}

}  // namespace

std::vector<Vec2> convex_hull(std::vector<Vec2> points) {
    std::sort(points.begin(), points.end(),
              [](Vec2 a, Vec2 b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 3) return points;

    // The lower side from left to right, and then the upper side back.
    std::vector<Vec2> hull;
    for (int side = 0; side < 2; ++side) {
        const std::size_t start = hull.size();
        for (const Vec2 point : points) {
            while (hull.size() >= start + 2 &&
                   cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return hull;
}

std::optional<b2PolygonShape> safe_polygon(std::span<const Vec2> hull, Vec2 origin,
                                           double units_per_tile) {
    if (!(length(origin) * units_per_tile <= most_distance)) return std::nullopt;
    std::vector<Vec2> corners;
    for (const Vec2 point : hull) {
        corners.push_back((point - origin) * units_per_tile);
        if (!(length(corners.back()) <= most_radius)) return std::nullopt;
    }

    // The flattest corner goes until all are sharp. Then no side is shorter than `least_bulge`,
    // so Box2D welds nothing and finds an area.
    while (corners.size() >= 3) {
        std::size_t flattest = 0;
        double least = bulge_at(corners, 0);
        for (std::size_t at = 1; at < corners.size(); ++at) {
            if (const double bulge = bulge_at(corners, at); bulge < least)
                std::tie(flattest, least) = std::pair{at, bulge};
        }
        if (least >= least_bulge && corners.size() <= b2_maxPolygonVertices) break;
        corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(flattest));
    }
    if (corners.size() < 3) return std::nullopt;

    std::vector<b2Vec2> floats(corners.size());
    std::transform(corners.begin(), corners.end(), floats.begin(), from_vec2<b2Vec2>);
    b2PolygonShape polygon;
    polygon.Set(floats.data(), static_cast<int32>(floats.size()));
    return polygon;
}

}  // namespace hangtime::box2d
