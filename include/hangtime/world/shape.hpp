#pragma once

#include <vector>

#include <hangtime/base/box.hpp>
#include <hangtime/world/surface.hpp>

namespace hangtime {

/// An outline that blocks: a polygon, concave or not and wound either way, or an open line.
struct Shape {
    std::vector<Vec2> points{};
    bool closed = true;
    bool one_way = false;  ///< Of a polygon, only the sides that face up are kept.
    Material material{};
    Layers layers = 1;

    static Shape box(const Box& box);

    /// A box of no size at the origin if there are no points.
    Box bounds() const;
    /// Whether it has an inside: it is a polygon, and not one-way.
    bool solid() const { return closed && !one_way && points.size() > 2; }
    /// Whether the point is inside the outline, taken as closed. Left and bottom sides are inside.
    bool contains(Vec2 point) const;
    /// Its sides that block; those of a polygon run counter-clockwise.
    std::vector<Surface> surfaces() const;
};

}  // namespace hangtime
