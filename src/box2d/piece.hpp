#pragma once

#include <hangtime/world/world.hpp>

#include "box2d/engine.hpp"

namespace hangtime::box2d {

/// What Box2D's broad phase holds, in tiles and in double: a fixture, or one link of a chain.
class Piece {
public:
    Piece(FixtureHandle fixture, int link, double units_per_tile);

    /// Whether it has an inside, and is no mere line.
    bool convex() const { return outline_.count > 2 || arc_sides_ > 0; }
    bool loose() const { return body_.type == b2_dynamicBody; }

    /// Calls `visit(a, b)` for each side, counter-clockwise and without Box2D's skin.
    template <class Visit>
    void for_each_side(Visit&& visit) const {
        Corner at = first_corner();
        const Vec2 first = position(at);
        Vec2 a = first;
        while (advance(at)) {
            const Vec2 b = position(at);
            visit(a, b);
            a = b;
        }
        if (convex()) visit(a, first);
    }

    Box bounds() const;
    bool contains(Vec2 point) const;
    /// Whether it shares more than an edge with the box.
    bool overlaps(const Box& box) const;
    /// Tiles by which float arithmetic may have misplaced this side.
    float slack(Vec2 a, Vec2 b) const;
    Motion motion() const;

private:
    /// A point of the outline, plus a corner of the polygon that stands for its radius.
    struct Corner {
        std::size_t point = 0;
        int arc = 0;
    };

    Corner first_corner() const;
    /// Goes on to the next corner. False after the last.
    bool advance(Corner& corner) const;
    /// Whether the outline's next point lies farther out, as seen from the arc's next side.
    bool next_point_is_farther(const Corner& corner) const;
    Vec2 position(const Corner& corner) const;

    engine::BodyState body_;
    engine::Outline outline_;
    double units_per_tile_;
    int arc_sides_;  ///< Of a whole circle; 0 if it has no radius.
};

b2AABB to_aabb(const Box& tiles, double units_per_tile);

}  // namespace hangtime::box2d
