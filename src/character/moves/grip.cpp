#include "character/moves/grip.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/character/step.hpp>

namespace hangtime::moves {
namespace {

/// Tiles by which the hands reach past the body.
constexpr double hands = 0.125;

/// Tiles by which the wall ahead moves away in a tick, looking from `lower` tiles further down.
double trail(const Tick& tick, double lower) {
    const double farthest = std::max(2.0, hands + tick.hero.grip.gap);
    const double facing = tick.hero.facing;
    const std::optional<Hit> wall = box_cast(tick.world, tick.hero.body.bounds().moved({0, -lower}),
                                             {facing * farthest, 0}, tick.solids());
    return wall ? std::max(wall->velocity.x * facing, 0.0) * tick.rules.tick_seconds() : 0;
}

}  // namespace

double grip_reach(const Tick& tick) {
    return hands + std::max(trail(tick, 0), tick.active() ? tick.hero.grip.gap : 0);
}

void hold_on(Tick& tick, Vec2 surface_velocity, Vec2 own, Vec2 after) {
    Character& hero = tick.hero;
    const double seconds = tick.rules.tick_seconds();
    const double retreat = std::max(surface_velocity.x * hero.facing, 0.0) * seconds;
    // A gap that the lean would leave out of reach is closed at once.
    const double lag = hero.grip.gap - retreat;
    if (lag > hands) own.x += lag / seconds;
    hero.grip.gap = std::max(hero.grip.gap - own.x * seconds, retreat);
    hero.body.carried = {};
    tick.steering.direction = hero.facing;
    tick.hold_velocity(surface_velocity + Vec2{hero.facing * own.x, own.y}, after);
}

bool mantle(Tick& tick, double rise_speed) {
    constexpr double speed = 4;
    constexpr double margin = 0.05;
    const Body& body = tick.hero.body;
    const double seconds = tick.rules.tick_seconds();
    const double facing = tick.hero.facing;

    // The last tick of the rise may have taken the feet some way above the top.
    const double depth = rise_speed * seconds + 2 * margin;
    const double onward = margin + std::max(trail(tick, depth), tick.hero.grip.gap);
    const Box ahead = body.bounds().moved({facing * onward, margin});
    const std::optional<Hit> top = box_cast(tick.world, ahead, {0, -depth}, tick.solids());
    if (!top) return false;
    const double gap = top->fraction * depth - margin;
    // On a slope the box rests on a corner, with its middle some way above the ground.
    const Vec2 normal = top->contact.normal;
    if (std::abs(normal.x) > normal.y * tick.rules.mover().max_gradient) return false;
    const double under =
        gap + 2 * margin + (body.size.x / 2 + onward) * std::abs(normal.x) / normal.y;
    if (ray_cast(tick.world, body.position + Vec2{0, margin}, {0, -under}, tick.solids()))
        return false;

    // On the ground, a moving top already carries it.
    const Vec2 onto = body.grounded ? Vec2{} : top->velocity + Vec2{0, -gap / seconds};
    tick.hold_velocity(onto + Vec2{facing * speed, 0}, {});
    tick.steering.direction = facing;
    return true;
}

}  // namespace hangtime::moves
