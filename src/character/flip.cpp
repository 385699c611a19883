// Gravity flipped for one character: its tick in the mirror, turning over, and the zones that do
// so.
#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/character/flip.hpp>

#include "base/inlining.hpp"
#include "character/inside.hpp"
#include "motion/limits.hpp"

namespace hangtime {
namespace {

/// Turns a character into its mirror image, but for `previous_position`. The state of a game's own
/// moves is always in the axes that they see.
void mirror(Character& hero) {
    hero.body = mirrored(hero.body);
    for (Vec2* pair : {&hero.push, &hero.dash.direction, &hero.momentum.lift})
        *pair = mirrored(*pair);
    hero.strike.aim_y = static_cast<std::int8_t>(-hero.strike.aim_y);
    hero.swim = {0 - hero.swim.top, 0 - hero.swim.bottom, hero.swim.leaping};
    // The mirror image of a rope hangs from its other end.
    Rope& rope = hero.rope.line;
    rope.anchor = mirrored(rope.anchor - Vec2{0, rope.length});
}

/// The speed, against its old gravity, that a body has once that has turned over. Rising and
/// falling have different gravities, so the speed is lowered wherever keeping it would gain height.
double speed_after_flip(double rise, const Rules& rules) {
    const Gravity& gravity = rules.jump().gravity;
    const double ratio =
        rise < 0 ? gravity.rising / gravity.falling : gravity.falling / gravity.rising;
    return rise * rules.tuning().flip.speed_kept * std::sqrt(std::min(ratio, 1.0));
}

}  // namespace

HANGTIME_NOINLINE void detail::settle_flipped(Character& hero, const Rules& rules,
                                              const World& world) {
    mirror(hero);
    settle(hero, rules, MirroredWorld{world});
    mirror(hero);
    hero.previous_position = hero.body.position;
}

HANGTIME_NOINLINE Events detail::step_flipped(Character& hero, const Rules& rules,
                                              const Input& input, const World& world) {
    if (!hero.settled) settle_flipped(hero, rules, world);
    const Vec2 start = hero.body.position;
    const double height = hero.body.size.y;
    mirror(hero);
    Events events = step(hero, rules, input, MirroredWorld{world});
    mirror(hero);
    // A crouch moves the bottom of a flipped box at once, and is no part of the tick's path.
    hero.previous_position = start + Vec2{0, height - hero.body.size.y};
    for (EventRecord& event : events) event.position = mirrored(event.position);
    return events;
}

Character upright(const Character& hero) {
    Character image = hero;
    if (!hero.body.flipped) return image;
    mirror(image);
    image.previous_position = mirrored(hero.previous_position + Vec2{0, hero.body.size.y});
    return image;
}

EventRecord flip_gravity(Character& hero, const Rules& rules) {
    Body& body = hero.body;
    const Moves goes_on = hero.control & Moves{Move::dash, Move::knockback};
    const double rise = speed_after_flip(body.total_velocity().y * body.up(), rules);
    hero.launch({body.velocity.x, rise == 0 ? 0 : rise * body.up()});
    hero.active = hero.active | goes_on;
    hero.control = goes_on;
    hero.touching.ceiling = body.dropping = hero.swim.leaping = false;
    hero.momentum.lift_ticks = 0;
    body.flipped = !body.flipped;
    if (rules.tuning().flip.refills) hero.refill();
    return {Event::flip, 0, hero.tick, body.feet(), 0, body.flipped ? 1U : 0U};
}

FlipZones::FlipZones(std::vector<Shape> shapes) : shapes_{std::move(shapes)} {
    std::vector<Box> bounds;
    bounds.reserve(shapes_.size());
    for (const Shape& shape : shapes_) bounds.push_back(shape.bounds());
    index_ = BoxIndex{bounds};
}

bool FlipZones::contains(Vec2 point) const {
    bool inside = false;
    index_.each({point, point},
                [&](std::uint32_t zone) { inside = inside || shapes_[zone].contains(point); });
    return inside;
}

/// Tiles that the body's middle has fallen past an edge, or -1 if none is within `limit` behind it.
double FlipZones::depth_past_edge(const Body& body, double limit) const {
    const Vec2 middle = body.bounds().center();
    const auto is_before_edge = [&](double back) {
        return contains(middle + Vec2{0, back * body.up()}) == body.flipped;
    };
    if (!is_before_edge(limit)) return -1;
    constexpr int bisections = 40;
    double depth = 0;
    for (int pass = 0; pass < bisections; ++pass) {
        limit /= 2;
        if (!is_before_edge(depth + limit)) depth += limit;
    }
    return depth;
}

std::optional<EventRecord> FlipZones::update(Character& hero, const Rules& rules) const {
    Body& body = hero.body;
    if (contains(body.bounds().center()) == body.flipped) return std::nullopt;
    const double fall = -body.velocity.y * body.up();
    if (fall <= 0 || hero.control.any()) return flip_gravity(hero, rules);

    const double least_bob = rules.tuning().flip.least_bob;
    const double fallen = std::abs(body.position.y - hero.previous_position.y);
    const double depth = depth_past_edge(body, fallen + least_bob);
    if (depth < 0) return flip_gravity(hero, rules);

    // The tick took it past the edge under the old gravity. Left alone, that would add to its
    // energy at every crossing, and by more at a lower tick rate.
    const Gravity& gravity = rules.jump().gravity;
    const double gained = fall < gravity.max_fall_speed ? 2 * gravity.falling * depth : 0;
    const double at_edge = speed_after_flip(-std::sqrt(std::max(fall * fall - gained, 0.0)), rules);
    const double bob = at_edge * at_edge / (2 * gravity.rising);
    if (std::max(bob, depth) < least_bob) return std::nullopt;
    const EventRecord event = flip_gravity(hero, rules);
    body.velocity.y = bob > depth ? std::sqrt(2 * gravity.rising * (bob - depth)) * body.up() : 0;
    return event;
}

void describe(ParamTable& table, FlipParams& flip) {
    table.add("speed_kept", flip.speed_kept,
              {Unit::factor,
               legal::share,
               {0, 1},
               "Share of its vertical speed that a flip keeps. At 1 a fall becomes a rise of the "
               "same height."});
    table.add("refills", flip.refills, "A flip gives back air jumps, dashes and stamina.");
    table.add("least_bob", flip.least_bob,
              {Unit::tiles,
               {0.05, 10},
               {0.05, 1},
               "A slow fall goes at least this far past a zone's edge before it turns back."});
}

}  // namespace hangtime
