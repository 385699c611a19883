#include "sim/dummy.hpp"

#include <algorithm>

#include <hangtime/character/combat.hpp>
#include <hangtime/world/queries.hpp>

namespace demo {
namespace {

using hangtime::Character;
using hangtime::Vec2;

constexpr double dummy_reset_seconds = 4;
/// Tiles. A dummy that falls below this is lost.
constexpr double kill_plane_y = -4;

bool in_danger(const Character& character, const hangtime::World& world) {
    const hangtime::SensorList sensors = sensors_in(world, character.body.bounds());
    return character.body.position.y < kill_plane_y ||
           std::any_of(sensors.begin(), sensors.end(), [](const hangtime::Sensor& sensor) {
               return sensor.kind == hangtime::SensorKind::hazard;
           });
}

}  // namespace

void describe(hangtime::StateTable& table, Dummy& dummy) {
    table.add("character", dummy.character);
    table.add("home", dummy.home);
    table.add("idle_ticks", dummy.idle_ticks, {hangtime::InSearch::ignored});
}

hangtime::Rules Dummy::make_rules(int tick_rate) {
    hangtime::Tuning tuning;
    tuning.body.width = 0.8;
    tuning.body.height = 1.45;
    tuning.run.deceleration = 45;
    tuning.run.air_control = 0.1;
    return hangtime::Rules::from(tuning, tick_rate).value();
}

Dummy Dummy::at(Vec2 feet, const hangtime::Rules& rules, const hangtime::World& world) {
    Character character{feet};
    settle(character, rules, world);
    return {character, character.body.position};
}

std::optional<Dummy> Dummy::place(Vec2 spawn, const hangtime::Rules& rules,
                                  const hangtime::World& world) {
    for (const double offset : {4, 3, 2, -4, -3, -2}) {
        const Vec2 home = spawn + Vec2{offset, 0};
        Character character{home};
        character.facing = offset > 0 ? -1 : 1;
        settle(character, rules, world);
        if (character.body.grounded && character.body.position == home &&
            !world.solid_at(character.body.bounds().center(), hangtime::all_layers) &&
            !in_danger(character, world)) {
            return Dummy{character, home};
        }
    }
    return std::nullopt;
}

hangtime::Events Dummy::step(const hangtime::Rules& rules, const hangtime::World& world) {
    hangtime::Events events = hangtime::step(character, rules, {}, world);
    const bool left_away = character.body.velocity == Vec2{} && character.body.position != home;
    idle_ticks = left_away ? idle_ticks + 1 : 0;
    if (idle_ticks > rules.ticks(dummy_reset_seconds) || in_danger(character, world)) {
        events.push({.type = hangtime::Event::die, .position = character.body.position});
        character.teleport(home);
        events.push({.type = hangtime::Event::respawn, .position = home});
    }
    return events;
}

void Dummy::knock_back(const hangtime::Rules& rules, int direction, bool heavy) {
    HANGTIME_ASSERT(direction == -1 || direction == 1);
    hangtime::knock_back(character, rules, heavy ? 2 : 1, direction * (heavy ? 4 : 2));
    character.facing = direction > 0 ? -1 : 1;
}

}  // namespace demo
