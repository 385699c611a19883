#include "sim/enemy.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <hangtime/world/queries.hpp>

namespace demo {
namespace {

struct Breed {
    hangtime::Vec2 size;
    double speed;
    int health;
    std::uint32_t color;
};
constexpr std::array breeds{Breed{{0.8, 0.7}, 2, 1, 0xb47be6}, Breed{{0.8, 0.75}, 2.6, 1, 0x8fd94a},
                            Breed{{0.8, 0.8}, 1.1, 2, 0xd62956}};

constexpr double reel_seconds = 0.4;
constexpr double flat_seconds = 0.25;
constexpr double hopper_sight = 8;
constexpr double hop_length = 2;
/// Enemies keep this far from a checkpoint, so that the hero comes back in peace.
constexpr double sanctuary = 1.5;

const Breed& breed_of(EnemyKind kind) {
    return breeds[static_cast<std::size_t>(kind)];
}

bool has_hazard(const hangtime::World& world, const hangtime::Box& area) {
    const hangtime::SensorList sensors = sensors_in(world, area);
    return std::any_of(sensors.begin(), sensors.end(), [](const hangtime::Sensor& sensor) {
        return sensor.kind == hangtime::SensorKind::hazard;
    });
}

/// Whether it could stand with its nose `distance` further on.
bool is_safe_ahead(const hangtime::Body& body, int heading, double distance,
                   const hangtime::Level& level, const hangtime::World& world) {
    // Under a tile, but more than a 45-degree slope falls across the body.
    constexpr double deepest_step = 0.95;
    constexpr double knee_height = 0.3;
    const hangtime::Vec2 knee =
        body.position + hangtime::Vec2{heading * (body.size.x / 2 + distance), knee_height};
    const auto nose = hangtime::Box::standing_at(knee, {0.02, body.size.y - knee_height});
    const auto floor = ray_cast(world, knee, {0, -knee_height - deepest_step});
    if (!floor || overlaps(world, nose)) return false;
    const double drop = floor->fraction * (knee_height + deepest_step);
    if (has_hazard(world, {nose.min - hangtime::Vec2{0, drop}, nose.max})) return false;
    return std::ranges::none_of(level.checkpoints, [&](const hangtime::Box& checkpoint) {
        return checkpoint.grown(sanctuary).overlaps(nose) &&
               (checkpoint.center().x - body.position.x) * heading > 0;
    });
}

hangtime::Controls patrol(Enemy& enemy, const hangtime::Level& level,
                          const hangtime::World& world) {
    const hangtime::Body& body = enemy.character.body;
    if (!body.grounded) return {};
    if (is_safe_ahead(body, enemy.heading, 0.1, level, world))
        return {.stick = {1.0 * enemy.heading, 0}};
    enemy.heading = -enemy.heading;
    return {};
}

/// It rests, and then hops at a hero in sight if the landing is safe, or else on the spot.
hangtime::Controls hop_about(Enemy& enemy, const hangtime::Rules& rules, hangtime::Vec2 hero,
                             const hangtime::Level& level, const hangtime::World& world) {
    const hangtime::Body& body = enemy.character.body;
    if (body.grounded) {
        const hangtime::Vec2 gap = hero - body.position;
        enemy.heading = gap.x > 0 ? 1 : -1;
        enemy.character.facing = static_cast<std::int8_t>(enemy.heading);
        if (enemy.ground_ticks < rules.ticks(Enemy::rest_seconds)) return {};
        const bool safe = std::ranges::all_of(std::array{0.25, 0.5, 0.75, 1.0}, [&](double share) {
            return is_safe_ahead(body, enemy.heading, share * hop_length, level, world);
        });
        if (!safe || length(gap) > hopper_sight) enemy.heading = 0;
    }
    return {{hangtime::Button::jump}, {1.0 * enemy.heading, 0}};
}

}  // namespace

std::vector<hangtime::Rules> make_enemy_rules(int tick_rate) {
    std::vector<hangtime::Rules> all;
    for (const Breed& breed : breeds) {
        hangtime::Tuning tuning;
        tuning.body.width = breed.size.x;
        tuning.body.height = breed.size.y;
        tuning.run.max_speed = breed.speed;
        tuning.jump.height = 2.25;
        tuning.jump.time_to_apex = 0.42;
        all.push_back(hangtime::Rules::from(tuning, tick_rate).value());
    }
    return all;
}

hangtime::Color enemy_color(EnemyKind kind) {
    return hangtime::Color::from_hex(breed_of(kind).color);
}

Enemy Enemy::at(const EnemySpot& spot, const hangtime::Stage& stage, const hangtime::Rules& rules) {
    Enemy enemy{.character = hangtime::Character{spot.feet},
                .kind = spot.kind,
                .health = breed_of(spot.kind).health};
    enemy.character.facing = -1;
    settle(enemy.character, rules, stage.world_at(0));
    return enemy;
}

void Enemy::become(Mood next) {
    mood = next;
    mood_ticks = 0;
}

hangtime::Events Enemy::step(const hangtime::Rules& rules, const hangtime::Stage& stage,
                             const hangtime::StageState& state) {
    const hangtime::LevelView world = stage.world_at(state.tick);
    hangtime::Controls controls;
    if (mood == Mood::roaming) {
        controls = kind == EnemyKind::hopper
                       ? hop_about(*this, rules, state.hero().body.position, stage.level(), world)
                       : patrol(*this, stage.level(), world);
    }
    const hangtime::Buttons before = character.body.grounded ? hangtime::Buttons{} : controls.held;
    const hangtime::Events events =
        hangtime::step(character, rules, hangtime::Input::from(controls, before), world);
    const hangtime::Body& body = character.body;
    ground_ticks = body.grounded ? ground_ticks + 1 : 0;
    ++mood_ticks;

    const bool lost = body.crushed || body.position.y < -4 || has_hazard(world, body.bounds());
    if (lost || (mood == Mood::flattened && mood_ticks >= rules.ticks(flat_seconds)))
        become(Mood::gone);
    else if (mood == Mood::reeling && mood_ticks >= rules.ticks(reel_seconds))
        become(health > 0 ? Mood::roaming : Mood::gone);
    return events;
}

}  // namespace demo
