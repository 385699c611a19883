#pragma once

#include <hangtime/base/library.hpp>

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

HANGTIME_API double length(Vec2 v);
/// The direction of `v` with length 1; zero stays zero.
HANGTIME_API Vec2 normalized(Vec2 v);
/// `v` turned counter-clockwise.
HANGTIME_API Vec2 rotated(Vec2 v, double radians);

/// Exactly `from` at 0 and exactly `to` at 1. The fraction is not clamped.
HANGTIME_API Vec2 lerp(Vec2 from, Vec2 to, double fraction);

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

/// An axis-aligned rectangle, in tiles.
struct Box {
    Vec2 min{};
    Vec2 max{};

    /// The box of a body whose feet have their middle at `feet`.
    static constexpr Box standing_at(Vec2 feet, Vec2 size) {
        return {{feet.x - size.x / 2, feet.y}, {feet.x + size.x / 2, feet.y + size.y}};
    }
    /// The smallest box that holds both points.
    static constexpr Box around(Vec2 a, Vec2 b) {
        return {{a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y},
                {a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y}};
    }

    constexpr Vec2 size() const { return max - min; }
    constexpr Vec2 center() const { return (min + max) / 2; }
    /// The middle of the bottom edge.
    constexpr Vec2 feet() const { return {center().x, min.y}; }

    constexpr Box moved(Vec2 by) const { return {min + by, max + by}; }
    /// Larger by `margin` on every side; smaller if that is negative.
    constexpr Box grown(double margin) const {
        return {min - Vec2{margin, margin}, max + Vec2{margin, margin}};
    }
    constexpr Box joined(const Box& other) const {
        return {around(min, other.min).min, around(max, other.max).max};
    }
    /// All that the box covers on its way along `motion`.
    constexpr Box swept(Vec2 motion) const { return joined(moved(motion)); }

    /// Edges count as inside.
    constexpr bool contains(Vec2 point) const { return touches({point, point}); }
    constexpr bool contains(const Box& other) const {
        return min.x <= other.min.x && other.max.x <= max.x && min.y <= other.min.y &&
               other.max.y <= max.y;
    }
    /// True if the boxes share any point, even on an edge.
    constexpr bool touches(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
               other.min.y <= max.y;
    }
    /// True if the boxes share more than an edge.
    constexpr bool overlaps(const Box& other) const {
        return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y &&
               other.min.y < max.y;
    }

    friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// Converts between tiles with y up and pixels with y down.
struct HANGTIME_API PixelSpace {
    double pixels_per_tile = 16;
    Vec2 origin{};  ///< The pixel at which tile (0, 0) lies, usually (0, level height in pixels).

    /// For points.
    Vec2 to_pixels(Vec2 tiles) const;
    Vec2 to_tiles(Vec2 pixels) const;
    /// For velocities and offsets, which have no origin.
    Vec2 vector_to_pixels(Vec2 tiles) const;
    Vec2 vector_to_tiles(Vec2 pixels) const;
    /// In pixels, a box's `min` is its top left corner.
    Box box_to_pixels(const Box& tiles) const;
    Box box_to_tiles(const Box& pixels) const;
};

}  // namespace hangtime
