#include <algorithm>
#include <iterator>
#include <string>

#include "paper/ribbon.hpp"

namespace hangtime::paper {
namespace {

constexpr double max_ribbon_width = 10;

bool is_held(const Region& region, std::span<const Box> anchors) {
    return std::any_of(anchors.begin(), anchors.end(), [&](const Box& anchor) {
        return touches(region, anchor.grown(Sheet::grid));
    });
}

/// Gives a hole that the ribbon did not come near to the piece that it lies in.
void put_back(Ring hole, std::vector<Region>& pieces) {
    // Its corners may touch other rings, so it is known by a point just within its first side.
    const Vec2 side = hole[1] - hole[0];
    const Vec2 within = hole[0] + side / 2 + normalized({side.y, -side.x}) * (Sheet::grid / 64);
    const auto home = std::find_if(pieces.begin(), pieces.end() - 1,
                                   [&](const Region& piece) { return piece.contains(within); });
    home->holes.push_back(std::move(hole));
}

/// What is left of the region. Only the rings near the ribbon are clipped, so that a cut does not
/// slow down as the holes add up.
std::vector<Region> without(const Region& region, std::span<const Ring> ribbon) {
    std::vector<Box> reach(ribbon.size());
    std::transform(ribbon.begin(), ribbon.end(), reach.begin(), bounds_of);
    const auto by_ribbon = [&](const Ring& ring) {
        const Box box = bounds_of(ring).grown(4 * Sheet::grid);
        return std::any_of(reach.begin(), reach.end(),
                           [&](const Box& part) { return part.touches(box); });
    };
    if (!by_ribbon(region.outline)) return {region};
    clip::Paths rings{to_path(region.outline)};
    std::vector<const Ring*> far;
    for (const Ring& hole : region.holes) {
        if (by_ribbon(hole))
            rings.push_back(to_path(hole));
        else
            far.push_back(&hole);
    }
    clip::Paths blade(ribbon.size());
    std::transform(ribbon.begin(), ribbon.end(), blade.begin(), to_path);
    std::vector<Region> pieces = combine(clip::ctDifference, rings, blade);
    for (const Ring* hole : far) {
        if (!pieces.empty()) put_back(*hole, pieces);
    }
    return pieces;
}

}  // namespace

void describe(ParamTable& table, PaperParams& paper) {
    table.add(
        "ribbon_width", paper.ribbon_width,
        {Unit::tiles, {0.001, max_ribbon_width}, {0.02, 0.4}, "How much a stroke takes out."});
    table.add(
        "keep_power", paper.keep_power,
        {Unit::none, {1, 16}, {1, 6}, "How hard the score punishes cutting what should stay."});
}

Result<Sheet> Sheet::from(std::span<const Region> shape, std::vector<Box> anchors) {
    if (const Result<> fits = check_limits(shape); !fits) return fits.error();
    if (anchors.size() > max_anchors)
        return Problem{"there are more anchors than the limit of " + std::to_string(max_anchors)};
    for (const Box& anchor : anchors) {
        if (!Box{}.grown(max_coordinate).contains(anchor) || !anchor.contains(anchor.center()))
            return Problem{
                "an anchor must be a box, low corner first, within 10,000 tiles of the origin"};
    }
    Sheet sheet;
    sheet.regions_ = sheet.first_ = combine(clip::ctUnion, to_paths(shape));
    sheet.anchors_ = std::move(anchors);
    if (sheet.regions_.empty()) return Problem{"the sheet has no area"};
    for (const Region& region : sheet.regions_) {
        if (!is_held(region, sheet.anchors_))
            return Problem{"a piece of the sheet touches no anchor, and would fall at once"};
    }
    return sheet;
}

Cut Sheet::cut(std::span<const Vec2> stroke, const PaperParams& params) {
    const std::vector<Ring> ribbon =
        ribbon_along(stroke, std::min(params.ribbon_width, max_ribbon_width), texture());
    Cut cut;
    std::vector<Region> kept;
    for (Region& region : regions_) {
        std::vector<Region> pieces = without(region, ribbon);
        const double lost = area(region) - area(pieces);
        if (!(lost > 0)) {
            kept.push_back(std::move(region));
            continue;
        }
        cut.ribbon_area += lost;
        for (Region& piece : pieces)
            (is_held(piece, anchors_) ? kept : cut.fallen).push_back(std::move(piece));
    }
    regions_ = std::move(kept);
    std::stable_sort(cut.fallen.begin(), cut.fallen.end(),
                     [](const Region& a, const Region& b) { return area(a) > area(b); });
    return cut;
}

Box Sheet::texture() const {
    Box all = first_[0].bounds();
    for (const Region& region : first_) all = all.joined(region.bounds());
    return all;
}

}  // namespace hangtime::paper
