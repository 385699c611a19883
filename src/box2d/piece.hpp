#pragma once

// Reads Box2D 2.4's broad phase and shapes, in tiles and in double.

#include <algorithm>
#include <cstdint>

#include <box2d/box2d.h>

#include <hangtime/world/surface.hpp>

namespace hangtime::box2d {

/// What Box2D's broad phase holds: a fixture, or one link of a chain.
class Piece {
public:
    Piece(const b2Fixture& fixture, int link, double units_per_tile);

    /// Whether it is a polygon or a circle.
    bool convex() const { return sides_ > 1; }
    /// Whether it is a link of a closed chain.
    bool in_loop() const;

    /// Calls `visit(a, b)` for each side, counter-clockwise and without Box2D's skin.
    template <class Visit>
    void for_each_side(Visit&& visit) const {
        const Vec2 first = corner(0);
        Vec2 a = first;
        for (int i = 1; i <= sides_; ++i) {
            const Vec2 b = convex() && i == sides_ ? first : corner(i);
            visit(a, b);
            a = b;
        }
    }

    Box bounds() const;
    bool contains(Vec2 point) const;
    /// Whether it shares more than an edge with the box.
    bool overlaps(const Box& box) const;
    /// Tiles by which float arithmetic may have misplaced this side.
    float slack(Vec2 a, Vec2 b) const;
    Motion motion() const;

private:
    Vec2 corner(int index) const;
    Vec2 local_corner(int index) const;

    const b2Body& body_;
    const b2Shape& shape_;
    int link_;
    double units_per_tile_;
    int sides_;
};

/// The fixture's place in the broad phase, counted from 1; 0 if it has none.
std::uint32_t proxy_number(const b2Fixture& fixture);

b2AABB to_aabb(const Box& tiles, double units_per_tile);

/// Calls `visit(fixture, link)` for each piece near the area. `b2World::QueryAABB` would do, but
/// it does not say which link of a chain it found.
template <class Visit>
void for_each_near(const b2World& physics, const b2AABB& area, Visit&& visit) {
    struct Callback {
        const b2BroadPhase& broad_phase;
        Visit& visit;

        bool QueryCallback(int32 id) const {  // NOLINT(readability-identifier-naming)
            const auto* proxy = static_cast<const b2FixtureProxy*>(broad_phase.GetUserData(id));
            visit(*proxy->fixture, proxy->childIndex);
            return true;
        }
    } callback{physics.GetContactManager().m_broadPhase, visit};
    callback.broad_phase.Query(&callback, area);
}

}  // namespace hangtime::box2d
