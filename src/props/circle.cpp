#include "props/circle.hpp"

#include <algorithm>
#include <cmath>

namespace hangtime::props {

Vec2 nearest_on_segment(Vec2 a, Vec2 b, Vec2 point) {
    const Vec2 along = b - a;
    const double share = a == b ? 0 : dot(point - a, along) / dot(along, along);
    return share <= 0 ? a : (share >= 1 ? b : a + along * share);
}

std::optional<double> sweep_circle(double radius, Vec2 motion, Vec2 point) {
    const double toward = dot(motion, point);
    const double aside = cross(motion, point);
    const double depth = dot(motion, motion) * radius * radius - aside * aside;
    if (toward <= 0 || depth <= 0) return std::nullopt;
    const double share = (toward - std::sqrt(depth)) / dot(motion, motion);
    return share <= 1 ? std::optional{std::max(share, 0.0)} : std::nullopt;
}

std::optional<double> sweep_circle(double radius, Vec2 motion, Vec2 a, Vec2 b) {
    const Vec2 along = normalized(b - a);
    const double side = std::copysign(1, cross(along, a));
    const double gap = cross(along, a) * side - radius;
    const double closing = cross(along, motion) * side;
    if (gap >= 0 && closing > 0 && gap <= closing) {
        const double reached = dot(motion * (gap / closing) - a, along);
        if (reached >= 0 && reached <= dot(b - a, along)) return gap / closing;
    }
    const std::optional<double> first = sweep_circle(radius, motion, a);
    const std::optional<double> second = sweep_circle(radius, motion, b);
    return first && second ? std::min(first, second) : (first ? first : second);
}

}  // namespace hangtime::props
