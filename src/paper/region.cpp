// Polygon geometry: areas, point tests, boolean operations through Clipper, and triangulation.
#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <hangtime/base/math.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/paper/region.hpp>

#include "paper/geometry.hpp"

namespace hangtime::paper {
namespace {

bool crosses(const Ring& ring, const Box& box) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 a = ring[i];
        const Vec2 b = ring[(i + 1) % ring.size()];
        if (!Box::around(a, b).touches(box)) continue;
        const Vec2 half = box.size() / 2;
        const Vec2 along = b - a;
        if (std::abs(cross(along, box.center() - a)) <=
            std::abs(along.x) * half.y + std::abs(along.y) * half.x)
            return true;
    }
    return false;
}

}  // namespace

Box bounds_of(const Ring& ring) {
    Box all = ring.empty() ? Box{} : Box{ring[0], ring[0]};
    for (const Vec2 point : ring) all = all.joined({point, point});
    return all;
}

double signed_area(const Ring& ring) {
    double twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i)
        twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    return twice / 2;
}

bool inside(const Ring& ring, Vec2 point) {
    bool in = false;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 a = ring[i == 0 ? ring.size() - 1 : i - 1] - point;
        const Vec2 b = ring[i] - point;
        if ((a.y > 0) != (b.y > 0) && cross(a, b) * (b.y - a.y) > 0) in = !in;
    }
    return in;
}

std::optional<std::pair<Vec2, Vec2>> part_within(Vec2 a, Vec2 b, const Box& box) {
    double from = 0;
    double to = 1;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        const double span = b.*axis - a.*axis;
        if (span == 0) continue;
        const double one = (box.min.*axis - a.*axis) / span;
        const double other = (box.max.*axis - a.*axis) / span;
        from = std::max(from, std::min(one, other));
        to = std::min(to, std::max(one, other));
    }
    const std::pair part{lerp(a, b, from), lerp(a, b, to)};
    const Box padded = box.grown(1);
    if (from > to || !padded.contains(part.first) || !padded.contains(part.second))
        return std::nullopt;
    return part;
}

bool touches(const Region& region, const Box& box) {
    return crosses(region.outline, box) || region.contains(box.center()) ||
           std::any_of(region.holes.begin(), region.holes.end(),
                       [&](const Ring& hole) { return crosses(hole, box); });
}

Box Region::bounds() const {
    return bounds_of(outline);
}

bool Region::contains(Vec2 point) const {
    return inside(outline, point) &&
           std::none_of(holes.begin(), holes.end(),
                        [&](const Ring& hole) { return inside(hole, point); });
}

double area(const Region& region) {
    double total = std::abs(signed_area(region.outline));
    for (const Ring& hole : region.holes) total -= std::abs(signed_area(hole));
    return total;
}

double area(std::span<const Region> regions) {
    double total = 0;
    for (const Region& region : regions) total += area(region);
    return total;
}

namespace {

Ring to_ring(const clip::Path& path) {
    Ring ring;
    ring.reserve(path.size());
    for (const clip::IntPoint& point : path)
        ring.push_back(Vec2{static_cast<double>(point.X), static_cast<double>(point.Y)} *
                       Sheet::grid);
    return ring;
}

void collect_regions(const clip::PolyNode& around, std::vector<Region>& regions) {
    for (const clip::PolyNode* piece : around.Childs) {
        Region& region = regions.emplace_back(Region{to_ring(piece->Contour)});
        for (const clip::PolyNode* hole : piece->Childs)
            region.holes.push_back(to_ring(hole->Contour));
        for (const clip::PolyNode* hole : piece->Childs) collect_regions(*hole, regions);
    }
}

}  // namespace

clip::IntPoint to_grid(Vec2 point) {
    return {std::llround(point.x / Sheet::grid), std::llround(point.y / Sheet::grid)};
}

clip::Path to_path(const Ring& ring) {
    clip::Path path(ring.size());
    std::transform(ring.begin(), ring.end(), path.begin(), to_grid);
    return path;
}

clip::Paths to_paths(std::span<const Region> regions) {
    clip::Paths paths;
    const auto add = [&](const Ring& ring, bool counter_clockwise) {
        clip::Path& path = paths.emplace_back(to_path(ring));
        if (clip::Orientation(path) != counter_clockwise) clip::ReversePath(path);
    };
    for (const Region& region : regions) {
        add(region.outline, true);
        for (const Ring& hole : region.holes) add(hole, false);
    }
    return paths;
}

std::vector<Region> combine(clip::ClipType how, const clip::Paths& subject,
                            const clip::Paths& other) {
    clip::Clipper clipper;
    clipper.AddPaths(subject, clip::ptSubject, true);
    clipper.AddPaths(other, clip::ptClip, true);
    clip::PolyTree tree;
    clipper.Execute(how, tree, clip::pftNonZero, clip::pftNonZero);
    std::vector<Region> regions;
    collect_regions(tree, regions);
    return regions;
}

Result<> check_limits(std::span<const Region> regions) {
    std::size_t corners = 0;
    const auto fits = [&](const Ring& ring) {
        corners += ring.size();
        return std::all_of(ring.begin(), ring.end(), [](Vec2 point) {
            return Box{}.grown(Sheet::max_coordinate).contains(point);
        });
    };
    for (const Region& region : regions) {
        if (!fits(region.outline) || !std::all_of(region.holes.begin(), region.holes.end(), fits))
            return Problem{"a corner is not within 10,000 tiles of the origin"};
    }
    if (corners <= Sheet::max_corners) return {};
    return Problem{"there are more corners than the limit of " +
                   std::to_string(Sheet::max_corners)};
}

namespace {

struct Side {
    Vec2 low;
    Vec2 high;

    Vec2 at(double y) const {
        return {math::lerp(low.x, high.x, (y - low.y) / (high.y - low.y)), y};
    }
};

/// The sides that are not horizontal, the lowest first.
std::vector<Side> sides_of(const Region& region) {
    std::vector<Side> sides;
    const auto add = [&](const Ring& ring) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 a = ring[i];
            const Vec2 b = ring[(i + 1) % ring.size()];
            if (a.y != b.y) sides.push_back(a.y < b.y ? Side{a, b} : Side{b, a});
        }
    };
    add(region.outline);
    for (const Ring& hole : region.holes) add(hole);
    std::stable_sort(sides.begin(), sides.end(),
                     [](const Side& a, const Side& b) { return a.low.y < b.low.y; });
    return sides;
}

}  // namespace

// A line sweeps upward, and the stretch between each pair of sides becomes a trapezoid that lasts
// for as long as those two face each other. That needs nothing of the rings but that they do not
// cross, so holes may touch the outline and each other.
std::vector<Triangle> triangulate(const Region& region, const Box& texture) {
    std::vector<Triangle> triangles;
    const auto vertex = [&](Vec2 place) {
        const Vec2 size = texture.size();
        return Vertex{place,
                      {(place.x - texture.min.x) / size.x, (texture.max.y - place.y) / size.y}};
    };
    const std::vector<Side> sides = sides_of(region);
    std::vector<double> levels;
    for (const Side& side : sides) levels.insert(levels.end(), {side.low.y, side.high.y});
    std::sort(levels.begin(), levels.end());
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());

    // For each side that is the left of a trapezoid: the side on its right, and where it began.
    std::vector<std::pair<const Side*, double>> open(sides.size());
    const auto close = [&](const Side* left, double y) {
        const auto [right, bottom] =
            std::exchange(open[static_cast<std::size_t>(left - sides.data())], {});
        if (right == nullptr) return;
        for (const auto& [a, b, c] : {std::array{left->at(bottom), right->at(bottom), right->at(y)},
                                      std::array{left->at(bottom), right->at(y), left->at(y)}}) {
            if (cross(b - a, c - a) > 0) triangles.push_back({vertex(a), vertex(b), vertex(c)});
        }
    };

    std::vector<std::pair<double, const Side*>> crossing;
    std::size_t next = 0;
    for (std::size_t level = 0; level < levels.size(); ++level) {
        const double y = levels[level];
        std::erase_if(crossing, [&](const auto& entry) {
            if (entry.second->high.y <= y) close(entry.second, y);
            return entry.second->high.y <= y;
        });
        for (; next < sides.size() && sides[next].low.y <= y; ++next)
            crossing.emplace_back(0, &sides[next]);
        for (auto& [x, side] : crossing) x = side->at((y + levels[level + 1]) / 2).x;
        std::sort(crossing.begin(), crossing.end());
        for (std::size_t i = 0; i + 1 < crossing.size(); i += 2) {
            const Side* left = crossing[i].second;
            const Side* right = crossing[i + 1].second;
            close(right, y);
            auto& trapezoid = open[static_cast<std::size_t>(left - sides.data())];
            if (trapezoid.first == right) continue;
            close(left, y);
            trapezoid = {right, y};
        }
    }
    return triangles;
}

}  // namespace hangtime::paper
