#pragma once

// Collision queries for an upright box: against one surface, and against those near it. Contact
// needs no skin: the box's position is subtracted first, a hit is detected with the box slightly
// shrunk, and the box stops at the true contact.

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <span>

#include <hangtime/world/world.hpp>

#include "base/inlining.hpp"

namespace hangtime {

/// A body's box, kept as feet and size so that a distant position costs no precision.
struct Hull {
    Vec2 feet;
    Vec2 size;

    Box bounds() const { return Box::standing_at(feet, size); }
    Hull moved(Vec2 by) const { return {feet + by, size}; }
};

/// Tiles of overlap that count as touching an exact surface.
inline constexpr double exact_contact_tolerance = 4e-9;
/// A motion whose component along a unit axis is under this many tiles is parallel to the face.
inline constexpr double parallel_tolerance = 1e-12;
/// Tiles by which a body may overlap a loose surface and still slide past it.
inline constexpr double loose_sliding_overlap = 0.04;
/// Tiles by which a loose surface may overlap a body and still block it or be stood on.
inline constexpr double loose_overlap = 0.25;

/// Tiles of overlap that count as touching this surface.
inline double contact_tolerance(const Surface& surface) {
    return exact_contact_tolerance + static_cast<double>(surface.slack);
}

/// Overlap that a body may slide past. A physics engine lets a pushed crate sink a little into the
/// body, which must not then catch on the crate's corners from within.
inline double sliding_tolerance(const Surface& surface) {
    return contact_tolerance(surface) + (surface.loose ? loose_sliding_overlap : 0);
}

struct Impact {
    double fraction = 0;  ///< Of the motion, at the true contact.
    /// Orders impacts. A face comes before a corner that is met at the same instant, which is what
    /// makes the seam between two boxes harmless.
    double rank = 0;
    Vec2 normal;
};

/// The first contact of a moving box with a surface. One that it already overlaps is passed
/// through.
std::optional<Impact> sweep(const Hull& hull, Vec2 motion, const Surface& surface);

/// A quick test of bounds. If it is false, `sweep` finds nothing.
inline bool may_meet(const Hull& hull, Vec2 motion, const Surface& surface) {
    const auto apart = [](double gap, double closing) {
        return gap >= (closing > 0 ? closing : -exact_contact_tolerance);
    };
    const Box span = surface.bounds().moved(-hull.feet);
    const double half = hull.size.x / 2;
    return !(apart(-span.max.y, -motion.y) || apart(span.min.y - hull.size.y, motion.y) ||
             apart(span.min.x - half, motion.x) || apart(-half - span.max.x, -motion.x));
}

/// The fraction of `motion` at which a point crosses the surface. The ends count, with a little to
/// spare, so that no line slips between two surfaces.
std::optional<double> crossing(Vec2 from, Vec2 motion, const Surface& surface);

/// Whether the box is into the surface by more than a touch.
bool penetrates(const Hull& hull, const Surface& surface);

/// The point of the surface that a box touches when the contact's normal is `normal`.
Vec2 contact_point(const Hull& hull, const Surface& surface, Vec2 normal);

/// A straight stretch of the path that a box's feet trace as it slides along the top of a surface.
/// A slope gives two: its incline, and a level one while the box rests on its upper end.
struct GroundSegment {
    double height = 0;    ///< Above the feet.
    double gradient = 0;  ///< Rise over run, going right.
    double length = 0;    ///< Horizontal tiles left in the direction asked for.
};

/// The ground segment at the box's x. With a `direction` of -1 or 1 it is the one about to be
/// walked on; with 0, the one that holds the box now.
std::optional<GroundSegment> ground_segment_under(const Hull& hull, const Surface& surface,
                                                  int direction);

struct Collision : Impact {
    Surface surface;
};

struct Support : GroundSegment {
    Surface surface;
};

/// How far from the feet to look for a support, in tiles.
struct SupportRange {
    double up = 0;  ///< One-way platforms are never reached upward.
    double down = 0;
    bool solid_only = false;
    double steepest_one_way = std::numeric_limits<double>::infinity();  ///< Rise over run.
};

/// The surfaces around a body. It queries the world again only when a query leaves the cached area,
/// so that a tick usually costs one call.
class NearbySurfaces {
public:
    /// Moving surfaces are seen where they were `rewind` seconds ago.
    NearbySurfaces(const World& world, Layers mask, double rewind)
        : world_{world}, rewind_{rewind} {
        list_.mask_ = mask;
    }

    void gather(const Box& area, std::size_t first = 0) {
        // Component by component: copying a vector that was just computed stalls store forwarding.
        list_.area_ = {{area.min.x, area.min.y}, {area.max.x, area.max.y}};
        list_.first_ = first;
        list_.count_ = 0;
        list_.page_.clear();
        world_.gather(list_.area_, list_);
        whole_ = list_.count_ <= list_.page_.size();
        if (list_.count_ > few_surfaces) [[unlikely]]
            note_crowd();
        if (list_.any_moving_ && rewind_ != 0) [[unlikely]]
            rewind_page();
    }

    /// From here on moving surfaces are seen where they are now.
    void catch_up() {
        rewind_ = 0;
        whole_ = false;
    }

    /// What the last `gather` found, or its first page.
    std::span<const Surface> gathered() const { return {list_.page_.begin(), list_.page_.size()}; }
    bool gathered_all() const { return whole_; }
    /// Whether any surface seen so far moves.
    bool any_moving() const { return list_.any_moving_; }

    /// Visits each surface that touches `area`, and perhaps more. `visit` must not use this object.
    template <class Visit>
    void for_each(const Box& area, Visit&& visit) {
        for_each_in(area, area.grown(margin), false, visit);
    }

    /// The same, for a query to which only the surfaces that touch `part` matter. Among many, as on
    /// a fine curve, the others are not visited, and if they overflow the page not even gathered.
    template <class Visit>
    void for_each(const Box& area, const Box& part, Visit&& visit) {
        for_each_in(area, part, crowded_, visit);
    }

    /// The first collision along `motion` for which `counts(surface, impact)` is true.
    template <class Filter>
    std::optional<Collision> cast(const Hull& hull, Vec2 motion, Filter&& counts) {
        std::optional<Collision> first;
        for_each_piece(hull.bounds(), motion, [&](const Box& area, double reached) {
            heading_ = motion;
            for_each(area, area.grown(rounding_margin), [&](const Surface& surface) {
                if (!may_meet(hull, motion, surface)) return;
                const std::optional<Impact> impact = sweep(hull, motion, surface);
                if (!impact || !counts(surface, *impact)) return;
                if (first && !comes_before(hull, motion, {*impact, surface}, *first)) return;
                if (surface.one_way && lets_pass(surface, impact->normal.x == 0)) return;
                first = Collision{*impact, surface};
            });
            return first && first->fraction <= reached;
        });
        return first;
    }
    std::optional<Collision> cast(const Hull& hull, Vec2 motion);

    /// The highest ground segment within reach. See `ground_segment_under` for `direction`.
    std::optional<Support> support(const Hull& hull, int direction, const SupportRange& reach);

    /// Lets the box through each one-way platform that joins one which it is already in, so that a
    /// bend cannot catch it. Returns whether it is in any. `stood_on` is where the drop began.
    bool drop_through(const Hull& hull, Vec2 stood_on);

    /// Whether a surface that neither gives way nor is one-way passes through the box.
    bool crosses_solid(const Hull& hull);
    /// Whether the middle of the box is inside a solid.
    bool is_embedded(const Hull& hull) const {
        const Vec2 middle = hull.feet + Vec2{0, hull.size.y / 2};
        return world_.solid_at(middle, list_.mask_) && !covered_this_tick(middle);
    }
    bool solid_at(Vec2 point) const { return world_.solid_at(point, list_.mask_); }
    bool is_clear(const Hull& hull) { return !crosses_solid(hull) && !is_embedded(hull); }

    /// Cuts a long sweep into pieces, so that a diagonal one does not gather half the level. Stops
    /// when `visit(area, fraction reached)` returns true.
    template <class Visit>
    static void for_each_piece(const Box& box, Vec2 motion, Visit&& visit) {
        const double extent = std::abs(motion.x) + std::abs(motion.y);
        const int pieces =
            extent > piece ? static_cast<int>(std::min(extent / piece, max_pieces)) + 1 : 1;
        const double share = pieces == 1 ? 1 : 1.0 / pieces;
        for (int i = 0; i < pieces; ++i) {
            if (visit(box.moved(motion * (i * share)).swept(motion * share), (i + 1) * share))
                return;
        }
    }

    /// Tiles by which a gathered area must exceed the queries made of it.
    static constexpr double margin = 1.0 / 256;
    /// Tiles of a sweep that are gathered at once, unless that would make too many pieces.
    static constexpr double piece = 8;
    static constexpr double max_pieces = 4096;
    /// Tiles that are gathered beyond a query, so that the next is likely to be inside.
    static constexpr double gather_ahead = 0.5;

private:
    /// More than this are worth culling.
    static constexpr std::size_t few_surfaces = 16;
    /// Tiles by which culling allows for rounding.
    static constexpr double rounding_margin = 1e-6;

    /// Where a body is, on its way down through one-way platforms.
    struct Drop {
        Hull hull;
        Vec2 stood_on;
        double rewind;

        bool is_in(const Surface& surface) const;
    };

    template <class Visit>
    void for_each_in(const Box& area, const Box& part, bool culls, Visit&& visit) {
        if (overflowed_)
            gather_closely(part);
        else if (!whole_ || !list_.area_.contains(area.grown(margin / 2)))
            gather(area.grown(gather_ahead));
        while (true) {
            for (const Surface& surface : list_.page_) {
                if (!culls || part.touches(surface.bounds())) visit(surface);
            }
            const std::size_t next = list_.first_ + list_.page_.size();
            if (next >= list_.count_) return;
            gather(list_.area_, next);
        }
    }

    void note_crowd();
    void gather_closely(const Box& part);
    std::optional<Support> support_in(const Box& area, const Box* part, const Hull& hull,
                                      int direction, const SupportRange& reach);

    static bool comes_before(const Hull& hull, Vec2 motion, const Collision& one,
                             const Collision& other);
    void rewind_page();
    bool covered_this_tick(Vec2 point) const;
    bool lets_pass(const Surface& one_way, bool by_its_top) const;
    bool joins_drop(const Surface& one_way) const;
    bool slope_goes_on(const Surface& surface) const;

    /// Whether a solid lies right on top of it, as a crate does on its own bottom edge.
    bool is_underside(const Surface& surface) const;

    const World& world_;
    double rewind_;
    bool whole_ = false;
    bool crowded_ = false;     ///< A gather has found more than a few.
    bool overflowed_ = false;  ///< A gather has found more than a page.
    Vec2 heading_;             ///< The last cast's motion.
    double lookahead_ = 0;     ///< Tiles along it that `gather_closely` takes in. Set on overflow.
    FixedList<Drop, 1> drop_;  ///< Not an optional, which g++ would clear on every tick.
    SurfaceList list_;
};

/// The shortest displacement, up to `limit` tiles, that takes the box out of all solids.
std::optional<Vec2> find_depenetration(NearbySurfaces& nearby, const Hull& hull, double limit);
/// The same, of those that leave the box on its own side of all fixed ground.
std::optional<Vec2> find_safe_depenetration(NearbySurfaces& nearby, const Hull& hull, double limit);

}  // namespace hangtime
