// A sheet: cutting it with a stroke, scoring the result, and colliding with it.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include <hangtime/base/math.hpp>
#include <hangtime/paper/paper_world.hpp>
#include <hangtime/paper/score.hpp>
#include <hangtime/paper/stroke.hpp>

#include "paper/geometry.hpp"

namespace hangtime::paper {
namespace {

constexpr int sides_of_a_circle = 12;
/// How far a corner of a round end stays from the capsule's straight sides, in sides of the circle.
constexpr double corner_margin = 0.3;

/// Every end has its corners in the same directions, so those that meet at a join coincide.
Ring capsule(Vec2 a, Vec2 b, double radius) {
    constexpr double step = 2 * math::pi / sides_of_a_circle;
    const Vec2 along = a == b ? Vec2{1, 0} : normalized(b - a);
    Ring ring;
    for (const auto& [end, ahead] : {std::pair{b, along}, {a, -along}}) {
        const Vec2 right{ahead.y, -ahead.x};
        const double start = math::atan2(right.y, right.x) / step;
        ring.push_back(end + right * radius);
        for (auto i = static_cast<int>(std::ceil(start + corner_margin));
             i < start + sides_of_a_circle / 2.0 - corner_margin; ++i)
            ring.push_back(
                end + rotated({radius, 0}, step * ((i + sides_of_a_circle) % sides_of_a_circle)));
        ring.push_back(end - right * radius);
    }
    return ring;
}

/// The stroke, widened, as counter-clockwise outlines that may overlap. Stretches that cannot
/// reach `near` are left out. Clipper can offset a path itself, but with the platform's sine, which
/// differs between machines.
std::vector<Ring> ribbon_along(std::span<const Vec2> stroke, double width, const Box& near) {
    std::vector<Vec2> points;
    std::copy_if(stroke.begin(), stroke.end(), std::back_inserter(points),
                 [](Vec2 point) { return std::isfinite(point.x + point.y); });
    if (points.size() == 1) points.push_back(points[0]);
    std::vector<Ring> capsules;
    for (std::size_t i = 1; i < points.size() && width > 0; ++i) {
        if (const auto part = part_within(points[i - 1], points[i], near.grown(width)))
            capsules.push_back(capsule(part->first, part->second, width / 2));
    }
    return capsules;
}

bool is_anchored(const Region& region, std::span<const Box> anchors) {
    return std::any_of(anchors.begin(), anchors.end(), [&](const Box& anchor) {
        return touches(region, anchor.grown(Sheet::grid));
    });
}

constexpr double softness = 0.03;          ///< Of the soft minimum, in units of score.
constexpr double negligible_area = 1e-12;  ///< Square tiles.

double soft_minimum(double a, double b) {
    return -softness * math::log(math::exp(-a / softness) + math::exp(-b / softness));
}

/// A fraction from 0 to 1. It is 1 if `whole` is zero.
double fraction(double part, double whole) {
    return whole > negligible_area ? std::clamp(part / whole, 0.0, 1.0) : 1;
}

}  // namespace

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
        if (!is_anchored(region, sheet.anchors_))
            return Problem{"a piece of the sheet touches no anchor, and would fall at once"};
    }
    return sheet;
}

Cut Sheet::cut(std::span<const Vec2> stroke, const PaperParams& params) {
    const std::vector<Ring> ribbon = ribbon_along(
        stroke, std::min(params.ribbon_width, PaperParams::max_ribbon_width), texture());
    Cut cut;
    std::vector<Region> kept;
    for (Region& region : regions_) {
        std::vector<Region> pieces = subtract(region, ribbon);
        const double lost = area(region) - area(pieces);
        if (!(lost > 0)) {
            kept.push_back(std::move(region));
            continue;
        }
        cut.ribbon_area += lost;
        for (Region& piece : pieces)
            (is_anchored(piece, anchors_) ? kept : cut.fallen).push_back(std::move(piece));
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

void StrokeQueue::add(Vec2 point) {
    if (down_ && point == last_) return;
    waiting_.push_back({point, down_});
    last_ = point;
    down_ = true;
}

std::vector<Vec2> StrokeQueue::take(std::size_t most) {
    if (waiting_.empty()) return {};
    std::vector<Vec2> batch = waiting_.front().joined ? tail_ : std::vector<Vec2>{};
    std::size_t taken = 0;
    do {
        batch.push_back(waiting_.front().place);
        waiting_.pop_front();
    } while (++taken < most && !waiting_.empty() && waiting_.front().joined);
    tail_.assign(batch.end() - (batch.size() > 1 ? 2 : 1), batch.end());
    return batch;
}

Score score(std::span<const Region> first, std::span<const Region> present,
            std::span<const Region> target, const PaperParams& params) {
    if (!check_limits(first) || !check_limits(target)) return {};
    const std::vector<Region> should_stay =
        combine(clip::ctIntersection, to_paths(first), to_paths(target));
    const double wanted = area(should_stay);
    const double left = area(present);
    const double kept =
        area(combine(clip::ctIntersection, to_paths(present), to_paths(should_stay)));
    const double waste = area(first) - wanted;

    Score result;
    result.accuracy = fraction(waste - (left - kept), waste) *
                      math::pow(fraction(kept, wanted), params.keep_power);
    result.likeness = fraction(kept, left + wanted - kept);
    result.total =
        std::max(soft_minimum(result.accuracy, result.likeness) / soft_minimum(1, 1), 0.0);
    return result;
}

void PaperWorld::gather(const Box& area, SurfaceList& surfaces) const {
    rest_->gather(area, surfaces);
    Surface prototype{.id = first_sheet_id};
    const auto add_ring = [&](const Ring& ring) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 from = ring[i == 0 ? ring.size() - 1 : i - 1];
            if (Box::around(from, ring[i]).touches(area))
                surfaces.add_still(from, ring[i], prototype);
        }
    };
    for (const Sheet& sheet : sheets_) {
        if (sheet.texture().touches(area)) {
            for (const Region& region : sheet.regions()) {
                add_ring(region.outline);
                std::for_each(region.holes.begin(), region.holes.end(), add_ring);
            }
        }
        ++prototype.id;
    }
}

bool PaperWorld::solid_at(Vec2 point, Layers mask) const {
    const auto covers = [&](const Sheet& sheet) {
        return std::any_of(sheet.regions().begin(), sheet.regions().end(),
                           [&](const Region& region) { return region.contains(point); });
    };
    return rest_->solid_at(point, mask) ||
           ((mask & Surface{}.layers) != 0 && std::any_of(sheets_.begin(), sheets_.end(), covers));
}

void PaperWorld::sense(const Box& area, Layers mask, SensorList& sensors) const {
    rest_->sense(area, mask, sensors);
}

}  // namespace hangtime::paper
