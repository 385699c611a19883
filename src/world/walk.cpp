// On the ground the body follows the outline tread by tread, rather than moving and then snapping
// down. So it holds the ground at any speed, and a crest cannot launch it.
#include "world/body_mover.hpp"

namespace hangtime {
namespace {

Vec2 normal_of(const Tread& tread) {
    return tread.gradient == 0 ? Vec2{0, 1} : normalized({-tread.gradient, 1});
}

/// The highest step, in tiles, allowing for the surface's own error.
double step_limit(const MoverRules& rules, const Surface& surface) {
    return rules.step_height + 2 * touch_of(surface);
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
        const std::optional<Support> support = way_on(direction, reach);
        const double height_before = body_.position.y;
        const bool stepped_on = support && climb_onto(*support);
        if (!stepped_on && obstacle) break;

        const auto [run, gradient, cost] =
            next_stride(support ? &*support : nullptr, left, direction, rules_.speed_along_slope);
        const Vec2 motion{run * direction, run * gradient};

        const bool wedged = !support && rests_on_steep_solid();
        const std::optional<Collision> collision = cast_on_foot(motion, solid_only, wedged);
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

/// The floor or step that a walk goes on along, if there is one.
std::optional<Support> BodyMover::way_on(int direction, Reach reach) {
    const std::optional<Support> support = around_.support(hull(), direction, reach);
    if (!support || is_floor(*support) || is_step(*support)) return support;
    if (!support->surface.one_way) return std::nullopt;
    // It is walked through, so it must not hide ground that rises behind it.
    reach.steepest_one_way = rules_.max_gradient;
    const std::optional<Support> behind = way_on(direction, reach);
    return behind && behind->gradient * direction > 0 ? behind : std::nullopt;
}

/// A steep one-way does not block: it can be walked through from behind, and would then be a trap.
/// One that wedges the body on a steep solid does, as beyond it there is no climbing back.
std::optional<Collision> BodyMover::cast_on_foot(Vec2 motion, bool solid_only, bool wedged) {
    return around_.cast(hull(), motion, [&](const Surface& surface, const Impact& impact) {
        return !surface.one_way || (!solid_only && (wedged || is_floor(impact.normal)));
    });
}

bool BodyMover::rests_on_steep_solid() {
    if (is_floor(body_.ground.normal)) return false;
    const std::optional<Support> solid = around_.support(hull(), 0, {.solid_only = true});
    return solid && !is_floor(*solid);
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
    const int uphill = sign_of(support.gradient);
    const std::optional<double> top = end_of_bevel(on, uphill, false, support.surface);
    const std::optional<double> foot =
        top ? end_of_bevel(on, -uphill, true, support.surface) : std::nullopt;
    return foot && std::abs(*top - *foot) <= step_limit(rules_, support.surface);
}

/// The height at which a run of steep treads ends, if that is within a step of the feet. A walk
/// goes through a steep one-way, so that cannot end a solid bevel.
std::optional<double> BodyMover::end_of_bevel(Hull at, int direction, bool downhill,
                                              const Surface& bevel) {
    const double limit = step_limit(rules_, bevel);
    Reach reach{limit, limit};
    if (!bevel.one_way) reach.steepest_one_way = rules_.max_gradient;
    const double start = at.feet.y;
    for (int pass = 0; pass < 16 && std::abs(at.feet.y - start) <= limit; ++pass) {
        const std::optional<Support> next = around_.support(at, direction, reach);
        if (!next) break;
        if (is_floor(*next)) return at.feet.y + next->height;
        const bool descends = next->gradient * direction < 0;
        if (descends != downhill) return downhill ? std::optional{at.feet.y} : std::nullopt;

        at = at.moved({0, next->height});
        const double run = std::min(next->length, 2 * limit / std::abs(next->gradient)) * direction;
        const Vec2 motion{run, run * next->gradient};
        // Going up, it stops at whatever juts out of the face, as the top of that may be the floor.
        const std::optional<Collision> collision =
            around_.cast(at, motion, [&](const Surface& surface, const Impact& impact) {
                return !surface.one_way || (descends && (bevel.one_way || is_floor(impact.normal)));
            });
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
