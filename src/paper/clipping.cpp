#include "paper/clipping.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace hangtime::paper {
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

}  // namespace hangtime::paper
