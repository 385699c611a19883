// The fields below are 1.0's, and never change. A field's number is its path: a byte for its index,
// from 1, in each struct or list that holds it.
#include "stage/version_1.hpp"

#include <cstring>
#include <map>
#include <tuple>
#include <type_traits>

namespace hangtime::version_1 {
namespace {

template <std::size_t Count, class List>
auto first(List& list) {
    return std::span{list}.template first<Count>();
}

/// A tuple of references, and of other such tuples.
template <class... Parts>
std::tuple<Parts...> group(Parts&&... parts) {
    return {std::forward<Parts>(parts)...};
}

template <class Point>
auto xy(Point& point) {
    return group(point.x, point.y);
}

template <class SomeBody>
auto body_fields(SomeBody& body) {
    auto& ground = body.ground;
    auto& material = ground.material;
    return group(
        xy(body.position), xy(body.velocity), xy(body.size), xy(body.carried),
        group(xy(ground.point), xy(ground.normal),
              group(material.grip, material.bounce, material.conveyor), ground.id, ground.one_way),
        body.mask, body.grounded, body.wall, body.dropping, body.crushed, body.stuck);
}

template <class SomeCharacter>
auto character_fields(SomeCharacter& hero) {
    auto& wall = hero.wall;
    auto& dash = hero.dash;
    auto& strike = hero.strike;
    auto& momentum = hero.momentum;
    return group(body_fields(hero.body), xy(hero.previous_position), hero.tick, hero.frozen_ticks,
                 hero.facing, hero.settled, hero.active, hero.control, hero.locked,
                 group(hero.presses.now, hero.presses.unused, first<16>(hero.presses.pressed_at)),
                 group(hero.coyote.ticks_away),
                 group(hero.jump.phase, hero.jump.sustain, hero.jump.scale), hero.air_jumps_used,
                 hero.invulnerable_until, xy(hero.push),
                 group(group(wall.coyote.ticks_away), wall.slide_ticks, wall.lock_ticks, wall.side),
                 group(hero.climb.climb_ticks, hero.climb.hold_ticks, hero.climb.jumps),
                 group(hero.ledge_grab.pulling_up),
                 group(xy(dash.direction), dash.ticks, dash.cooldown, dash.charges_used),
                 group(strike.phase, strike.aim_x, strike.aim_y, strike.combo, strike.ticks,
                       strike.hit_count, first<8>(strike.hit)),
                 group(hero.knockback.speed, hero.knockback.seconds, hero.knockback.ticks),
                 group(xy(momentum.lift), momentum.lift_ticks, momentum.blocked_speed,
                       momentum.blocked_ticks),
                 first<64>(hero.custom_state));
}

/// Calls `visit(number, field)` for each field.
template <class T, class Visit>
void walk(T&& value, std::uint64_t path, const Visit& visit) {
    using Plain = std::remove_cvref_t<T>;
    std::uint64_t next = path << 8;
    if constexpr (detail::IsNumber<Plain>) {
        visit(path, value);
    } else if constexpr (std::is_same_v<Plain, Player>) {
        walk(group(character_fields(value.character), xy(value.checkpoint), value.dead_ticks,
                   value.finished, group(first<8>(value.sensors.inside))),
             path, visit);
    } else if constexpr (requires { value.begin(); }) {
        for (auto& item : value) walk(item, ++next, visit);
    } else {
        std::apply([&](auto&... parts) { (walk(parts, ++next, visit), ...); }, value);
    }
}

/// Returns false if the field cannot hold those bits.
template <class T>
bool set_bits(T& field, std::uint64_t bits) {
    if constexpr (std::is_floating_point_v<T>) {
        std::memcpy(&field, &bits, sizeof field);
        return true;
    } else if constexpr (std::is_class_v<T>) {
        field = T::from_bits(static_cast<std::uint32_t>(bits));
        return field.bits() == bits;
    } else {
        field = static_cast<T>(bits);
        return static_cast<std::uint64_t>(field) == bits;
    }
}

}  // namespace

Result<> assign(StageState& state, std::span<const FieldValue> values) {
    std::map<std::uint64_t, std::uint64_t> by_number;
    for (const FieldValue& value : values) by_number[value.id] = value.bits;
    bool fits = true;
    walk(group(state.players, group(first<16>(state.taken.words))), 0,
         [&](std::uint64_t number, auto& field) {
             const auto found = by_number.find(number);
             if (found != by_number.end()) fits = set_bits(field, found->second) && fits;
         });
    if (!fits) return Problem{"a value is out of range"};

    // Today's table has the legal ranges.
    static const StateTable table = StateTable::of<StageState>();
    StageState copy;
    return table.assign(&copy, table.values(&state));
}

std::uint64_t hash(const StageState& state) {
    Hasher hasher;
    hasher.add(state.tick);
    // 1.0 left a pickup where it was until there was room for its event.
    for (std::size_t i = 0; i < 16; ++i)
        hasher.add(state.taken.words[i] & ~state.unreported.pickups[i]);
    for (const Player& player : state.players) {
        Hasher character;
        walk(character_fields(player.character), 0,
             [&](std::uint64_t /*number*/, const auto& field) { character.add(field); });
        hasher.add(character.value(), player.checkpoint, player.dead_ticks, player.finished);
        for (const std::uint32_t id : first<8>(player.sensors.inside)) hasher.add(id);
    }
    return hasher.value();
}

}  // namespace hangtime::version_1
