#pragma once

#include <span>
#include <vector>

#include <clipper.hpp>

#include <hangtime/paper/sheet.hpp>

/// Operations on rings and regions, and conversion to Clipper's integer coordinates.
namespace hangtime::paper {

namespace clip = ClipperLib;

clip::IntPoint to_grid(Vec2 point);
clip::Path to_path(const Ring& ring);
/// Outlines come out counter-clockwise and holes clockwise, however they went in.
clip::Paths to_paths(std::span<const Region> regions);

/// By the non-zero rule.
std::vector<Region> combine(clip::ClipType how, const clip::Paths& subject,
                            const clip::Paths& other = {});

Box bounds_of(const Ring& ring);
/// Positive if it runs counter-clockwise. It is exact for corners on the grid.
double signed_area(const Ring& ring);
bool inside(const Ring& ring, Vec2 point);

/// Whether any of the region is in the box or on its edge.
bool touches(const Region& region, const Box& box);
/// Checks the regions against `Sheet::max_coordinate` and `Sheet::max_corners`.
Result<> check_limits(std::span<const Region> regions);

}  // namespace hangtime::paper
