#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <span>

#include <hangtime/world/world.hpp>

#include "base/inlining.hpp"
#include "world/geometry.hpp"

namespace hangtime {

struct Collision : Impact {
    Surface surface;
};

struct Support : Tread {
    Surface surface;
};

/// How far from the feet to look for a support, in tiles.
struct Reach {
    double up = 0;  ///< One-way platforms are never reached upward.
    double down = 0;
    bool solid_only = false;
    double steepest_one_way = std::numeric_limits<double>::infinity();  ///< Rise over run.
};

/// The surfaces around a body. It asks the world again only when a question leaves the area that
/// it has, so that a tick usually costs one call.
class Surroundings {
public:
    /// Moving surfaces are seen where they were `rewind` seconds ago.
    Surroundings(const World& world, Layers mask, double rewind) : world_{world}, rewind_{rewind} {
        list_.mask_ = mask;
    }

    void gather(const Box& area, std::size_t first = 0) {
        // Number by number: copying whole vectors that were only just worked out stalls the
        // processor.
        list_.area_ = {{area.min.x, area.min.y}, {area.max.x, area.max.y}};
        list_.first_ = first;
        list_.count_ = 0;
        list_.page_.clear();
        world_.gather(list_.area_, list_);
        whole_ = list_.count_ <= list_.page_.size();
        if (list_.any_moving_ && rewind_ != 0) rewind_page();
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
        if (!whole_ || !list_.area_.contains(area.grown(margin / 2))) gather(area.grown(0.5));
        while (true) {
            for (const Surface& surface : list_.page_) visit(surface);
            const std::size_t next = list_.first_ + list_.page_.size();
            if (next >= list_.count_) return;
            gather(list_.area_, next);
        }
    }

    /// The first collision along `motion` for which `counts(surface, impact)` is true.
    template <class Filter>
    std::optional<Collision> cast(const Hull& hull, Vec2 motion, Filter&& counts) {
        std::optional<Collision> first;
        for_each_piece(hull.bounds(), motion, [&](const Box& area, double reached) {
            for_each(area, [&](const Surface& surface) {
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

    /// The highest tread within reach. See `tread_of` for `direction`.
    std::optional<Support> support(const Hull& hull, int direction, Reach reach);

    /// Lets the box through each one-way platform that joins one which it is already in, so that a
    /// bend cannot catch it. Returns whether it is in any. `stood_on` is where the drop began.
    bool drop_through(const Hull& hull, Vec2 stood_on);

    /// Whether a surface that neither gives way nor is one-way passes through the box.
    bool crosses_solid(const Hull& hull);
    /// Whether the middle of the box is inside a solid.
    bool buried(const Hull& hull) const {
        const Vec2 middle = hull.feet + Vec2{0, hull.size.y / 2};
        return world_.solid_at(middle, list_.mask_) && !only_just_covered(middle);
    }
    bool solid_at(Vec2 point) const { return world_.solid_at(point, list_.mask_); }
    bool has_room(const Hull& hull) { return !crosses_solid(hull) && !buried(hull); }

    /// Cuts a long sweep into pieces, so that a diagonal one does not gather half the level. Stops
    /// when `visit(area, fraction reached)` returns true.
    template <class Visit>
    static void for_each_piece(const Box& box, Vec2 motion, Visit&& visit) {
        const double extent = std::abs(motion.x) + std::abs(motion.y);
        const int pieces =
            extent > piece ? static_cast<int>(std::min(extent / piece, 4096.0)) + 1 : 1;
        const double share = pieces == 1 ? 1 : 1.0 / pieces;
        for (int i = 0; i < pieces; ++i) {
            if (visit(box.moved(motion * (i * share)).swept(motion * share), (i + 1) * share))
                return;
        }
    }

    /// Tiles by which a gathered area must exceed the questions asked of it.
    static constexpr double margin = 1.0 / 256;
    static constexpr double piece = 8;

private:
    /// Where a body is, on its way down through one-way platforms.
    struct Drop {
        Hull hull;
        Vec2 stood_on;
        double rewind;

        bool is_in(const Surface& surface) const;
    };

    static bool comes_before(const Hull& hull, Vec2 motion, const Collision& one,
                             const Collision& other);
    void rewind_page();
    bool only_just_covered(Vec2 point) const;
    bool lets_pass(const Surface& one_way, bool by_its_top) const;
    bool joins_drop(const Surface& one_way) const;
    bool slope_goes_on(const Surface& surface) const;

    /// Whether a solid lies right on top of it, as a crate does on its own bottom edge.
    bool is_underside(const Surface& surface) const;

    const World& world_;
    double rewind_;
    bool whole_ = false;
    FixedList<Drop, 1> drop_;  ///< Not an optional, which g++ would clear on every tick.
    SurfaceList list_;
};

}  // namespace hangtime
