#pragma once

#include <hangtime/base/vec2.hpp>

namespace hangtime {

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

}  // namespace hangtime
