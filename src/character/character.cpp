#include <algorithm>
#include <type_traits>

#include <hangtime/base/hash.hpp>
#include <hangtime/character/character.hpp>

namespace hangtime {

static_assert(std::is_trivially_copyable_v<Character>);

Vec2 Character::position_at(double alpha) const {
    return lerp(previous_position, body.position, alpha);
}

void Character::teleport(Vec2 feet) {
    body = {.position = feet, .size = body.size, .mask = body.mask};
    previous_position = feet;
    settled = false;
    active = control = {};
    coyote = {};
    jump = {};
    wall = {};
    momentum = {};
}

void Character::launch(Vec2 velocity) {
    active = active - control;
    control = {};
    body.velocity = velocity;
    body.carried.y = 0;
    body.grounded = false;
    coyote.spend();
    jump = {};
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
                 climb, ledge_grab, dash, strike, knockback, momentum, custom_state] = character;
    return Hasher{}
        .add(body, previous_position, tick, frozen_ticks, facing, settled, active, control, locked)
        .add(presses, coyote, jump, air_jumps_used, invulnerable_until, push)
        .add(wall, climb, ledge_grab, dash, strike, knockback, momentum, custom_state)
        .value();
}

}  // namespace hangtime
