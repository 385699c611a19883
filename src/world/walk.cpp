// On the ground the body follows the outline tread by tread, rather than moving and then snapping
// down. So it holds the ground at any speed, and a crest cannot launch it.
#include "world/body_mover.hpp"

namespace hangtime {
namespace {

Vec2 normal_of(const Tread& tread) {
    return tread.gradient == 0 ? Vec2{0, 1} : normalized({-tread.gradient, 1});
}

}  // namespace

void BodyMover::walk(double distance) {
    const int direction = sign_of(distance);
    double left = std::abs(distance);
    std::optional<Collision> obstacle;
    for (int pass = 0; pass < 4096 && left > 0; ++pass) {
        const Reach reach{obstacle ? rules_.step_height : 0, rules_.step_height};
        const std::optional<Support> support = around_.support(hull(), direction, reach);
        const bool passable = support && (is_floor(*support) || is_step(*support));
        if (!passable && obstacle) break;

        const double height_before = body_.position.y;
        if (passable && !climb_onto(*support) && obstacle) break;
        // With no way on, the body goes straight: off the ledge, or against the steep face.
        const double gradient = passable ? support->gradient * direction : 0;
        const double cost = rules_.speed_along_slope ? std::sqrt(1 + gradient * gradient) : 1;
        const double run = passable ? std::min(left / cost, support->length) : left;
        const Vec2 motion{run * direction, run * gradient};

        const std::optional<Collision> collision = around_.cast(hull(), motion);
        const double fraction = collision ? collision->fraction : 1;
        if (collision && obstacle && run * fraction <= touch_of(collision->surface)) {
            // The same place again, so what blocks is no step and no slope.
            body_.position.y = height_before;
            if (std::abs(collision->normal.x) > std::abs(obstacle->normal.x)) obstacle = collision;
            break;
        }
        body_.position += motion * fraction;
        left = !collision && run == left / cost ? 0 : left - run * fraction * cost;
        obstacle = collision;
    }
    if (!obstacle || left <= 0) return;
    body_.velocity.y = 0;
    // A ceiling that stops a climb acts as a wall.
    const bool faces_walk = obstacle->normal.x * direction < 0;
    meet_wall(obstacle->surface, faces_walk ? obstacle->normal : Vec2{-1.0 * direction, 0});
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
    moving_ground_.reset();
    if (!body_.grounded) return;

    const Surface& surface = support->surface;
    body_.ground = contact(surface, normal_of(*support));
    body_.velocity.y = 0;
    body_.carried = {surface.material.conveyor, 0};
    if (!surface.motion.moving()) return;
    body_.carried += surface.motion.velocity_at(body_.ground.point);
    moving_ground_ = surface;
}

/// Whether a steep support is only the bevel of a step: floor above, floor below, and no more than
/// the step height between them.
bool BodyMover::is_step(const Support& support) {
    const double limit = rules_.step_height + 2 * touch_of(support.surface);
    if (support.surface.bounds().size().y > 2 * limit) return false;
    const auto floor_beyond = [&](int direction) -> std::optional<double> {
        Hull at = hull().moved({0, support.height});
        for (int pass = 0; pass < 16; ++pass) {
            const std::optional<Support> next = around_.support(at, direction, {limit, limit});
            if (!next) break;
            if (is_floor(*next)) return at.feet.y + next->height;
            const double run = next->length * direction;
            at = at.moved({run, next->height + run * next->gradient});
        }
        return std::nullopt;
    };
    const std::optional<double> left = floor_beyond(-1);
    const std::optional<double> right = floor_beyond(1);
    return left && right && std::abs(*left - *right) <= limit;
}

/// Whether something on the other side stops the body from sliding down a steep support.
bool BodyMover::is_wedged(const Support& support) {
    const Vec2 normal = normal_of(support);
    const Vec2 downhill{normal.y * sign_of(normal.x), -std::abs(normal.x)};
    const double distance = 16 * touch_of(support.surface) / normal.y;
    const auto holds = [&](const Surface&, const Impact& impact) {
        return is_floor(impact.normal) || impact.normal.x * normal.x < 0;
    };
    return around_.cast(hull().moved({0, support.height}), downhill * distance, holds).has_value();
}

}  // namespace hangtime
