#include <algorithm>
#include <cmath>
#include <type_traits>

#include <hangtime/base/hash.hpp>
#include <hangtime/character/character.hpp>

#include "base/added_fields.hpp"

namespace hangtime {

static_assert(std::is_trivially_copyable_v<Character>);

Vec2 Character::position_at(double alpha) const {
    return lerp(previous_position, body.position, alpha);
}

Coyote Character::last_footing() const {
    return grip.footing && grip.coyote.ticks_away < coyote.ticks_away ? grip.coyote : coyote;
}

void Character::teleport(Vec2 feet) {
    HANGTIME_ASSERT(std::isfinite(feet.x + feet.y));
    // From a new character, so that whatever is not named here is left behind.
    Character placed{feet};
    placed.body.size = body.size;
    placed.body.mask = body.mask;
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
    *this = placed;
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
}

void Character::freeze(Ticks ticks) {
    frozen_ticks = std::max(frozen_ticks, ticks);
}

std::uint64_t state_hash(const Character& character) {
    // Taking it apart by name makes a field that is added but not hashed a compile error.
    const auto& [body, previous_position, tick, frozen_ticks, facing, settled, active, control,
                 locked, presses, coyote, jump, air_jumps_used, invulnerable_until, push, wall,
                 climb, ledge_grab, dash, strike, knockback, momentum, custom_state, grip, touching,
                 least_rise, interrupted] = character;
    const auto& [phase, aim_x, aim_y, combo, ticks, hit_count, hit, filled_at] = strike;
    Hasher hasher;
    hasher
        .add(body, previous_position, tick, frozen_ticks, facing, settled, active, control, locked)
        .add(presses, coyote, jump, air_jumps_used, invulnerable_until, push)
        .add(wall, climb, ledge_grab, dash, phase, aim_x, aim_y, combo, ticks, hit_count);
    detail::add_ids(hasher, hit);
    hasher.add(knockback, momentum, custom_state);
    detail::add_if_set(hasher, filled_at, grip, touching, least_rise, interrupted);
    return hasher.value();
}

}  // namespace hangtime
