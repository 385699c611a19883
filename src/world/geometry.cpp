#include "world/geometry.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace hangtime {
namespace {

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

}  // namespace

std::optional<Impact> sweep(const Hull& hull, Vec2 motion, const Surface& surface) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const Axes axes{hull, surface};
    const double shrink = touch_of(surface) / 4;
    double touch = graze_of(surface);
    if (surface.loose)
        touch = std::max(touch, touch_of(surface) + std::min(-axes.widest_gap(), loose_overlap));

    Impact impact;
    double enter = -infinity;
    double earlier_enter = -infinity;
    double leave = infinity;
    for (const Axis& axis : axes) {
        const auto [direction, near_gap, far_gap] = axis.along(motion);
        const double rate = dot(motion, direction);
        if (far_gap >= -touch) return std::nullopt;
        // Sliding along a slope leaves a rounding error's worth of speed into it.
        const bool parallel = rate <= 1e-12;
        if (!parallel) leave = std::min(leave, (-far_gap - shrink) / rate);
        if (near_gap < -touch) continue;
        if (parallel || near_gap + shrink >= rate) return std::nullopt;
        const double time = (near_gap + shrink) / rate;
        earlier_enter = std::max(earlier_enter, std::min(time, enter));
        // Corner to corner, rounding must not decide: a slope beats a floor, and a floor a wall.
        if (time + 0.0173 * shrink / rate < enter) continue;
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
    const double touch = touch_of(surface);
    if (fraction < 0 || fraction > 1 || distance < -touch || distance > size + touch)
        return std::nullopt;
    return fraction;
}

bool penetrates(const Hull& hull, const Surface& surface) {
    return hull.bounds().overlaps(surface.bounds()) &&
           Axes{hull, surface}.widest_gap() < -touch_of(surface);
}

Vec2 contact_point(const Hull& hull, const Surface& surface, Vec2 normal) {
    // Met on its end, which is the same point for every surface of that corner.
    const double lean = dot(surface.b - surface.a, normal);
    if (normal.x * normal.y == 0 && std::abs(lean) > touch_of(surface))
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

std::optional<Tread> tread_of(const Hull& hull, const Surface& surface, int direction) {
    // Mirrored so that the walk is always to the right.
    const double mirror = direction < 0 ? -1 : 1;
    Vec2 from{(surface.a.x - hull.feet.x) * mirror, surface.a.y - hull.feet.y};
    Vec2 to{(surface.b.x - hull.feet.x) * mirror, surface.b.y - hull.feet.y};
    if (to.x < from.x) std::swap(from, to);

    const double half = hull.size.x / 2;
    const double touch = touch_of(surface);
    const double ahead = direction == 0 ? -touch : touch;
    const double graze = graze_of(surface);
    if (from.x - half > (direction == 0 ? -graze : touch) || to.x + half <= graze)
        return std::nullopt;

    const double top = std::max(from.y, to.y);
    if (from.y == to.y || from.x == to.x) return Tread{top, 0, to.x + half};
    const bool rising = to.y > from.y;
    if (rising && to.x - half <= ahead) return Tread{top, 0, to.x + half};
    if (!rising && from.x + half > touch) return Tread{top, 0, from.x + half};

    const double gradient = (to.y - from.y) / (to.x - from.x);
    const double corner = rising ? half : -half;
    const Vec2 low = rising ? from : to;
    const double height = std::clamp(low.y + gradient * (corner - low.x), low.y, top);
    return Tread{height, gradient * mirror, to.x - corner};
}

}  // namespace hangtime
