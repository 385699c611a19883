#include <cmath>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/math.hpp>

namespace hangtime {

double length(Vec2 v) {
    return std::sqrt(dot(v, v));
}

Vec2 normalized(Vec2 v) {
    const double size = length(v);
    return size > 0 ? v / size : Vec2{};
}

Vec2 rotated(Vec2 v, double radians) {
    const double sine = math::sin(radians);
    const double cosine = math::cos(radians);
    return {v.x * cosine - v.y * sine, v.x * sine + v.y * cosine};
}

Vec2 lerp(Vec2 from, Vec2 to, double fraction) {
    return {math::lerp(from.x, to.x, fraction), math::lerp(from.y, to.y, fraction)};
}

}  // namespace hangtime
