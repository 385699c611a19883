// `add_fixtures`: turns any shape into polygons, a loop or edges that Box2D accepts.

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include <hangtime/box2d/fixtures.hpp>

#include "box2d/engine.hpp"

namespace hangtime::box2d {
namespace {

using Corners = std::vector<b2Vec2>;

using engine::weld_distance;

/// The corners of a solid, counter-clockwise and with near neighbours welded.
Corners welded_corners(const PhysicsWorld& world, const Shape& shape) {
    const std::vector<Surface> sides = Shape{shape.points}.surfaces();
    const bool reversed = sides.size() > 1 && sides[0].b != sides[1].a;
    Corners corners;
    for (const Surface& side : sides) {
        const b2Vec2 corner = world.to_units(side.a);
        if (corners.empty() || b2Distance(corner, corners.back()) > weld_distance())
            corners.push_back(corner);
    }
    while (corners.size() > 1 && b2Distance(corners.front(), corners.back()) <= weld_distance())
        corners.pop_back();
    if (reversed) std::reverse(corners.begin(), corners.end());
    return corners;
}

/// Whether every corner is well inside every other side, so that Box2D's hull keeps
/// them all and has an area.
bool makes_polygon(const Corners& corners, double margin = weld_distance()) {
    constexpr double relative_margin = 1e-5;  // For float rounding in long polygons.
    const std::size_t count = corners.size();
    if (count < 3 || count > engine::max_corners) return false;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 a = to_vec2(corners[i]);
        const Vec2 along = to_vec2(corners[(i + 1) % count]) - a;
        for (std::size_t other = 2; other < count; ++other) {
            const Vec2 offset = to_vec2(corners[(i + other) % count]) - a;
            const double min_distance = std::max(margin, relative_margin * length(offset));
            if (cross(normalized(along), offset) <= min_distance) return false;
        }
    }
    return true;
}

/// Cuts a counter-clockwise outline into convex pieces. It clips ears, the one with the shortest
/// cut first, which avoids slivers, and joins each to the pieces beside it where Box2D takes the
/// result.
class ConvexDecomposer {
public:
    explicit ConvexDecomposer(const Corners& outline) {
        for (const b2Vec2 corner : outline) ring_.push_back({corner});
        for (std::size_t at = 0; at < ring_.size(); ++at) score_ear(at);
    }

    /// None if the outline crosses itself.
    std::vector<Corners> cut() && {
        while (ring_.size() > 2) {
            const auto shorter = [](const Corner& a, const Corner& b) { return a.cut < b.cut; };
            const auto ear = std::min_element(ring_.begin(), ring_.end(), shorter);
            if (ear->cut == no_ear) return {};
            clip(static_cast<std::size_t>(ear - ring_.begin()));
        }
        for (std::size_t at = 0; at < 2; ++at) finish(at);
        return std::move(pieces_);
    }

private:
    static constexpr double no_ear = std::numeric_limits<double>::infinity();

    struct Corner {
        b2Vec2 point;
        double cut = no_ear;  ///< The length of the cut that clips it.
        Corners beyond{};     ///< The other corners of the piece across the side that starts here.
    };

    std::size_t next(std::size_t at) const { return (at + 1) % ring_.size(); }
    std::size_t previous(std::size_t at) const { return (at + ring_.size() - 1) % ring_.size(); }

    void score_ear(std::size_t at) {
        const Vec2 a = to_vec2(ring_[previous(at)].point);
        const Vec2 b = to_vec2(ring_[at].point);
        const Vec2 c = to_vec2(ring_[next(at)].point);
        const auto inside_ear = [&](const Corner& other) {
            const Vec2 p = to_vec2(other.point);
            return p != a && p != b && p != c && cross(b - a, p - a) >= 0 &&
                   cross(c - b, p - b) >= 0 && cross(a - c, p - c) >= 0;
        };
        const double turn = cross(b - a, c - b);
        const bool ear = turn > 0 && std::none_of(ring_.begin(), ring_.end(), inside_ear);
        ring_[at].cut = ear ? length(c - a) : no_ear;
        // A corner on a straight line goes first, and takes no area with it.
        if (turn == 0) ring_[at].cut = 0;
    }

    void finish(std::size_t side) {
        if (ring_[side].beyond.empty()) return;
        Corners piece = std::exchange(ring_[side].beyond, {});
        piece.insert(piece.end(), {ring_[next(side)].point, ring_[side].point});
        pieces_.push_back(std::move(piece));
    }

    void clip(std::size_t at) {
        const std::size_t before = previous(at);
        Corners kept{ring_[at].point};
        for (const std::size_t side : {before, at}) {
            Corners joined = kept;
            const Corners& more = ring_[side].beyond;
            joined.insert(side == before ? joined.begin() : joined.end(), more.begin(), more.end());
            Corners closed = joined;
            closed.insert(closed.end(), {ring_[next(at)].point, ring_[before].point});
            // Box2D 3 welds corners within four times its slop.
            if (makes_polygon(closed, 4 * weld_distance()))
                kept = std::move(joined);
            else
                finish(side);
        }
        ring_[before].beyond = std::move(kept);
        ring_.erase(ring_.begin() + static_cast<std::ptrdiff_t>(at));
        score_ear(at % ring_.size());
        score_ear(previous(at % ring_.size()));
    }

    std::vector<Corner> ring_;
    std::vector<Corners> pieces_;
};

}  // namespace

/// Gives a body the simplest fixtures that Box2D takes for a shape, and marks them.
class detail::FixtureBuilder {
public:
    PhysicsWorld& world;
    BodyHandle body;
    const Shape& shape;
    const FixtureDef& fixture_def;

    std::vector<FixtureHandle> build() const {
        const bool dynamic = engine::state_of(body).type == b2_dynamicBody;
        // A one-way outline is only its top, unless it must have a mass.
        if (!shape.solid() && !(dynamic && shape.closed && shape.points.size() > 2))
            return marked(add_edges());

        const Corners corners = welded_corners(world, shape);
        if (corners.size() < 3) return marked(add_edges());
        if (const auto polygon = add_polygon(corners)) return marked({*polygon});
        std::vector<FixtureHandle> fixtures;
        if (dynamic || fixture_def.isSensor || fixture_def.density > 0)
            fixtures = add_pieces(corners);
        if (fixtures.empty()) fixtures = marked(engine::add_loop(body, corners, fixture_def));
        return fixtures.empty() ? marked(add_edges()) : fixtures;
    }

private:
    Mark mark() const { return {shape.one_way, shape.material, shape.layers}; }

    std::vector<FixtureHandle> marked(std::vector<FixtureHandle> fixtures) const {
        const bool needs_no_mark = !shape.one_way && shape.material == Material{} &&
                                   shape.layers == fixture_def.filter.categoryBits;
        for (FixtureHandle fixture : fixtures) {
            if (!needs_no_mark) world.mark(fixture, mark());
        }
        return fixtures;
    }

    std::optional<FixtureHandle> add_polygon(const Corners& corners) const {
        return makes_polygon(corners) ? engine::add_polygon(body, corners, fixture_def)
                                      : std::nullopt;
    }

    std::vector<FixtureHandle> add_edges() const {
        std::vector<FixtureHandle> fixtures;
        for (const Surface& side : shape.surfaces()) {
            const auto edge =
                engine::add_edge(body, world.to_units(side.a), world.to_units(side.b), fixture_def);
            if (edge) fixtures.push_back(*edge);
        }
        return fixtures;
    }

    /// Polygons that fill the outline. Where a piece is too thin for Box2D, edges keep the outline.
    std::vector<FixtureHandle> add_pieces(const Corners& corners) const {
        const auto shared = std::make_shared<PhysicsWorld::ShapeData>();
        std::vector<FixtureHandle> fixtures;
        std::vector<bool> covered(corners.size());
        for (const Corners& piece : ConvexDecomposer{corners}.cut()) {
            const auto polygon = add_polygon(piece);
            if (!polygon) continue;
            fixtures.push_back(*polygon);
            world.register_fixture(*polygon, shared, find_seams(*polygon, corners, covered));
        }
        if (fixtures.empty()) return {};
        for (std::size_t at = 0; at < corners.size(); ++at) {
            const b2Vec2 a = corners[at];
            const b2Vec2 b = corners[(at + 1) % corners.size()];
            if (covered[at] || (shape.one_way && b.x >= a.x)) continue;
            if (const auto edge = engine::add_edge(body, a, b, fixture_def)) {
                fixtures.push_back(*edge);
                world.register_fixture(*edge, shared, 0);
            }
        }
        *shared = {mark(), fixtures.front(), shape.bounds()};
        if (shape.layers == fixture_def.filter.categoryBits) shared->mark.layers.reset();
        return fixtures;
    }

    /// A bit for each of the polygon's sides that is not on the outline. The outline's sides that
    /// it has are set in `covered`.
    static std::uint8_t find_seams(FixtureHandle polygon, const Corners& corners,
                                   std::vector<bool>& covered) {
        const engine::Outline outline = engine::outline_of(polygon, 0);
        unsigned seams = 0;
        for (std::size_t side = 0; side < outline.count; ++side) {
            seams |= 1U << side;
            for (std::size_t at = 0; at < corners.size(); ++at) {
                if (corners[at] == outline.points[side] &&
                    corners[(at + 1) % corners.size()] ==
                        outline.points[(side + 1) % outline.count]) {
                    covered[at] = true;
                    seams &= ~(1U << side);
                }
            }
        }
        return static_cast<std::uint8_t>(seams);
    }
};

std::vector<FixtureHandle> add_fixtures(PhysicsWorld& world, BodyHandle body, const Shape& shape,
                                        const FixtureDef& fixture_def) {
    const b2Vec2 origin = engine::state_of(body).transform.p;
    const auto fits = [&](Vec2 point) { return engine::in_range(origin + world.to_units(point)); };
    if (!std::all_of(shape.points.begin(), shape.points.end(), fits)) return {};
    return detail::FixtureBuilder{world, body, shape, fixture_def}.build();
}

}  // namespace hangtime::box2d
