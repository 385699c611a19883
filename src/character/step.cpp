#include <algorithm>
#include <utility>

#include <hangtime/character/step.hpp>

#include "base/inlining.hpp"
#include "character/advance.hpp"
#include "character/inside.hpp"
#include "character/jumping.hpp"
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

    const bool by_ground = hero.body.grounded || hero.coyote.open(rules.coyote_ticks());
    tick.footing = by_ground;
    const bool let_go = tick.input.released.has(Button::jump) || !tick.input.held.has(Button::jump);
    if (hero.jump.phase == Jump::Phase::held && let_go) release_jump(hero, rules.jump());
    Inside::schedule(rules).run(Phase::sense, tick);

    // Footing that a game's own move gave is a grip too.
    if (tick.footing && !by_ground) hero.grip = {{0}, hero.grip.move, true, hero.grip.gap};
    if (hero.grip.footing && hero.grip.coyote.open(rules.coyote_ticks())) tick.footing = true;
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
        hero.grip = {.gap = hero.control.any() ? hero.grip.gap : 0};
    }
    hero.coyote.update(hero.body.grounded);
    hero.grip.coyote.update(false);
    if (hero.least_rise > 0) follow_rise(tick);
    Inside::schedule(tick.rules).run(Phase::react, tick);
}

/// A frozen character does nothing itself, but the world goes on around it.
HANGTIME_APART void stay_frozen(Tick& tick) {
    const Vec2 velocity = tick.hero.body.velocity;
    const MoveResult moved =
        move_body(tick.hero.body, std::span<const Vec2>{}, tick.rules.mover(), tick.world);
    if (moved.landed) tick.emit(Event::land, -velocity.y, tick.hero.body.ground.id);
}

/// Puts the state of each of the game's moves that a teleport ended back to `State{}`.
void reset_interrupted(Character& hero, const Rules& rules) {
    const Moves interrupted = std::exchange(hero.interrupted, {});
    for (const auto& move : Inside::moves(rules.tuning().moves)) {
        if (interrupted.has(move->id))
            std::fill_n(hero.custom_state.begin() + static_cast<std::ptrdiff_t>(move->state_offset),
                        move->state_size(), std::uint8_t{0});
    }
}

/// Starts a crouch if that makes room for a body which would otherwise be moved far, or be stuck.
bool crouch_to_fit(Character& hero, const Body& standing, const Rules& rules, const World& world) {
    const bool displaced =
        standing.stuck || length(standing.position - hero.body.position) > standing.size.x;
    if (!displaced || !(rules.enabled() - hero.locked).has(Move::crouch)) return false;
    Body low = hero.body;
    low.size.y *= rules.tuning().crouch.height_multiplier;
    if (overlaps(world, low.bounds(), {low.mask, false, rules.tick_seconds()})) return false;
    settle(low, rules.mover(), world);
    hero.body = low;
    hero.active.set(Move::crouch);
    return true;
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
        const bool from_ground = hero.body.grounded;
        sense(tick);
        Inside::schedule(rules).run(Phase::choose, tick);
        steer(tick);
        if (tick.launched) clear_slope(tick, from_ground);
        advance_body(tick);
        react(tick);
        hero.presses.advance();
    }

    if (hero.body.crushed && !trapped_before) tick.emit(Event::crush);
    if (hero.body.stuck && !trapped_before) tick.emit(Event::stuck);
    return events;
}

HANGTIME_APART void settle(Character& hero, const Rules& rules, const World& world) {
    reset_interrupted(hero, rules);
    hero.body.size = body_size(rules);
    Body standing = hero.body;
    settle(standing, rules.mover(), world);
    if (!crouch_to_fit(hero, standing, rules, world)) hero.body = standing;
    hero.body.stuck = false;  // for the next tick to find, and report
    hero.previous_position = hero.body.position;
    hero.coyote.update(hero.body.grounded);
    hero.settled = true;
}

}  // namespace hangtime
