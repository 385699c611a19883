#include "stage/state_fields.hpp"

#include <cmath>
#include <cstring>
#include <type_traits>

#include <hangtime/base/hash.hpp>

namespace hangtime::detail {
namespace {

constexpr double max_real = 1e7;
constexpr std::int64_t max_count = 1 << 29;

template <class T, class Visit>
void walk(T& value, std::uint64_t path, Visit& visit) {
    using Plain = std::remove_const_t<T>;
    std::uint64_t next = path << 8;
    const auto each = [&](auto&... parts) { (walk(parts, ++next, visit), ...); };
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> || requires { value.bits(); }) {
        visit(path, value);
    } else if constexpr (requires { value.begin(); }) {
        for (auto& item : value) each(item);
    } else if constexpr (std::is_same_v<Plain, StageState>) {
        auto& [tick, players, taken, unreported] = value;
        each(players, taken, unreported);
    } else if constexpr (std::is_same_v<Plain, Character>) {
        // Taking it apart by name makes a field that is added but not recorded a compile error.
        auto& [body, previous_position, tick, frozen_ticks, facing, settled, active, control,
               locked, presses, coyote, jump, air_jumps_used, invulnerable_until, push, wall, climb,
               ledge_grab, dash, strike, knockback, momentum, custom_state, grip, touching,
               least_rise, interrupted] = value;
        each(body, previous_position, tick, frozen_ticks, facing, settled, active, control, locked,
             presses, coyote, jump, air_jumps_used, invulnerable_until, push, wall, climb,
             ledge_grab, dash, strike, knockback, momentum, custom_state, grip, touching,
             least_rise, interrupted);
    } else {
        std::apply(each, tie_fields(value));
    }
}

/// Emscripten 3.1 has no `std::bit_cast`.
template <class To, class From>
To same_bits(From from) {
    static_assert(sizeof(To) == sizeof(From));
    To to{};
    std::memcpy(&to, &from, sizeof to);
    return to;
}

template <class T>
std::uint64_t bits_of(T field) {
    if constexpr (std::is_floating_point_v<T>)
        return same_bits<std::uint64_t>(field);
    else if constexpr (std::is_class_v<T>)
        return field.bits();
    else
        return static_cast<std::uint64_t>(field);
}

template <class T>
T field_from(std::uint64_t bits) {
    if constexpr (std::is_floating_point_v<T>)
        return same_bits<T>(bits);
    else if constexpr (std::is_class_v<T>)
        return T::from_bits(static_cast<std::uint32_t>(bits));
    else
        return static_cast<T>(bits);
}

template <class T>
bool fits_type(T field) {
    if constexpr (std::is_floating_point_v<T>)
        return std::abs(field) <= max_real;
    else if constexpr (std::is_same_v<T, std::int8_t>)  // each is a side or a direction
        return field >= -1 && field <= 1;
    else if constexpr (std::is_signed_v<T>)
        return field >= -max_count && field <= max_count;
    else
        return true;
}

/// The few fields that allow less than their types do.
bool is_sound(const Character& hero) {
    const auto is_size = [](double side) { return side > 0 && side <= 1000; };
    return is_size(hero.body.size.x) && is_size(hero.body.size.y) &&
           hero.strike.hit_count <= hero.strike.hit.size() &&
           hero.strike.phase <= StrikeState::Phase::recovery &&
           hero.jump.phase <= Jump::Phase::released && hero.least_rise >= 0;
}

}  // namespace

void list_fields(const StageState& state, std::vector<StateChange>& fields) {
    fields.clear();
    auto add = [&](std::uint64_t id, auto field) { fields.push_back({0, id, bits_of(field)}); };
    walk(state, 0, add);
}

FieldSet set_field(StageState& state, const StateChange& change) {
    FieldSet result = FieldSet::unknown;
    auto set = [&]<class T>(std::uint64_t id, T& field) {
        if (id != change.field) return;
        const T old = field;
        field = field_from<T>(change.bits);
        bool legal = bits_of(field) == change.bits && fits_type(field);
        for (const Player& player : state.players) legal = legal && is_sound(player.character);
        if (!legal) field = old;
        result = legal ? FieldSet::done : FieldSet::illegal;
    };
    walk(state, 0, set);
    return result;
}

std::uint64_t running_hash(std::uint64_t previous, const StageState& state) {
    // The last round brings the high bits down to the low bytes, which are the ones a file keeps.
    return Hasher{}.add(previous, state_hash(state), 0).value();
}

StageState as_in_version_1(StageState state) {
    for (std::size_t i = 0; i < state.taken.words.size(); ++i)
        state.taken.words[i] &= ~state.unreported.pickups.words[i];
    state.unreported = {};
    for (Player& player : state.players) {
        Character& hero = player.character;
        hero.grip = {};
        hero.touching = {};
        hero.least_rise = 0;
        hero.interrupted = {};
    }
    return state;
}

bool matches(const Recording& recording, std::size_t index, std::uint64_t hash) {
    return (hash ^ recording.hashes[index]) << (64 - 8 * recording.bytes_of_hash(index)) == 0;
}

}  // namespace hangtime::detail
