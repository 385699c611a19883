#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <clipper.hpp>

#include <hangtime/config/paths.hpp>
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

/// What is left of the region without the ribbon, whose rings run counter-clockwise.
std::vector<Region> subtract(const Region& region, std::span<const Ring> ribbon);

Box bounds_of(const Ring& ring);
/// Positive if it runs counter-clockwise. It is exact for corners on the grid.
double signed_area(const Ring& ring);
bool inside(const Ring& ring, Vec2 point);
/// The part of a segment that is in the box.
std::optional<std::pair<Vec2, Vec2>> part_within(Vec2 a, Vec2 b, const Box& box);

/// Whether any of the region is in the box or on its edge.
bool touches(const Region& region, const Box& box);
/// Checks the regions against `Sheet::max_coordinate` and `Sheet::max_corners`.
Result<> check_limits(std::span<const Region> regions);

}  // namespace hangtime::paper
