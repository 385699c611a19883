// Clipper can widen a path itself, but with the platform's sine, which differs between machines.
#include "paper/ribbon.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <hangtime/base/math.hpp>

namespace hangtime::paper {
namespace {

constexpr int sides_of_a_circle = 12;

/// The part of a segment that is in the box.
std::optional<std::pair<Vec2, Vec2>> part_within(Vec2 a, Vec2 b, const Box& box) {
    double from = 0;
    double to = 1;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        const double span = b.*axis - a.*axis;
        if (span == 0) continue;
        const double one = (box.min.*axis - a.*axis) / span;
        const double other = (box.max.*axis - a.*axis) / span;
        from = std::max(from, std::min(one, other));
        to = std::min(to, std::max(one, other));
    }
    const std::pair part{lerp(a, b, from), lerp(a, b, to)};
    const Box roomy = box.grown(1);
    if (from > to || !roomy.contains(part.first) || !roomy.contains(part.second))
        return std::nullopt;
    return part;
}

/// Every end has its corners in the same directions, so those that meet at a join coincide.
Ring capsule(Vec2 a, Vec2 b, double radius) {
    constexpr double step = 2 * math::pi / sides_of_a_circle;
    const Vec2 along = a == b ? Vec2{1, 0} : normalized(b - a);
    Ring ring;
    for (const auto& [end, ahead] : {std::pair{b, along}, {a, -along}}) {
        const Vec2 right{ahead.y, -ahead.x};
        const double start = math::atan2(right.y, right.x) / step;
        ring.push_back(end + right * radius);
        for (auto i = static_cast<int>(std::ceil(start + 0.3));
             i < start + sides_of_a_circle / 2.0 - 0.3; ++i)
            ring.push_back(
                end + rotated({radius, 0}, step * ((i + sides_of_a_circle) % sides_of_a_circle)));
        ring.push_back(end - right * radius);
    }
    return ring;
}

}  // namespace

std::vector<Ring> ribbon_along(std::span<const Vec2> stroke, double width, const Box& near) {
    std::vector<Vec2> points;
    std::copy_if(stroke.begin(), stroke.end(), std::back_inserter(points),
                 [](Vec2 point) { return std::isfinite(point.x + point.y); });
    if (points.size() == 1) points.push_back(points[0]);
    std::vector<Ring> capsules;
    for (std::size_t i = 1; i < points.size() && width > 0; ++i) {
        if (const auto part = part_within(points[i - 1], points[i], near.grown(width)))
            capsules.push_back(capsule(part->first, part->second, width / 2));
    }
    return capsules;
}

}  // namespace hangtime::paper
