// On the ground the body follows the outline tread by tread, rather than moving and then snapping
// down. So it holds the ground at any speed, and a crest cannot launch it.
#include "world/body_mover.hpp"

namespace hangtime {
namespace {

Vec2 normal_of(const Tread& tread) {
    return tread.gradient == 0 ? Vec2{0, 1} : normalized({-tread.gradient, 1});
}

struct Stride {
    double run;       ///< Tiles across.
    double gradient;  ///< Rise per tile of that.
    double cost;      ///< How much of the walk each tile across uses up.
};

/// With no way on, the body goes straight: off the ledge, or against the steep face.
Stride next_stride(const Support* way_on, double left, int direction, bool along_slope) {
    if (way_on == nullptr) return {left, 0, 1};
    const double gradient = way_on->gradient * direction;
    const double cost = along_slope ? std::sqrt(1 + gradient * gradient) : 1;
    return {std::min(left / cost, way_on->length), gradient, cost};
}

}  // namespace

void BodyMover::walk(double distance, bool solid_only) {
    const int direction = sign_of(distance);

    double left = std::abs(distance);
    std::optional<Collision> obstacle;
    bool head_met = false;
    for (int pass = 0; pass < 4096 && left > 0; ++pass) {
        const Reach reach{obstacle ? rules_.step_height : 0, rules_.step_height, solid_only};
        const std::optional<Support> support = around_.support(hull(), direction, reach);
        const bool passable = support && (is_floor(*support) || is_step(*support));
        const double height_before = body_.position.y;
        const bool stepped_on = passable && climb_onto(*support);
        if (!stepped_on && obstacle) break;

        const auto [run, gradient, cost] =
            next_stride(passable ? &*support : nullptr, left, direction, rules_.speed_along_slope);
        const Vec2 motion{run * direction, run * gradient};

        const std::optional<Collision> collision = cast_on_foot(motion, solid_only);
        const double fraction = collision ? collision->fraction : 1;
        head_met = collision && collision->normal.y < 0;
        const bool stalled = collision && run * fraction <= touch_of(collision->surface);
        if (stalled) body_.position.y = height_before;
        if (stalled && obstacle) {
            // The same place again, so what blocks is no step and no slope.
            if (std::abs(collision->normal.x) > std::abs(obstacle->normal.x)) obstacle = collision;
            break;
        }
        body_.position += motion * fraction;
        left = !collision && run == left / cost ? 0 : left - run * fraction * cost;
        obstacle = collision;
    }
    if (obstacle && left > 0) end_walk(*obstacle, left * direction, head_met, solid_only);
}

/// A steep one-way does not block: it can be walked through from behind, and would then be a trap.
std::optional<Collision> BodyMover::cast_on_foot(Vec2 motion, bool solid_only) {
    return around_.cast(hull(), motion, [&](const Surface& surface, const Impact& impact) {
        return !surface.one_way || (!solid_only && is_floor(impact.normal));
    });
}

void BodyMover::end_walk(const Collision& obstacle, double left, bool head_met, bool solid_only) {
    const int direction = sign_of(left);
    // A one-way ramp with no head room would be a trap, so the floor under it is taken instead.
    if (!solid_only && (head_met || obstacle.normal.y < 0) &&
        around_.support(hull(), direction, {.solid_only = true})) {
        return walk(left, true);
    }
    body_.velocity.y = 0;
    // A ceiling that stops a climb acts as a wall.
    const bool faces_walk = obstacle.normal.x * direction < 0;
    meet_wall(obstacle.surface, faces_walk ? obstacle.normal : Vec2{-1.0 * direction, 0});
}

/// Puts the feet at the support's height, if there is head room.
bool BodyMover::climb_onto(const Support& support) {
    const Vec2 lift{0, support.height};
    if (lift.y > touch_of(support.surface) && around_.cast(hull(), lift)) return false;
    const bool level = support.gradient == 0;
    body_.position.y = level ? support.surface.bounds().max.y : body_.position.y + lift.y;
    return true;
}

/// Settles whether the body is grounded, and if so rests it exactly on the ground.
void BodyMover::stand(Reach reach) {
    const std::optional<Support> support = around_.support(hull(), 0, reach);
    body_.grounded = support && (is_floor(*support) || is_wedged(*support) || is_step(*support)) &&
                     climb_onto(*support);
    moving_ground_.clear();
    if (!body_.grounded) return;

    const Surface& surface = support->surface;
    body_.ground = contact(surface, normal_of(*support));
    body_.velocity.y = 0;
    body_.carried = {surface.material.conveyor, 0};
    if (!surface.motion.moving()) return;
    body_.carried += surface.motion.velocity_at(body_.ground.point);
    moving_ground_.push(surface);
}

/// Whether a steep support is only the bevel of a step: floor above it, floor or a crevice below,
/// and no more than the step height between them.
bool BodyMover::is_step(const Support& support) {
    if (rules_.step_height <= 0) return false;
    const Hull on = hull().moved({0, support.height});
    const double limit = rules_.step_height + 2 * touch_of(support.surface);
    const int uphill = sign_of(support.gradient);
    const std::optional<double> top = end_of_bevel(on, uphill, false, limit);
    const std::optional<double> foot = top ? end_of_bevel(on, -uphill, true, limit) : std::nullopt;
    return foot && std::abs(*top - *foot) <= limit;
}

/// The height at which a run of steep treads ends, if that is within `limit` of the feet.
std::optional<double> BodyMover::end_of_bevel(Hull at, int direction, bool downhill, double limit) {
    const double start = at.feet.y;
    for (int pass = 0; pass < 16 && std::abs(at.feet.y - start) <= limit; ++pass) {
        const std::optional<Support> next = around_.support(at, direction, {limit, limit});
        if (!next) break;
        if (is_floor(*next)) return at.feet.y + next->height;
        const bool descends = next->gradient * direction < 0;
        if (descends != downhill) return downhill ? std::optional{at.feet.y} : std::nullopt;

        at = at.moved({0, next->height});
        const double run = std::min(next->length, 2 * limit / std::abs(next->gradient)) * direction;
        const Vec2 motion{run, run * next->gradient};
        // Going up, it stops at whatever juts out of the face, as the top of that may be the floor.
        const std::optional<Collision> collision = around_.cast(
            at, motion,
            [&](const Surface& surface, const Impact&) { return descends || !surface.one_way; });
        at = at.moved(motion * (collision ? collision->fraction : 1));
        if (collision && descends) return at.feet.y;
    }
    return std::nullopt;
}

/// Whether something on the other side stops the body from sliding down a steep support.
bool BodyMover::is_wedged(const Support& support) {
    const Vec2 normal = normal_of(support);
    const Vec2 downhill{normal.y * sign_of(normal.x), -std::abs(normal.x)};
    const double distance = 16 * touch_of(support.surface) / normal.y;
    const auto holds = [&](const Surface& other, const Impact& impact) {
        const double gap = -dot(downhill, impact.normal) * distance * impact.fraction;
        return gap <= touch_of(support.surface) + touch_of(other) &&
               (is_floor(impact.normal) || impact.normal.x * normal.x < 0);
    };
    return around_.cast(hull().moved({0, support.height}), downhill * distance, holds).has_value();
}

}  // namespace hangtime
