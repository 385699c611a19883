#include "world/collision.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace hangtime {
namespace {

/// Breaks the tie between two axes that are met at once. It is a share of the shrink, and not a
/// round one, so that no drawn slope cancels it.
constexpr double corner_bias = 0.0173;

/// The box and the surface as seen along one direction. Negative gaps are overlaps.
struct Axis {
    Vec2 direction;
    double gap_ahead;   ///< From the box on to the surface.
    double gap_behind;  ///< From the surface on to the box.

    double gap() const { return std::max(gap_ahead, gap_behind); }
    /// The same axis, pointing the way that the box is going.
    Axis along(Vec2 motion) const {
        return dot(motion, direction) > 0 ? *this : Axis{-direction, gap_behind, gap_ahead};
    }
};

/// The two or three axes that can separate the box from the surface.
struct Axes {
    std::array<Axis, 3> all;
    std::size_t count = 2;

    Axes(const Hull& hull, const Surface& surface) {
        const Vec2 half = hull.size / 2;
        const Vec2 a = surface.a - hull.feet;
        const Vec2 b = surface.b - hull.feet;
        const Box span = Box::around(a, b);
        all[0] = {{1, 0}, span.min.x - half.x, -half.x - span.max.x};
        all[1] = {{0, 1}, span.min.y - hull.size.y, -span.max.y};
        const Vec2 along = surface.b - surface.a;
        if (along.x == 0 || along.y == 0) return;
        const Vec2 normal = Vec2{-along.y, along.x} / std::sqrt(dot(along, along));
        const double radius = half.x * std::abs(normal.x) + half.y * std::abs(normal.y);
        const double offset = dot(a - Vec2{0, half.y}, normal);
        all[count++] = {normal, offset - radius, -offset - radius};
    }

    const Axis* begin() const { return all.data(); }
    const Axis* end() const { return all.data() + count; }

    double widest_gap() const {
        double widest = all[0].gap();
        for (const Axis& axis : *this) widest = std::max(widest, axis.gap());
        return widest;
    }
};

/// Orders ground segments of the same height, best first. Walking, that is the one which stays
/// highest; standing, the flattest, and then the one most squarely underfoot.
auto preference(const Hull& hull, const GroundSegment& ground, const Surface& surface,
                int direction) {
    const Box span = surface.bounds();
    const double lean = direction == 0 ? std::abs(ground.gradient) : -ground.gradient * direction;
    const double off_center = std::max({span.min.x - hull.feet.x, hull.feet.x - span.max.x, 0.0});
    return std::tuple{lean, surface.one_way, direction == 0 ? off_center : -ground.length,
                      surface.id};
}

/// Whether a ground segment is a better support than the best so far: higher, or else preferred.
bool replaces(const Support& best, const GroundSegment& ground, const Surface& surface,
              const Hull& hull, int direction) {
    // An error across a steep face is a far larger one in its height.
    const double tie = contact_tolerance(surface) / 4 *
                       std::max({1.0, std::abs(ground.gradient), std::abs(best.gradient)});
    if (ground.height > best.height + tie) return true;
    return ground.height >= best.height - tie &&
           preference(hull, ground, surface, direction) <
               preference(hull, best, best.surface, direction);
}

}  // namespace

std::optional<Impact> sweep(const Hull& hull, Vec2 motion, const Surface& surface) {
    HANGTIME_ASSERT(hull.size.x >= 0 && hull.size.y >= 0);
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const Axes axes{hull, surface};
    const double shrink = contact_tolerance(surface) / 4;
    double touch = sliding_tolerance(surface);
    if (surface.loose)
        touch = std::max(touch,
                         contact_tolerance(surface) + std::min(-axes.widest_gap(), loose_overlap));

    Impact impact;
    double enter = -infinity;
    double earlier_enter = -infinity;
    double leave = infinity;
    for (const Axis& axis : axes) {
        const auto [direction, near_gap, far_gap] = axis.along(motion);
        const double rate = dot(motion, direction);
        if (far_gap >= -touch) return std::nullopt;
        // Sliding along a slope leaves a rounding error's worth of speed into it.
        const bool parallel = rate <= parallel_tolerance;
        if (!parallel) leave = std::min(leave, (-far_gap - shrink) / rate);
        if (near_gap < -touch) continue;
        if (parallel || near_gap + shrink >= rate) return std::nullopt;
        const double time = (near_gap + shrink) / rate;
        earlier_enter = std::max(earlier_enter, std::min(time, enter));
        // Corner to corner, rounding must not decide: a slope beats a floor, and a floor a wall.
        if (time + corner_bias * shrink / rate < enter) continue;
        enter = time;
        impact.fraction = std::max(near_gap / rate, 0.0);
        impact.normal = -direction;
    }
    if (enter == -infinity || enter >= leave) return std::nullopt;
    if (surface.one_way && axes.count == 3) {
        // At a joint the box meets an end and the face at once, and only the face may stop it.
        const Axis face = axes.all[2].along(motion);
        if (face.gap_ahead - dot(motion, face.direction) * impact.fraction >= -touch)
            impact.normal = -face.direction;
    }
    if (surface.one_way && impact.normal.y <= 0) return std::nullopt;
    impact.rank = enter + std::max(earlier_enter - impact.fraction, 0.0) / 2;
    return impact;
}

std::optional<double> crossing(Vec2 from, Vec2 motion, const Surface& surface) {
    const Vec2 along = surface.b - surface.a;
    const double turn = cross(motion, along);
    if (turn == 0) return std::nullopt;
    const double fraction = cross(surface.a - from, along) / turn;
    const double size = length(along);
    const double distance = cross(surface.a - from, motion) / turn * size;
    const double touch = contact_tolerance(surface);
    if (fraction < 0 || fraction > 1 || distance < -touch || distance > size + touch)
        return std::nullopt;
    return fraction;
}

bool penetrates(const Hull& hull, const Surface& surface) {
    return hull.bounds().overlaps(surface.bounds()) &&
           Axes{hull, surface}.widest_gap() < -contact_tolerance(surface);
}

Vec2 contact_point(const Hull& hull, const Surface& surface, Vec2 normal) {
    // Met on its end, which is the same point for every surface of that corner.
    const double lean = dot(surface.b - surface.a, normal);
    if (normal.x * normal.y == 0 && std::abs(lean) > contact_tolerance(surface))
        return lean > 0 ? surface.b : surface.a;

    const Box box = hull.bounds();
    const auto nearest = [](double low, double high, double facing) {
        if (facing == 0) return (low + high) / 2;
        return facing > 0 ? low : high;
    };
    const Box span = surface.bounds();
    return {std::clamp(nearest(box.min.x, box.max.x, normal.x), span.min.x, span.max.x),
            std::clamp(nearest(box.min.y, box.max.y, normal.y), span.min.y, span.max.y)};
}

std::optional<GroundSegment> ground_segment_under(const Hull& hull, const Surface& surface,
                                                  int direction) {
    // Mirrored so that the walk is always to the right.
    HANGTIME_ASSERT(direction >= -1 && direction <= 1);
    const double mirror = direction < 0 ? -1 : 1;
    Vec2 from{(surface.a.x - hull.feet.x) * mirror, surface.a.y - hull.feet.y};
    Vec2 to{(surface.b.x - hull.feet.x) * mirror, surface.b.y - hull.feet.y};
    if (to.x < from.x) std::swap(from, to);

    const double half = hull.size.x / 2;
    const double touch = contact_tolerance(surface);
    const double ahead = direction == 0 ? -touch : touch;
    const double graze = sliding_tolerance(surface);
    if (from.x - half > (direction == 0 ? -graze : touch) || to.x + half <= graze)
        return std::nullopt;

    const double top = std::max(from.y, to.y);
    if (from.y == to.y || from.x == to.x) return GroundSegment{top, 0, to.x + half};
    const bool rising = to.y > from.y;
    if (rising && to.x - half <= ahead) return GroundSegment{top, 0, to.x + half};
    if (!rising && from.x + half > touch) return GroundSegment{top, 0, from.x + half};

    const double gradient = (to.y - from.y) / (to.x - from.x);
    const double corner = rising ? half : -half;
    const Vec2 low = rising ? from : to;
    const double height = std::clamp(low.y + gradient * (corner - low.x), low.y, top);
    return GroundSegment{height, gradient * mirror, to.x - corner};
}

std::optional<Collision> NearbySurfaces::cast(const Hull& hull, Vec2 motion) {
    return cast(hull, motion, [](const Surface&, const Impact&) { return true; });
}

HANGTIME_NOINLINE HANGTIME_FLATTEN std::optional<Support> NearbySurfaces::support(
    const Hull& hull, int direction, const SupportRange& reach) {
    const Box box = hull.bounds();
    const Box area{{box.min.x, box.min.y - reach.down}, {box.max.x, box.min.y + reach.up}};
    const Box whole = area.joined(box);
    if (crowded_) {
        // Ground at the feet beats all that is lower, which on a curve is nearly every side.
        const float slack = list_.page_.empty() ? 0 : list_.page_[0].slack;
        const double depth = rounding_margin + 16.0 * static_cast<double>(slack);
        Box upper = whole.grown(margin / 2);
        upper.min.y = std::max(upper.min.y, box.min.y - depth);
        const std::optional<Support> best = support_in(whole, &upper, hull, direction, reach);
        if (best && best->height >= -depth / 2) return best;
    }
    return support_in(whole, nullptr, hull, direction, reach);
}

/// The best support of the surfaces in `area`, or of those in `part` of it.
std::optional<Support> NearbySurfaces::support_in(const Box& area, const Box* part,
                                                  const Hull& hull, int direction,
                                                  const SupportRange& reach) {
    std::optional<Support> best;
    const bool culls = part != nullptr;
    for_each_in(area, culls ? *part : area.grown(margin), culls, [&](const Surface& surface) {
        const std::optional<GroundSegment> ground = ground_segment_under(hull, surface, direction);
        if (!ground || (surface.one_way && reach.solid_only)) return;
        if (surface.one_way && std::abs(ground->gradient) > reach.steepest_one_way) return;
        const double touch = contact_tolerance(surface);
        const double error = std::min(touch * (2 + std::abs(ground->gradient)), margin / 2);
        double up = surface.one_way ? 0 : reach.up;
        if (surface.loose) up = std::max(up, loose_overlap);
        if (ground->height > up + error || ground->height < -reach.down - error) return;
        if (surface.loose && ground->height > error && is_underside(surface)) return;
        if (best && !replaces(*best, *ground, surface, hull, direction)) return;
        if (surface.one_way && lets_pass(surface, ground->gradient == 0)) return;
        best = Support{*ground, surface};
    });
    return best;
}

bool NearbySurfaces::is_underside(const Surface& surface) const {
    const Vec2 middle = surface.motion.after((surface.a + surface.b) / 2, rewind_);
    return world_.solid_at(middle + Vec2{0, margin / 2}, list_.mask_);
}

HANGTIME_NOINLINE HANGTIME_FLATTEN bool NearbySurfaces::crosses_solid(const Hull& hull) {
    bool found = false;
    for_each(hull.bounds(), hull.bounds(), [&](const Surface& surface) {
        found = found || (!surface.one_way && !surface.loose && penetrates(hull, surface));
    });
    return found;
}

bool NearbySurfaces::comes_before(const Hull& hull, Vec2 motion, const Collision& one,
                                  const Collision& other) {
    // Slack delays an impact, so ranks only compare if both surfaces have the same.
    const float slack = std::max(one.surface.slack, other.surface.slack);
    const auto order = [&](const Collision& collision) {
        double rank = collision.rank;
        if (collision.surface.slack != slack) {
            Surface slacker = collision.surface;
            slacker.slack = slack;
            rank = sweep(hull, motion, slacker).value_or(collision).rank;
        }
        return std::tuple{rank, -collision.normal.y, collision.surface.id};
    };
    return order(one) < order(other);
}

HANGTIME_NOINLINE void NearbySurfaces::note_crowd() {
    crowded_ = true;
    if (whole_ || overflowed_) return;
    overflowed_ = true;
    // Enough for a third of a page, were the surfaces spread along the area.
    const Vec2 size = list_.area_.size();
    lookahead_ = std::max(size.x, size.y) * static_cast<double>(list_.page_.size()) /
                 static_cast<double>(3 * list_.count_);
}

/// Makes sure of the surfaces in `part`, and of as few more as will serve the next steps of a walk.
HANGTIME_NOINLINE void NearbySurfaces::gather_closely(const Box& part) {
    if (whole_ && list_.area_.contains(part)) return;
    const Box around = part.grown(2 * rounding_margin);
    const Box wide{around.min - Vec2{margin, 0}, around.max + Vec2{margin, margin}};
    gather(wide.swept(normalized(heading_) * lookahead_));
    if (!whole_) lookahead_ /= 2;
}

HANGTIME_NOINLINE void NearbySurfaces::rewind_page() {
    for (Surface& surface : list_.page_) {
        surface.a = surface.motion.before(surface.a, rewind_);
        surface.b = surface.motion.before(surface.b, rewind_);
    }
}

/// The world can only say where solids are now. A point was free before a solid moved onto it if a
/// surface passed over it, and had it moved along it would still be free, or have met fixed ground.
HANGTIME_NOINLINE bool NearbySurfaces::covered_this_tick(Vec2 point) const {
    const auto meets_ground = [&](Vec2 end) {
        bool met = false;
        NearbySurfaces{world_, list_.mask_, 0}.for_each(
            Box::around(point, end), [&](const Surface& fixed) {
                met = met || (!fixed.motion.moving() && !fixed.one_way &&
                              crossing(point, end - point, fixed));
            });
        return met;
    };
    const auto swept_over = [&](const Surface& surface) {
        if (!surface.motion.moving() || surface.one_way) return false;
        const Vec2 way = surface.motion.before(point, rewind_) - point;
        const Vec2 a = surface.a - point;
        const Vec2 b = surface.b - point;
        const bool crosses =
            cross(way, a) * cross(way, b) <= 0 && cross(a, b) * cross(a - way, b - way) <= 0;
        const Vec2 end = surface.motion.after(point, rewind_);
        return crosses && (!world_.solid_at(end, list_.mask_) || meets_ground(end));
    };
    return rewind_ != 0 && std::any_of(list_.page_.begin(), list_.page_.end(), swept_over);
}

bool NearbySurfaces::Drop::is_in(const Surface& surface) const {
    if (!surface.one_way) return false;
    // A run off a peak is above the far slope for a moment.
    const Box peak = Box{stood_on, stood_on}.grown(contact_tolerance(surface));
    const bool from_peak =
        (peak.contains(surface.a) || peak.contains(surface.b)) &&
        hull.bounds().grown(-contact_tolerance(surface)).overlaps(surface.bounds());
    return from_peak || penetrates(hull, surface);
}

bool NearbySurfaces::drop_through(const Hull& hull, Vec2 stood_on) {
    const Drop drop{hull, stood_on, rewind_};
    bool within = false;
    for_each(hull.bounds(),
             [&](const Surface& surface) { within = within || drop.is_in(surface); });
    if (within) drop_.push(drop);
    return within;
}

bool NearbySurfaces::joins_drop(const Surface& one_way) const {
    const auto is_end = [&](Vec2 joint) {
        const Box near = Box{joint, joint}.grown(contact_tolerance(one_way));
        return near.contains(one_way.a) || near.contains(one_way.b);
    };
    bool joins = false;
    NearbySurfaces{world_, list_.mask_, drop_[0].rewind}.for_each(
        drop_[0].hull.bounds(), [&](const Surface& other) {
            joins = joins || ((is_end(other.a) || is_end(other.b)) && drop_[0].is_in(other));
        });
    return joins;
}

HANGTIME_NOINLINE bool NearbySurfaces::lets_pass(const Surface& one_way, bool by_its_top) const {
    if (!drop_.empty() && joins_drop(one_way)) return true;
    // A body that is under a long slope must not catch on the joints in it.
    return by_its_top && one_way.a.y != one_way.b.y && slope_goes_on(one_way);
}

bool NearbySurfaces::slope_goes_on(const Surface& surface) const {
    const auto ends = [](const Surface& of) {
        return of.a.y < of.b.y ? std::pair{of.a, of.b} : std::pair{of.b, of.a};
    };
    const Vec2 foot = ends(surface).first;
    const Vec2 top = ends(surface).second;
    const Box joint = Box{top, top}.grown(contact_tolerance(surface));
    bool goes_on = false;
    NearbySurfaces{world_, list_.mask_, rewind_}.for_each(joint, [&](const Surface& other) {
        const auto [low, high] = ends(other);
        goes_on = goes_on || (other.one_way && joint.contains(low) && high.y > joint.max.y &&
                              (high.x - low.x) * (top.x - foot.x) > 0);
    });
    return goes_on;
}

}  // namespace hangtime
