#pragma once

namespace hangtime {

/// A point or a direction. The library's space is in tiles, with y up.
struct Vec2 {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Vec2 operator-(Vec2 a, Vec2 b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Vec2 operator-(Vec2 a) {
    return {-a.x, -a.y};
}
constexpr Vec2 operator*(Vec2 a, double scale) {
    return {a.x * scale, a.y * scale};
}
constexpr Vec2 operator*(double scale, Vec2 a) {
    return a * scale;
}
constexpr Vec2 operator/(Vec2 a, double divisor) {
    return {a.x / divisor, a.y / divisor};
}
constexpr Vec2& operator+=(Vec2& a, Vec2 b) {
    return a = a + b;
}
constexpr Vec2& operator-=(Vec2& a, Vec2 b) {
    return a = a - b;
}

// These two multiply and add, which a caller's compiler may fuse. They are static so that the
// linker cannot put that copy into the simulation.
[[maybe_unused]] static constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
[[maybe_unused]] static constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

double length(Vec2 v);
/// The direction of `v` with length 1; zero stays zero.
Vec2 normalized(Vec2 v);
/// `v` turned counter-clockwise.
Vec2 rotated(Vec2 v, double radians);

/// Exactly `from` at 0 and exactly `to` at 1. The fraction is not clamped.
Vec2 lerp(Vec2 from, Vec2 to, double fraction);

/// Converts from any type with `x` and `y`: `to_vec2(b2Vec2{1, 2})`.
template <class Point>
constexpr Vec2 to_vec2(const Point& point) {
    return {static_cast<double>(point.x), static_cast<double>(point.y)};
}

/// Converts to any type with `x` and `y`: `from_vec2<ImVec2>(position)`.
template <class Point>
constexpr Point from_vec2(Vec2 v) {
    return Point{static_cast<decltype(Point::x)>(v.x), static_cast<decltype(Point::y)>(v.y)};
}

}  // namespace hangtime
