// Taking a ribbon out of a region. Clipper's time grows faster than the corners that it is given,
// so it gets only the paper in a window around the ribbon, and its result is stitched to the rest.
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include <hangtime/base/result.hpp>
#include <hangtime/config/paths.hpp>

#include "paper/geometry.hpp"

namespace hangtime::paper {
namespace {

/// Tiles from the ribbon to the window's frame. It is no round number, so few corners lie on that.
constexpr double window_margin = 67 * Sheet::grid;

Vec2 snapped(Vec2 point) {
    return Vec2{std::round(point.x / Sheet::grid), std::round(point.y / Sheet::grid)} * Sheet::grid;
}

/// A stretch of a ring, from where it crosses the frame to where it next does.
struct Chain {
    Vec2 from;
    Vec2 to;
    Ring corners{};  ///< Between those two, which are no corners of the ring.
};

/// Rings, split at the frame of a window.
struct Split {
    std::vector<Chain> inner;
    std::vector<Chain> outer;
    std::vector<Ring> inner_rings;  ///< These and the next do not cross it.
    std::vector<Ring> outer_rings;
};

class Window {
public:
    explicit Window(const Box& box) : box_{snapped(box.min), snapped(box.max)} {}

    void split(const Ring& ring, Split& into) const {
        // The first has only the corners before the first crossing, which belong to the last.
        std::vector<Chain> chains(1);
        const auto cross_at = [&](Vec2 point) {
            chains.back().to = snapped(point);
            chains.push_back({snapped(point), {}});
        };
        Vec2 a = ring.back();
        for (const Vec2 b : ring) {
            if (Box::around(a, b).overlaps(box_) && !(holds(a) && holds(b))) {
                if (const auto part = part_within(a, b, box_)) {
                    if (!holds(a)) cross_at(part->first);
                    if (!holds(b)) cross_at(part->second);
                }
            }
            chains.back().corners.push_back(b);
            a = b;
        }
        bool within = holds(ring.back());
        if (chains.size() == 1)
            return (within ? into.inner_rings : into.outer_rings).push_back(ring);
        chains.back().to = chains[0].to;
        append(chains.back().corners, chains[0].corners);
        for (std::size_t i = 1; i < chains.size(); ++i) {
            within = !within;
            (within ? into.inner : into.outer).push_back(std::move(chains[i]));
        }
    }

    /// The rings of the paper that is in the window. Fails unless entries and exits take turns
    /// along the frame, each at a point of its own.
    std::optional<std::vector<Ring>> paper(const Split& rings) const {
        std::vector<Ring> result = rings.inner_rings;
        if (rings.inner.empty()) {
            const auto encloses = [&](const Ring& ring) { return inside(ring, box_.center()); };
            if (std::ranges::count_if(rings.outer_rings, encloses) % 2 == 1)
                result.push_back({corner(0), corner(1), corner(2), corner(3)});
            return result;
        }
        struct Crossing {
            std::pair<int, double> place;
            Vec2 point;
            bool enters;
        };
        std::vector<Crossing> crossings;
        for (const Chain& chain : rings.inner) {
            crossings.push_back({place_of(chain.from), chain.from, true});
            crossings.push_back({place_of(chain.to), chain.to, false});
        }
        std::ranges::sort(crossings, {}, &Crossing::place);

        std::vector<Chain> along_frame;
        for (std::size_t i = 0; i < crossings.size(); ++i) {
            const Crossing& one = crossings[i];
            const Crossing& next = crossings[(i + 1) % crossings.size()];
            if (one.enters == next.enters || one.place == next.place) return std::nullopt;
            if (one.enters) continue;
            Chain& chain = along_frame.emplace_back(Chain{one.point, next.point, {one.point}});
            const int last_side = next.place.first + (next.place < one.place ? 4 : 0);
            for (int side = one.place.first + 1; side <= last_side; ++side)
                chain.corners.push_back(corner(side % 4));
            chain.corners.push_back(next.point);
        }
        if (!stitch(rings.inner, along_frame, result)) return std::nullopt;
        return result;
    }

    /// Adds the rings that stay clear of the frame, and the chains of the others that leave it.
    void take_apart(const Ring& ring, std::span<const Chain> outer, Split& into) const {
        const auto on_frame = [&](Vec2 point) { return !holds(point); };
        if (std::ranges::none_of(ring, on_frame)) return into.inner_rings.push_back(ring);
        for (std::size_t i = 0; i < ring.size(); ++i) {
            if (holds(ring[i]) || std::ranges::find(outer, ring[i], &Chain::to) == outer.end())
                continue;
            Chain& chain = into.inner.emplace_back(Chain{ring[i], {}});
            std::size_t next = (i + 1) % ring.size();
            for (; holds(ring[next]); next = (next + 1) % ring.size())
                chain.corners.push_back(ring[next]);
            chain.to = ring[next];
        }
    }

    /// Adds the rings that inner and outer chains form in turn. Fails if they do not pair up.
    static bool stitch(std::span<const Chain> inner, std::span<const Chain> outer,
                       std::vector<Ring>& rings) {
        std::vector<bool> used(inner.size());
        for (std::size_t first = 0; first < inner.size(); ++first) {
            if (used[first]) continue;
            Ring& ring = rings.emplace_back();
            std::size_t at = first;
            do {
                used[at] = true;
                const auto away = std::ranges::find(outer, inner[at].to, &Chain::from);
                if (away == outer.end()) return false;
                append(ring, inner[at].corners);
                append(ring, away->corners);
                at = static_cast<std::size_t>(std::ranges::find(inner, away->to, &Chain::from) -
                                              inner.begin());
            } while (at < inner.size() && !used[at]);
            if (at != first) return false;
        }
        return inner.size() == outer.size();
    }

private:
    static void append(Ring& ring, const Ring& more) {
        ring.insert(ring.end(), more.begin(), more.end());
    }

    /// The frame is outside.
    bool holds(Vec2 point) const {
        return point.x > box_.min.x && point.x < box_.max.x && point.y > box_.min.y &&
               point.y < box_.max.y;
    }

    /// Where that side begins. Sides count counter-clockwise from the bottom.
    Vec2 corner(int side) const {
        return {side == 1 || side == 2 ? box_.max.x : box_.min.x,
                side >= 2 ? box_.max.y : box_.min.y};
    }

    /// The side that a point of the frame is on, and a number that grows along that side.
    std::pair<int, double> place_of(Vec2 point) const {
        if (point.y == box_.min.y) return {0, point.x};
        if (point.x == box_.max.x) return {1, point.y};
        return point.y == box_.max.y ? std::pair{2, -point.x} : std::pair{3, -point.y};
    }

    Box box_;
};

clip::Paths paths_of(std::span<const Ring> rings) {
    clip::Paths paths(rings.size());
    std::ranges::transform(rings, paths.begin(), to_path);
    return paths;
}

std::vector<Ring> rings_of(std::vector<Region> regions) {
    std::vector<Ring> rings;
    for (Region& region : regions) {
        rings.push_back(std::move(region.outline));
        for (Ring& hole : region.holes) rings.push_back(std::move(hole));
    }
    return rings;
}

std::vector<Ring> clip_whole(std::span<const Ring> rings, std::span<const Ring> ribbon) {
    return rings_of(combine(clip::ctDifference, paths_of(rings), paths_of(ribbon)));
}

double total_area(std::span<const Ring> rings) {
    double total = 0;
    for (const Ring& ring : rings) total += signed_area(ring);
    return total;
}

/// As `clip_whole`. Fails where rounding leaves it unclear which chains join at the frame.
std::optional<std::vector<Ring>> clip_in(const Window& window, const std::vector<Ring>& rings,
                                         std::span<const Ring> ribbon) {
    Split before;
    for (const Ring& ring : rings) window.split(ring, before);
    const std::optional<std::vector<Ring>> paper = window.paper(before);
    if (!paper) return std::nullopt;
    const std::vector<Ring> left = clip_whole(*paper, ribbon);
    if (total_area(left) >= total_area(*paper)) return rings;

    Split after;
    for (const Ring& ring : left) window.take_apart(ring, before.outer, after);
    std::vector<Ring> result = std::move(before.outer_rings);
    for (Ring& ring : after.inner_rings) result.push_back(std::move(ring));
    if (!Window::stitch(after.inner, before.outer, result)) return std::nullopt;
    return result;
}

/// Gives a hole to the first of the pieces whose outline is around it.
void add_hole(Ring hole, std::vector<Region>& pieces) {
    HANGTIME_ASSERT(hole.size() >= 2);
    if (pieces.empty()) return;
    // Its corners may touch other rings, so it is located by a point just beside its first side.
    const Vec2 side = hole[1] - hole[0];
    const Vec2 beside = hole[0] + side / 2 + normalized({-side.y, side.x}) * (Sheet::grid / 64);
    const auto owner = std::find_if(pieces.begin(), pieces.end() - 1, [&](const Region& piece) {
        return inside(piece.outline, beside);
    });
    owner->holes.push_back(std::move(hole));
}

/// The smallest comes first, and so an island comes before the piece that surrounds it.
std::vector<Region> pieces_of(std::vector<Ring> rings) {
    std::vector<std::pair<double, Ring*>> by_area;
    by_area.reserve(rings.size());
    for (Ring& ring : rings) by_area.emplace_back(signed_area(ring), &ring);
    std::ranges::sort(by_area);
    std::vector<Region> pieces;
    for (const auto& [size, ring] : by_area) {
        if (size > 0) pieces.push_back({std::move(*ring)});
    }
    for (const auto& [size, ring] : by_area) {
        if (size < 0) add_hole(std::move(*ring), pieces);
    }
    return pieces;
}

}  // namespace

std::vector<Region> subtract(const Region& region, std::span<const Ring> ribbon) {
    std::vector<Box> reach(ribbon.size());
    std::ranges::transform(ribbon, reach.begin(), bounds_of);
    const auto by_ribbon = [&](const Ring& ring) {
        const Box box = bounds_of(ring).grown(4 * Sheet::grid);
        return std::ranges::any_of(reach, [&](const Box& part) { return part.touches(box); });
    };
    if (!by_ribbon(region.outline)) return {region};
    std::vector<Ring> near{region.outline};
    std::vector<const Ring*> far;
    for (const Ring& hole : region.holes) {
        if (by_ribbon(hole))
            near.push_back(hole);
        else
            far.push_back(&hole);
    }

    Box all = reach[0];
    for (const Box& part : reach) all = all.joined(part);
    std::optional<std::vector<Ring>> left = clip_in(Window{all.grown(window_margin)}, near, ribbon);
    std::vector<Region> pieces = pieces_of(left ? std::move(*left) : clip_whole(near, ribbon));
    for (const Ring* hole : far) add_hole(*hole, pieces);
    return pieces;
}

}  // namespace hangtime::paper
