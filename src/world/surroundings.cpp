#include "world/surroundings.hpp"

#include <tuple>

namespace hangtime {
namespace {

/// Orders treads of the same height, best first. Walking, that is the one which stays highest;
/// standing, the flattest, and then the one most squarely underfoot.
auto preference(const Hull& hull, const Tread& tread, const Surface& surface, int direction) {
    const Box span = surface.bounds();
    const double lean = direction == 0 ? std::abs(tread.gradient) : -tread.gradient * direction;
    const double off_center = std::max({span.min.x - hull.feet.x, hull.feet.x - span.max.x, 0.0});
    return std::tuple{lean, surface.one_way, direction == 0 ? off_center : -tread.length,
                      surface.id};
}

}  // namespace

std::optional<Collision> Surroundings::cast(const Hull& hull, Vec2 motion) {
    return cast(hull, motion, [](const Surface&, const Impact&) { return true; });
}

std::optional<Support> Surroundings::support(const Hull& hull, int direction, Reach reach) {
    const Box box = hull.bounds();
    const Box area{{box.min.x, box.min.y - reach.down}, {box.max.x, box.min.y + reach.up}};
    std::optional<Support> best;
    for_each(area.joined(box), [&](const Surface& surface) {
        const std::optional<Tread> tread = tread_of(hull, surface, direction);
        if (!tread || (surface.one_way && reach.solid_only)) return;
        if (surface.one_way && std::abs(tread->gradient) > reach.steepest_one_way) return;
        const double touch = touch_of(surface);
        const double error = std::min(touch * (2 + std::abs(tread->gradient)), margin / 2);
        double up = surface.one_way ? 0 : reach.up;
        if (surface.loose) up = std::max(up, loose_overlap);
        if (tread->height > up + error || tread->height < -reach.down - error) return;
        if (surface.loose && tread->height > error && is_underside(surface)) return;
        // An error across a steep face is a far larger one in its height.
        const double tie =
            best ? touch / 4 * std::max({1.0, std::abs(tread->gradient), std::abs(best->gradient)})
                 : 0;
        if (best && tread->height <= best->height + tie) {
            if (tread->height < best->height - tie) return;
            if (preference(hull, *best, best->surface, direction) <=
                preference(hull, *tread, surface, direction)) {
                return;
            }
        }
        if (surface.one_way && lets_pass(surface, tread->gradient == 0)) return;
        best = Support{*tread, surface};
    });
    return best;
}

bool Surroundings::is_underside(const Surface& surface) const {
    const Vec2 middle = surface.motion.after((surface.a + surface.b) / 2, rewind_);
    return world_.solid_at(middle + Vec2{0, margin / 2}, list_.mask_);
}

bool Surroundings::crosses_solid(const Hull& hull) {
    bool found = false;
    for_each(hull.bounds(), [&](const Surface& surface) {
        found = found || (!surface.one_way && !surface.loose && penetrates(hull, surface));
    });
    return found;
}

bool Surroundings::comes_before(const Hull& hull, Vec2 motion, const Collision& one,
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

HANGTIME_APART void Surroundings::rewind_page() {
    for (Surface& surface : list_.page_) {
        surface.a = surface.motion.before(surface.a, rewind_);
        surface.b = surface.motion.before(surface.b, rewind_);
    }
}

/// The world can only say where solids are now. A point was free before a solid moved onto it if a
/// surface passed over it, and it would still be free had it moved along.
HANGTIME_APART bool Surroundings::only_just_covered(Vec2 point) const {
    const auto swept_over = [&](const Surface& surface) {
        if (!surface.motion.moving() || surface.one_way) return false;
        const Vec2 way = surface.motion.before(point, rewind_) - point;
        const Vec2 a = surface.a - point;
        const Vec2 b = surface.b - point;
        const bool crosses =
            cross(way, a) * cross(way, b) <= 0 && cross(a, b) * cross(a - way, b - way) <= 0;
        return crosses && !world_.solid_at(surface.motion.after(point, rewind_), list_.mask_);
    };
    return rewind_ != 0 && std::any_of(list_.page_.begin(), list_.page_.end(), swept_over);
}

bool Surroundings::Drop::is_in(const Surface& surface) const {
    if (!surface.one_way) return false;
    // A run off a peak is above the far slope for a moment.
    const Box peak = Box{stood_on, stood_on}.grown(touch_of(surface));
    const bool from_peak = (peak.contains(surface.a) || peak.contains(surface.b)) &&
                           hull.bounds().grown(-touch_of(surface)).overlaps(surface.bounds());
    return from_peak || penetrates(hull, surface);
}

bool Surroundings::drop_through(const Hull& hull, Vec2 stood_on) {
    const Drop drop{hull, stood_on, rewind_};
    bool within = false;
    for_each(hull.bounds(),
             [&](const Surface& surface) { within = within || drop.is_in(surface); });
    if (within) drop_.push(drop);
    return within;
}

bool Surroundings::joins_drop(const Surface& one_way) const {
    const auto is_end = [&](Vec2 joint) {
        const Box near = Box{joint, joint}.grown(touch_of(one_way));
        return near.contains(one_way.a) || near.contains(one_way.b);
    };
    bool joins = false;
    Surroundings{world_, list_.mask_, drop_[0].rewind}.for_each(
        drop_[0].hull.bounds(), [&](const Surface& other) {
            joins = joins || ((is_end(other.a) || is_end(other.b)) && drop_[0].is_in(other));
        });
    return joins;
}

bool Surroundings::lets_pass(const Surface& one_way, bool by_its_top) const {
    if (!drop_.empty() && joins_drop(one_way)) return true;
    // A body that is under a long slope must not catch on the joints in it.
    return by_its_top && one_way.a.y != one_way.b.y && slope_goes_on(one_way);
}

bool Surroundings::slope_goes_on(const Surface& surface) const {
    const auto ends = [](const Surface& of) {
        return of.a.y < of.b.y ? std::pair{of.a, of.b} : std::pair{of.b, of.a};
    };
    const Vec2 foot = ends(surface).first;
    const Vec2 top = ends(surface).second;
    const Box joint = Box{top, top}.grown(touch_of(surface));
    bool goes_on = false;
    Surroundings{world_, list_.mask_, rewind_}.for_each(joint, [&](const Surface& other) {
        const auto [low, high] = ends(other);
        goes_on = goes_on || (other.one_way && joint.contains(low) && high.y > joint.max.y &&
                              (high.x - low.x) * (top.x - foot.x) > 0);
    });
    return goes_on;
}

}  // namespace hangtime
