#include <hangtime/character/step.hpp>

#include "base/inlining.hpp"
#include "character/advance.hpp"
#include "character/inside.hpp"
#include "character/move_schedule.hpp"

namespace hangtime {
namespace {

using detail::Inside;
using detail::Phase;

Vec2 body_size(const Rules& rules) {
    return {rules.tuning().body.width, rules.tuning().body.height};
}

void sense(Tick& tick) {
    Character& hero = tick.hero;
    const Rules& rules = tick.rules;
    // The tuning may have changed since the last tick.
    hero.body.size = body_size(rules);
    hero.active = hero.active & rules.enabled();
    hero.control = hero.control & rules.enabled();

    tick.footing = hero.body.grounded || hero.coyote.open(rules.coyote_ticks());
    const bool let_go = tick.input.released.has(Button::jump) || !tick.input.held.has(Button::jump);
    if (hero.jump.phase == Jump::Phase::held && let_go)
        hero.body.velocity.y = hero.jump.release(rules.jump(), hero.body.velocity.y);
    Inside::schedule(rules).run(Phase::sense, tick);
}

void steer(Tick& tick) {
    Character& hero = tick.hero;
    Steering& steering = tick.steering;
    steering.direction = tick.input.x();
    if (hero.body.ground.material.grip != Material{}.grip && hero.body.grounded) {
        const MaterialParams& feet = tick.rules.tuning().material;
        steering.control = combine(feet.grip_combine, feet.grip, hero.body.ground.material.grip);
    }

    if (!Inside::plain_jump(tick.rules)) steering.gravity = hero.jump.gravity(tick.rules.jump());
    Inside::schedule(tick.rules).run(Phase::steer, tick);
    if (steering.direction * hero.facing < 0) hero.facing = static_cast<std::int8_t>(-hero.facing);
}

void react(Tick& tick) {
    Character& hero = tick.hero;
    if (hero.jump.sustain > 0)
        hero.jump.advance(tick.moved.ceiling ? hero.jump.sustain : tick.rules.tick_seconds());
    if (hero.body.grounded || tick.moved.landed) {
        hero.coyote.update(true);
        hero.jump = {};
        hero.air_jumps_used = 0;
    }
    hero.coyote.update(hero.body.grounded);
    Inside::schedule(tick.rules).run(Phase::react, tick);
}

/// A frozen character does nothing itself, but the world goes on around it.
HANGTIME_APART void stay_frozen(Tick& tick) {
    const Vec2 velocity = tick.hero.body.velocity;
    const MoveResult moved =
        move_body(tick.hero.body, std::span<const Vec2>{}, tick.rules.mover(), tick.world);
    if (moved.landed) tick.emit(Event::land, -velocity.y, tick.hero.body.ground.id);
}

}  // namespace

HANGTIME_HOT Events step(Character& hero, const Rules& rules, const Input& input,
                         const World& world) {
    Events events;
    if (!hero.settled) settle(hero, rules, world);
    Tick tick{hero, rules, input, world, events};
    const bool trapped_before = hero.body.crushed || hero.body.stuck;
    ++hero.tick;
    hero.previous_position = {hero.body.position.x, hero.body.position.y};
    hero.presses.record(input.pressed);

    if (count_down(hero.frozen_ticks)) {
        stay_frozen(tick);
    } else {
        sense(tick);
        Inside::schedule(rules).run(Phase::choose, tick);
        steer(tick);
        advance_body(tick);
        react(tick);
        hero.presses.advance();
    }

    if (hero.body.crushed && !trapped_before) tick.emit(Event::crush);
    if (hero.body.stuck && !trapped_before) tick.emit(Event::stuck);
    return events;
}

HANGTIME_APART void settle(Character& hero, const Rules& rules, const World& world) {
    hero.body.size = body_size(rules);
    settle(hero.body, rules.mover(), world);
    hero.body.stuck = false;  // for the next tick to find, and report
    hero.previous_position = hero.body.position;
    hero.coyote.update(hero.body.grounded);
    hero.settled = true;
}

}  // namespace hangtime
