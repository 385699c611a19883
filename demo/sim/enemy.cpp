#include "sim/enemy.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <hangtime/character/combat.hpp>
#include <hangtime/world/queries.hpp>

namespace demo {
namespace {

using hangtime::Character;
using hangtime::Vec2;

struct EnemyStats {
    hangtime::Vec2 size;  ///< Tiles.
    double speed;         ///< Tiles/s.
    int health;
    std::uint32_t color;
};
constexpr std::array enemy_stats{EnemyStats{{0.8, 0.7}, 2, 1, 0xb47be6},
                                 EnemyStats{{0.8, 0.75}, 2.6, 1, 0x8fd94a},
                                 EnemyStats{{0.8, 0.8}, 1.1, 2, 0xd62956}};

constexpr double stun_seconds = 0.4;
constexpr double flat_seconds = 0.25;
constexpr double hopper_sight = 8;  // tiles
constexpr double hop_length = 2;    // tiles
/// Tiles. An enemy or the dummy that falls below this is lost.
constexpr double kill_plane_y = -4;
/// Tiles that enemies keep from a checkpoint, so that the hero respawns safely.
constexpr double checkpoint_clearance = 1.5;

const EnemyStats& stats_of(EnemyKind kind) {
    return enemy_stats[static_cast<std::size_t>(kind)];
}

bool has_hazard(const hangtime::World& world, const hangtime::Box& area) {
    const hangtime::SensorList sensors = sensors_in(world, area);
    return std::any_of(sensors.begin(), sensors.end(), [](const hangtime::Sensor& sensor) {
        return sensor.kind == hangtime::SensorKind::hazard;
    });
}

/// Whether it could stand with its front `distance` tiles further on.
bool is_safe_ahead(const hangtime::Body& body, int heading, double distance,
                   const hangtime::Level& level, const hangtime::World& world) {
    // Under a tile, but more than a 45-degree slope falls across the body.
    constexpr double deepest_step = 0.95;
    constexpr double knee_height = 0.3;
    constexpr double probe_width = 0.02;
    const hangtime::Vec2 knee =
        body.position + hangtime::Vec2{heading * (body.size.x / 2 + distance), knee_height};
    const auto nose = hangtime::Box::standing_at(knee, {probe_width, body.size.y - knee_height});
    const auto floor = ray_cast(world, knee, {0, -knee_height - deepest_step});
    if (!floor || overlaps(world, nose)) return false;
    const double drop = floor->fraction * (knee_height + deepest_step);
    if (has_hazard(world, {nose.min - hangtime::Vec2{0, drop}, nose.max})) return false;
    return std::ranges::none_of(level.checkpoints, [&](const hangtime::Box& checkpoint) {
        return checkpoint.grown(checkpoint_clearance).overlaps(nose) &&
               (checkpoint.center().x - body.position.x) * heading > 0;
    });
}

hangtime::Controls patrol(Enemy& enemy, const hangtime::Level& level,
                          const hangtime::World& world) {
    const hangtime::Body& body = enemy.character.body;
    if (!body.grounded) return {};
    constexpr double look_ahead = 0.1;  // tiles
    if (is_safe_ahead(body, enemy.heading, look_ahead, level, world))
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

constexpr double dummy_reset_seconds = 4;

bool in_danger(const Character& character, const hangtime::World& world) {
    return character.body.position.y < kill_plane_y || has_hazard(world, character.body.bounds());
}

}  // namespace

void describe(hangtime::StateTable& table, Enemy& enemy) {
    using hangtime::InSearch, hangtime::Range;
    table.add("character", enemy.character);
    table.add("kind", enemy.kind, {.legal = Range{0, enemy_stats.size() - 1}});
    table.add("phase", enemy.phase, {.legal = Range{0, static_cast<int>(Enemy::Phase::gone)}});
    table.add("health", enemy.health);
    table.add("heading", enemy.heading, {.legal = Range{-1, 1}});
    table.add("phase_ticks", enemy.phase_ticks, {InSearch::ignored});
    table.add("ground_ticks", enemy.ground_ticks, {InSearch::ignored});
    table.add("struck_on", enemy.struck_on, {InSearch::ignored});
}

void describe(hangtime::StateTable& table, Dummy& dummy) {
    table.add("character", dummy.character);
    table.add("home", dummy.home);
    table.add("idle_ticks", dummy.idle_ticks, {hangtime::InSearch::ignored});
}

std::vector<hangtime::Rules> make_enemy_rules(int tick_rate) {
    std::vector<hangtime::Rules> all;
    for (const EnemyStats& stats : enemy_stats) {
        hangtime::Tuning tuning;
        tuning.body.width = stats.size.x;
        tuning.body.height = stats.size.y;
        tuning.run.max_speed = stats.speed;
        tuning.jump.height = 2.25;
        tuning.jump.time_to_apex = 0.42;
        all.push_back(hangtime::Rules::from(tuning, tick_rate).value());
    }
    return all;
}

hangtime::Color enemy_color(EnemyKind kind) {
    return hangtime::Color::from_hex(stats_of(kind).color);
}

Enemy Enemy::at(const EnemySpot& spot, const hangtime::Stage& stage, const hangtime::Rules& rules) {
    Enemy enemy{.character = hangtime::Character{spot.feet},
                .kind = spot.kind,
                .health = stats_of(spot.kind).health};
    enemy.character.facing = -1;
    settle(enemy.character, rules, stage.world_at(0));
    return enemy;
}

void Enemy::become(Phase next) {
    phase = next;
    phase_ticks = 0;
}

hangtime::Events Enemy::step(const hangtime::Rules& rules, const hangtime::Stage& stage,
                             const hangtime::StageState& state) {
    HANGTIME_ASSERT(phase != Phase::gone);
    const hangtime::LevelView world = stage.world_at(state.tick);
    hangtime::Controls controls;
    if (phase == Phase::active) {
        controls = kind == EnemyKind::hopper
                       ? hop_about(*this, rules, state.hero().body.position, stage.level(), world)
                       : patrol(*this, stage.level(), world);
    }
    const hangtime::Buttons before = character.body.grounded ? hangtime::Buttons{} : controls.held;
    const hangtime::Events events =
        hangtime::step(character, rules, hangtime::Input::from(controls, before), world);
    const hangtime::Body& body = character.body;
    ground_ticks = body.grounded ? ground_ticks + 1 : 0;
    ++phase_ticks;

    const bool lost =
        body.crushed || body.position.y < kill_plane_y || has_hazard(world, body.bounds());
    if (lost || (phase == Phase::flattened && phase_ticks >= rules.ticks(flat_seconds)))
        become(Phase::gone);
    else if (phase == Phase::stunned && phase_ticks >= rules.ticks(stun_seconds))
        become(health > 0 ? Phase::active : Phase::gone);
    return events;
}

hangtime::Rules Dummy::make_rules(int tick_rate) {
    hangtime::Tuning tuning;
    tuning.body.width = 0.8;
    tuning.body.height = 1.45;
    tuning.run.deceleration = 45;
    tuning.run.air_control = 0.1;
    return hangtime::Rules::from(tuning, tick_rate).value();
}

std::optional<Dummy> Dummy::place(const hangtime::Stage& stage, const hangtime::Rules& rules) {
    const hangtime::LevelView world = stage.world_at(0);
    for (const double offset : {4, 3, 2, -4, -3, -2}) {
        const Vec2 home = stage.level().spawn + Vec2{offset, 0};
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
