// One tick of a character. `act` gives the order: sense, choose, steer, move, react.
#include <array>
#include <cmath>
#include <cstddef>
#include <new>
#include <utility>

#include <hangtime/character/step.hpp>

#include "base/inlining.hpp"
#include "character/advance.hpp"
#include "character/inside.hpp"
#include "character/jumping.hpp"
#include "character/move_schedule.hpp"
#include "character/wall_look.hpp"

namespace hangtime {
namespace {

using detail::Cued;
using detail::Inside;
using detail::Phase;
using detail::SteppedTick;

Vec2 body_size(const Rules& rules) {
    return {rules.tuning().body.width, rules.tuning().body.height};
}

/// What comes before any move: the tuning may have changed, and the jump button been let go.
void begin_acting(Character& hero, const Rules& rules, const Input& input) {
    hero.body.size = body_size(rules);
    hero.active = hero.active & rules.enabled();
    hero.control = hero.control & rules.enabled();
    const bool let_go = !(input.held - input.released).has(Button::jump);
    // One rare branch, as either half alone is often mispredicted. Only `held` is odd.
    static_assert(static_cast<int>(Jump::Phase::held) == 1);
    if ((static_cast<int>(hero.jump.phase) & static_cast<int>(let_go)) != 0) [[unlikely]]
        release_jump(hero, rules.jump());
}

bool on_special_grip(const Body& body) {
    return body.ground.material.grip != Material{}.grip && body.grounded;
}

bool in_shaped_jump(const Character& hero, const Rules& rules) {
    return !Inside::plain_jump(rules) &&
           (hero.jump.phase != Jump::Phase::none || hero.jump.sustain != 0 || hero.jump.scale != 1);
}

void sense(Character& hero, const Rules& rules, Tick& tick, Moves cued) {
    const bool by_ground = hero.body.grounded || hero.coyote.open(rules.coyote_ticks());
    tick.footing = by_ground;
    Inside::schedule(rules).run(Phase::sense, hero, tick, cued);

    // Footing that a move gave by setting `tick.footing` earns coyote time, as a grip does.
    if (tick.footing && !by_ground) hero.grip = {{0}, hero.grip.move, true, hero.grip.gap};
    if (hero.grip.footing && hero.grip.coyote.open(rules.coyote_ticks())) tick.footing = true;
}

void steer(Character& hero, const Rules& rules, Tick& tick, Moves cued) {
    Steering& steering = tick.steering;
    steering.direction = tick.input.x();
    if (on_special_grip(hero.body)) {
        const MaterialParams& feet = rules.tuning().material;
        steering.control = combine(feet.grip_combine, feet.grip, hero.body.ground.material.grip);
    }
    if (!Inside::plain_jump(rules)) steering.gravity = hero.jump.gravity(rules.jump());
    Inside::schedule(rules).run(Phase::steer, hero, tick, cued);
}

/// A `Tick` is large, and on most ticks no move has a turn and nothing edits the steering. So it is
/// made when first needed, and not in an optional, which g++ would clear.
struct TickStorage {
    alignas(SteppedTick) std::array<std::byte, sizeof(SteppedTick)> bytes;
};

/// The first three phases. If the tick is not `due`, they are taken only if a move that is
/// `seeking` a wall may find one. Returns null if they are not taken.
HANGTIME_NOINLINE HANGTIME_FLATTEN Tick* decide(Character& hero, const Rules& rules,
                                                const Input& input, const World& world,
                                                Events& events, TickStorage& storage, bool due,
                                                Moves seeking) {
    const detail::MoveSchedule& schedule = Inside::schedule(rules);
    detail::BoxCaster walls{world,
                            {hero.body.mask, false, rules.tick_seconds()},
                            rules.tuning().wall.reach + detail::wall_touching_gap};
    if (!due && !schedule.may_find_wall(hero, seeking, walls)) return nullptr;

    SteppedTick& tick = *::new (&storage) SteppedTick{hero, rules, input, world, events};
    // A game's own move may change the world, or the body's mask, between two looks.
    if (!schedule.has_custom_moves()) tick.walls = &walls;
    const Cued cued = schedule.cued_to_decide(hero, input);
    const bool from_ground = hero.body.grounded;
    sense(hero, rules, tick, cued.sense);
    schedule.run(Phase::choose, hero, tick, cued.choose);
    steer(hero, rules, tick, cued.steer);
    if (tick.launched) clear_slope(tick, from_ground);
    tick.walls = nullptr;
    return &tick;
}

/// Runs down the jump and coyote time, or renews them on the ground.
void update_footing(Character& hero, const Rules& rules, const MoveResult& moved) {
    if (hero.jump.sustain > 0) [[unlikely]]
        hero.jump.advance(moved.ceiling ? hero.jump.sustain : rules.tick_seconds());
    if (hero.body.grounded || moved.landed) {
        hero.coyote.ticks_away = hero.body.grounded ? 0 : 1;
        hero.jump = {};
        hero.air_jumps_used = 0;
        hero.grip = {.gap = hero.control.any() ? hero.grip.gap : 0};
    } else {
        hero.coyote.update(false);
        hero.grip.coyote.update(false);
    }
    if (hero.least_rise > 0) [[unlikely]]
        follow_rise(hero, rules);
}

HANGTIME_NOINLINE HANGTIME_FLATTEN void react(Tick& tick, const Outcome& outcome) {
    const detail::MoveSchedule& schedule = Inside::schedule(tick.rules);
    tick.moved = outcome.moved;
    tick.speed_lost = outcome.speed_lost;
    schedule.run(Phase::react, tick.hero, tick, schedule.cued_to_react(tick.hero, tick.launched));
}

void act(Character& hero, const Rules& rules, const Input& input, const World& world,
         Events& events) {
    const detail::MoveSchedule& schedule = Inside::schedule(rules);
    begin_acting(hero, rules, input);

    TickStorage storage;
    Tick* tick = nullptr;
    const bool due = schedule.any_to_decide(hero, input) != 0 || on_special_grip(hero.body) ||
                     in_shaped_jump(hero, rules);
    const Moves seeking = schedule.seeking_wall(hero, input);
    if (due || seeking.any()) [[unlikely]]
        tick = decide(hero, rules, input, world, events, storage, due, seeking);
    const Steering& steering =
        tick != nullptr ? tick->steering : Inside::steering(rules, hero.body.grounded);
    const double direction = tick != nullptr ? steering.direction : input.x();
    if (direction * hero.facing < 0) [[unlikely]]
        hero.facing = static_cast<std::int8_t>(-hero.facing);

    FixedList<Outcome, 1> met;
    static constexpr Outcome unhindered;
    if (advance_body(hero, rules, steering, direction, world, events, met)) [[unlikely]]
        update_footing(hero, rules, met[0].moved);
    else
        update_footing(hero, rules, unhindered.moved);

    if (schedule.any_to_react(hero, tick != nullptr && tick->launched) != 0) [[unlikely]] {
        if (tick == nullptr) tick = ::new (&storage) SteppedTick{hero, rules, input, world, events};
        react(*tick, met.empty() ? unhindered : met[0]);
    }
    hero.presses.advance();
}

/// A frozen character does not act, but platforms still carry and push it.
HANGTIME_NOINLINE void stay_frozen(Character& hero, const Rules& rules, const World& world,
                                   Events& events) {
    --hero.frozen_ticks;
    const Vec2 velocity = hero.body.velocity;
    const MoveResult moved = move_body(hero.body, std::span<const Vec2>{}, rules.mover(), world);
    if (moved.landed) emit(events, hero, Event::land, -velocity.y, hero.body.ground.id);
}

/// Tells the game's moves of each respawn, teleport and refill since the last tick.
HANGTIME_NOINLINE void reset_moves(Character& hero, const Rules& rules) {
    const Flags<Reset> resets = std::exchange(hero.resets, {});
    for (const Reset cause : {Reset::respawn, Reset::teleport, Reset::refill}) {
        if (!resets.has(cause)) continue;
        for (const auto& move : Inside::moves(rules.tuning().moves)) move->reset(hero, cause);
    }
    hero.interrupted = {};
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

bool is_trapped(const Body& body) {
    return (static_cast<int>(body.crushed) | static_cast<int>(body.stuck)) != 0;
}

Events step_upright(Character& hero, const Rules& rules, const Input& input, const World& world) {
    HANGTIME_ASSERT(std::abs(input.stick_x) <= Input::stick_steps &&
                    std::abs(input.stick_y) <= Input::stick_steps);
    Events events;
    if (!hero.settled) [[unlikely]]
        settle(hero, rules, world);
    if (hero.resets.any()) [[unlikely]]
        reset_moves(hero, rules);
    const bool trapped_before = is_trapped(hero.body);
    ++hero.tick;
    hero.previous_position = {hero.body.position.x, hero.body.position.y};
    if (input.pressed.any()) [[unlikely]]
        hero.presses.record(input.pressed);

    if (hero.frozen_ticks > 0) [[unlikely]]
        stay_frozen(hero, rules, world, events);
    else
        act(hero, rules, input, world, events);

    if (is_trapped(hero.body) && !trapped_before) [[unlikely]] {
        if (hero.body.crushed) emit(events, hero, Event::crush);
        if (hero.body.stuck) emit(events, hero, Event::stuck);
    }
    return events;
}

}  // namespace

HANGTIME_FLATTEN Events step(Character& hero, const Rules& rules, const Input& input,
                             const World& world) {
    if (hero.body.flipped) [[unlikely]]
        return detail::step_flipped(hero, rules, input, world);
    return step_upright(hero, rules, input, world);
}

HANGTIME_NOINLINE void settle(Character& hero, const Rules& rules, const World& world) {
    if (hero.body.flipped) return detail::settle_flipped(hero, rules, world);
    reset_moves(hero, rules);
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
