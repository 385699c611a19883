#include <algorithm>
#include <cmath>
#include <string>
#include <type_traits>

#include <hangtime/character/character.hpp>

#include "base/state_fields.hpp"
#include "character/inside.hpp"

namespace hangtime {

static_assert(std::is_trivially_copyable_v<Character>);

Vec2 Character::position_at(double alpha) const {
    return lerp(previous_position, body.position, alpha);
}

Coyote Character::last_footing() const {
    return grip.footing && grip.coyote.ticks_away < coyote.ticks_away ? grip.coyote : coyote;
}

CameraTarget Character::camera_target(double alpha, Vec2 origin) const {
    const bool gripping = active.has(Move::ladder) || active.has(Move::climb) ||
                          active.has(Move::ledge_grab) || control.has(Move::rope);
    return {.position = origin + position_at(alpha) + Vec2{0, body.size.y / 2},
            .grounded = body.grounded,
            .holding = gripping || (active.has(Move::swim) && !swim.leaping),
            .up = body.up(),
            .size = body.size};
}

void Character::teleport(Vec2 feet) {
    HANGTIME_ASSERT(std::isfinite(feet.x + feet.y));
    // From a new character, so that whatever is not named here is left behind.
    Character placed{feet};
    placed.body.size = body.size;
    placed.body.mask = body.mask;
    placed.body.flipped = body.flipped;
    placed.tick = tick;
    placed.facing = facing;
    placed.locked = locked;
    placed.presses = presses;
    placed.invulnerable_until = invulnerable_until;
    placed.push = push;
    placed.air_jumps_used = air_jumps_used;
    placed.climb = climb;
    placed.dash = {.cooldown = dash.cooldown, .charges_used = dash.charges_used};
    placed.custom_state = custom_state;
    placed.interrupted = interrupted | active;
    placed.resets = resets | Reset::teleport;
    *this = placed;
}

void Character::respawn(Vec2 feet) {
    Character fresh{feet};
    fresh.body.mask = body.mask;
    fresh.tick = tick;
    fresh.locked = locked;
    fresh.custom_state = custom_state;
    fresh.resets = Reset::respawn;
    *this = fresh;
}

void Character::launch(Vec2 velocity) {
    active = active - control;
    control = {};
    body.velocity = velocity;
    body.carried.y = 0;
    body.grounded = touching.floor = false;
    coyote.spend();
    grip = {};
    jump = {};
    least_rise = 0;
}

void Character::refill() {
    air_jumps_used = 0;
    dash.charges_used = 0;
    climb = {};
    resets.set(Reset::refill);
}

void Character::freeze(Ticks ticks) {
    frozen_ticks = std::max(frozen_ticks, ticks);
}

static void describe(StateTable& table, InputBuffer& presses) {
    table.add("now", presses.now, field::count);
    table.add("unused", presses.unused);
    table.add("pressed_at", presses.pressed_at, field::count);
}

static void describe(StateTable& table, Jump& jump) {
    table.add("phase", jump.phase, field::up_to(Jump::Phase::released));
    table.add("sustain", jump.sustain, field::real);
    table.add("scale", jump.scale, field::real);
}

static void describe(StateTable& table, GripState& grip) {
    table.add("coyote", grip.coyote.ticks_away, field::count);
    table.add("move", grip.move, field::up_to(custom_move(MoveList::capacity - 1)));
    table.add("footing", grip.footing);
    table.add("gap", grip.gap, field::real);
}

static void describe(StateTable& table, Touching& touching) {
    table.add("wall", touching.wall, field::side);
    table.add("ceiling", touching.ceiling);
    table.add("floor", touching.floor);
}

namespace {

/// Bytes of `custom_state` that none of the table's moves has. Another character's moves may.
template <class Bits>
struct SpareBytes {
    Bits bits = 0;

    friend void describe(StateTable& table, SpareBytes& spare) {
        table.add({}, spare.bits, field::any);
    }
};

void describe_custom_state(StateTable& table, Character& character) {
    std::size_t used = 0;
    if (const auto* list = static_cast<const MoveList*>(table.context())) {
        for (const auto& move : detail::Inside::moves(*list)) {
            if (move->state_size() > 0) move->add_state(table, &character.custom_state[used]);
            used += move->state_size();
        }
    }
    while (used < Character::custom_capacity) {
        const std::string name = "custom_state." + std::to_string(used);
        const bool whole_word = used % sizeof(std::uint64_t) == 0;
        if (whole_word)
            table.add_packed<SpareBytes<std::uint64_t>>(name, &character.custom_state[used]);
        else
            table.add_packed<SpareBytes<std::uint8_t>>(name, &character.custom_state[used]);
        used += whole_word ? sizeof(std::uint64_t) : 1;
    }
}

}  // namespace

void describe(StateTable& table, Character& character) {
    // Taking it apart by name makes a field that is added but not described a compile error.
    auto& [body, previous_position, tick, frozen_ticks, facing, settled, active, control, locked,
           presses, coyote, jump, air_jumps_used, invulnerable_until, push, wall, climb, ledge_grab,
           dash, strike, knockback, momentum, custom_state, grip, touching, least_rise, interrupted,
           resets, nearby, rope, swim] = character;
    // A move's state comes first, as what differs there is the cause of what differs in the body.
    describe_custom_state(table, character);
    table.add("body", body);
    table.add("previous_position", previous_position, field::real);
    table.add("tick", tick, field::count);
    table.add("frozen_ticks", frozen_ticks, field::count);
    table.add("facing", facing, {.legal = field::side.legal});
    table.add("settled", settled, field::any);
    table.add("active", active, field::any);
    table.add("control", control, field::any);
    table.add("locked", locked);
    table.add("presses", presses, field::any);
    table.add("coyote", coyote.ticks_away, field::count);
    table.add("jump", jump, field::any);
    table.add("air_jumps_used", air_jumps_used, field::count);
    table.add("invulnerable_until", invulnerable_until, field::count);
    table.add("push", push, field::real);
    table.add("wall", wall);
    table.add("climb", climb);
    table.add("ledge_grab", ledge_grab);
    table.add("dash", dash);
    table.add("strike", strike);
    table.add("knockback", knockback);
    table.add("momentum", momentum);
    table.add("grip", grip, field::any);
    table.add("touching", touching, field::any);
    table.add("least_rise", least_rise, field::up_to(field::real_range.max));
    table.add("interrupted", interrupted, field::any);
    table.add("resets", resets, field::any);
    table.add("nearby", nearby, field::any);
    table.add("rope", rope);
    table.add("swim", swim);
}

std::uint64_t state_hash(const Character& character) {
    static const StateTable table = StateTable::of<Character>();
    return table.hash(&character);
}

}  // namespace hangtime
