#include "stage/player_tick.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <hangtime/character/combat.hpp>
#include <hangtime/world/queries.hpp>

#include "stage/zone_push.hpp"

namespace hangtime {

void PlayerTick::run(const Input& input) const {
    Character& hero = player.character;
    if (!player.alive()) {
        report_pickups();
        return wait_to_respawn();
    }
    SensorList zones;
    const Rules& local = feel_zones(zones);
    const Events own = step(hero, local, player.finished ? Input{} : input, world);
    for (EventRecord event : own) {
        event.actor = actor;
        event.tick = tick;
        events.push(event);
    }
    events.add_dropped(own.dropped());
    report_pickups();
    if (hero.body.crushed || hero.body.position.y < -rules.tuning().respawn.fall_depth)
        return die();
    if (!player.finished && may_meet_anything()) meet_sensors(local, zones);
}

/// Sets the push, lists the zones that the body is in, and returns the rules that hold there.
const Rules& PlayerTick::feel_zones(SensorList& zones) const {
    if (level.zones.empty()) return rules;
    Character& hero = player.character;
    const Rules* local = &rules;
    hero.push = push_of_zones(level.zones, hero.body, rules.tick_seconds());
    for (std::uint32_t i = 0; i < level.zones.size(); ++i) {
        if (!level.zones[i].shape.contains(hero.body.bounds().center())) continue;
        if (zone_rules[i]) local = &*zone_rules[i];
        zones.push({Stage::first_zone_id + i});
    }
    return *local;
}

/// A shortcut for the usual tick, which is near nothing.
bool PlayerTick::may_meet_anything() const {
    if (!level.zones.empty() || player.sensors.inside[0] != 0) return true;
    const Character& hero = player.character;
    const Box path =
        hero.body.bounds().swept(hero.previous_position - hero.body.position).grown(1e-5);
    if (path.size().x + path.size().y > 16) return true;
    const auto on_path = [&](const auto& thing) { return thing.bounds.touches(path); };
    if (std::any_of(level.springs.begin(), level.springs.end(), on_path) ||
        std::any_of(level.pickups.begin(), level.pickups.end(), on_path) ||
        std::any_of(level.checkpoints.begin(), level.checkpoints.end(),
                    [&](const Box& box) { return box.touches(path); }))
        return true;
    SensorList near;
    world.sense(path, hero.body.mask, near);
    return !near.empty();
}

/// Looks all along the tick's path, so that nothing is jumped over at speed.
void PlayerTick::meet_sensors(const Rules& local, const SensorList& zones) const {
    const Character& hero = player.character;
    const Box hurt = hurt_box(hero, local);
    const Vec2 path = hero.body.position - hero.previous_position;
    const double lengths =
        std::max(std::abs(path.x) / hurt.size().x, std::abs(path.y) / hurt.size().y);
    const int looks = static_cast<int>(std::min(lengths, 4096.0)) + 1;
    for (int look = 1; look <= looks; ++look) {
        const Vec2 back = path * (1.0 * look / looks - 1);
        const Box box = hero.body.bounds().moved(back);
        const auto any = [](const SensorList& sensors, SensorKind kind) {
            return std::any_of(sensors.begin(), sensors.end(),
                               [&](const Sensor& sensor) { return sensor.kind == kind; });
        };
        const SensorList near = sensors_in(world, box, hero.body.mask);
        if (any(near, SensorKind::hazard) &&
            any(sensors_in(world, hurt.moved(back), hero.body.mask), SensorKind::hazard)) {
            player.character.body.position += back;
            return die();
        }

        SensorList tracked = zones;
        for (const Sensor& sensor : near) {
            if (sensor.kind == SensorKind::custom) tracked.push(sensor);
        }
        tracked.add_dropped(near.dropped());
        player.sensors.update(tracked, {{}, actor, tick, box.feet()}, events);
        meet_springs(local, box);
        meet_marks(box);
        player.finished = any(near, SensorKind::goal);
        if (player.finished) return emit(Event::goal);
    }
}

void PlayerTick::meet_springs(const Rules& local, const Box& box) const {
    Character& hero = player.character;
    for (std::uint32_t i = 0; i < level.springs.size() && hero.body.velocity.y <= 0; ++i) {
        const Springboard& pad = level.springs[i];
        if (!pad.bounds.grown(1e-6).overlaps(box)) continue;
        spring(hero, local, pad.bounds.max.y + pad.height - hero.body.position.y);
        emit(Event::spring, hero.body.velocity.y, i);
    }
}

void PlayerTick::meet_marks(const Box& box) const {
    for (std::uint32_t i = 0; i < level.pickups.size(); ++i) {
        if (!taken.has(i) && level.pickups[i].bounds.overlaps(box)) take(i);
    }
    // While it touches its own it keeps that, so that two which are close do not take turns.
    std::optional<std::uint32_t> touched;
    for (std::uint32_t i = 0; i < level.checkpoints.size(); ++i) {
        if (!level.checkpoints[i].overlaps(box)) continue;
        if (level.checkpoints[i].feet() == player.checkpoint) return;
        touched = i;
    }
    if (!touched) return;
    player.checkpoint = level.checkpoints[*touched].feet();
    emit(Event::checkpoint, 0, *touched);
}

/// A pickup is taken at once. If there is no room for its event, that comes on a later tick.
void PlayerTick::take(std::uint32_t pickup) const {
    taken.add(pickup);
    if (has_room_for_pickup() || (unreported.count > 0 && unreported.actor != actor))
        return emit(Event::pickup, 0, pickup);
    unreported.pickups.add(pickup);
    unreported.actor = actor;
    ++unreported.count;
}

void PlayerTick::report_pickups() const {
    if (unreported.count == 0 || unreported.actor != actor) return;
    for (std::uint32_t i = 0; i < Level::max_pickups && has_room_for_pickup(); ++i) {
        if (!unreported.pickups.has(i)) continue;
        unreported.pickups.remove(i);
        --unreported.count;
        emit(Event::pickup, 0, i);
    }
    if (unreported.count == 0) unreported = {};
}

bool PlayerTick::has_room_for_pickup() const {
    constexpr std::size_t kept_for_others = 8;
    return events.size() + kept_for_others <= Events::capacity;
}

void PlayerTick::die() const {
    player.dead_ticks = std::max(rules.ticks(rules.tuning().respawn.delay), 1);
    player.character.body.velocity = player.character.body.carried = {};
    emit(Event::die);
}

void PlayerTick::wait_to_respawn() const {
    Character& hero = player.character;
    hero.previous_position = hero.body.position;
    if (--player.dead_ticks > 0) return;
    Character fresh{player.checkpoint};
    fresh.locked = hero.locked;
    fresh.body.mask = hero.body.mask;
    fresh.tick = tick;
    hero = fresh;
    settle(hero, rules, world);
    // Platforms have already taken this tick, and one of them may have come this way.
    move_body(hero.body, std::span<const Vec2>{}, rules.mover(), world);
    hero.previous_position = hero.body.position;
    emit(Event::respawn);
    if (hero.body.crushed) emit(Event::crush);
    if (hero.body.stuck) emit(Event::stuck);
}

void PlayerTick::emit(Event type, double strength, std::uint32_t id) const {
    events.push({type, actor, tick, player.character.body.position, strength, id});
}

}  // namespace hangtime
