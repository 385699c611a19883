// Forgiving a corner that the body has only just clipped. Several surfaces meet at a corner, so
// nothing here depends on which of them the sweep happened to report.
#include "world/body_mover.hpp"

namespace hangtime {
namespace {

/// Tiles that must be clear beyond a nudge for it to be worth making.
constexpr double glance = 1.0 / 16;

}  // namespace

/// Returns whether the body was shifted. `motion` loses the part that would undo the shift.
bool BodyMover::nudge(Vec2& motion, Vec2 normal) {
    const double direction = sign_of(motion.x);
    if (is_floor(-normal)) {
        if (motion.y <= 0) return false;
        // Never against the way that the body is going.
        const auto shift_to = [&](double side) {
            return direction == -side ? std::nullopt
                                      : clearance({0, glance}, {side, 0}, rules_.corner_nudge);
        };
        const std::optional<double> left = shift_to(-1);
        const std::optional<double> right = shift_to(1);
        if (left && right ? std::abs(*left - *right) < exact_touch : !left && !right) return false;
        body_.position.x += !left || (right && *right < *left) ? *right : -*left;
        return true;
    }
    if (direction * normal.x >= 0) return false;
    if (lift_onto_ledge(motion.x)) {
        if (motion.y > 0) return true;
        result_.landed = body_.grounded = true;
        result_.fall_left = -motion.y;
        walk(std::exchange(motion, {}).x);
        return true;
    }
    const std::optional<double> duck =
        clearance({direction * glance, 0}, {0, -1}, rules_.duck_nudge);
    if (!duck) return false;
    body_.position.y -= *duck;
    motion.y = std::min(motion.y, 0.0);
    return true;
}

bool BodyMover::lift_onto_ledge(double run) {
    if (rules_.ledge_nudge <= 0) return false;
    const Reach reach{.up = rules_.ledge_nudge, .solid_only = true};
    std::optional<Support> ledge = around_.support(hull(), sign_of(run), reach);
    double needed = std::min(std::abs(run), Surroundings::margin);
    if (ledge && !is_floor(*ledge)) {
        // The top of a leaning face is further on. Short of it, a lift would only make a body
        // hover.
        needed = std::min(std::abs(run), body_.size.x);
        ledge = around_.support(hull().moved({std::copysign(needed, run), 0}), 0, reach);
    }
    if (!ledge || !is_floor(*ledge)) return false;
    const Vec2 lift{0, ledge->height};
    if (around_.cast(hull(), lift)) return false;

    // A trial walk shows whether there is room, and that this is the top rather than a joint.
    const Body before = body_;
    body_.position += lift;
    body_.wall = 0;
    walk(std::copysign(needed, run));
    const double climbed = body_.position.y - (before.position.y + lift.y);
    const bool room =
        body_.wall == 0 && climbed <= needed * rules_.max_gradient + touch_of(ledge->surface);
    body_ = before;
    if (!room) return false;
    body_.position += lift;
    result_.lifted += lift.y;
    return true;
}

/// How far along `side` the body must shift to be able to go `onward`, if that is within `limit`.
std::optional<double> BodyMover::clearance(Vec2 onward, Vec2 side, double limit) {
    if (limit <= 0) return std::nullopt;
    const Box box = Box::standing_at({}, body_.size);
    const double trailing = std::min(dot(box.min, side), dot(box.max, side));
    double shift = 0;
    for (int pass = 0; pass < 8; ++pass) {
        const Hull shifted = hull().moved(side * shift);
        const double before = shift;
        bool too_far = false;
        around_.for_each(shifted.bounds().swept(onward), [&](const Surface& surface) {
            if (surface.one_way || !sweep(shifted, onward, surface)) return;
            const double needed = std::max(dot(surface.a - body_.position, side),
                                           dot(surface.b - body_.position, side)) -
                                  trailing;
            too_far = too_far || needed > limit + touch_of(surface);
            shift = std::max(shift, needed);
        });
        if (too_far) break;
        if (shift != before) continue;
        if (shift == 0 || around_.cast(hull(), side * shift)) break;
        return shift;
    }
    return std::nullopt;
}

}  // namespace hangtime
