#include <algorithm>
#include <cmath>
#include <type_traits>

#include <hangtime/base/hash.hpp>
#include <hangtime/stage/stage.hpp>
#include <hangtime/world/queries.hpp>

namespace hangtime {
namespace {

static_assert(std::is_trivially_copyable_v<StageState>);

/// One player's share of a stage's tick.
struct PlayerTick {
    Player& player;
    std::uint8_t actor;
    Ticks tick;
    const Rules& rules;
    const World& world;
    Events& events;

    void run(const Input& input) const {
        Character& hero = player.character;
        if (!player.alive()) return wait_to_respawn();
        for (EventRecord event : step(hero, rules, player.finished ? Input{} : input, world)) {
            event.actor = actor;
            event.tick = tick;
            events.push(event);
        }
        if (hero.body.crushed || hero.body.position.y < -rules.tuning.respawn.fall_depth)
            return die();
        if (!player.finished) meet_sensors();
    }

    void emit(Event type) const {
        events.push({type, actor, tick, player.character.body.position});
    }

    void die() const {
        player.dead_ticks = std::max(rules.ticks(rules.tuning.respawn.delay), 1);
        player.character.body.velocity = player.character.body.carried = {};
        emit(Event::die);
    }

    void wait_to_respawn() const {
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
        move_body(hero.body, std::span<const Vec2>{}, rules.mover, world);
        hero.previous_position = hero.body.position;
        emit(Event::respawn);
    }

    /// Looks all along the tick's path, so that nothing is jumped over at speed.
    void meet_sensors() const {
        const Character& hero = player.character;
        const Vec2 size = hero.body.size;
        const Vec2 path = hero.body.position - hero.previous_position;
        const double lengths = std::max(std::abs(path.x) / size.x, std::abs(path.y) / size.y);
        const int looks = static_cast<int>(std::min(lengths, 4096.0)) + 1;
        for (int look = 1; look <= looks; ++look) {
            const Box box = Box::standing_at(hero.position_at(1.0 * look / looks), size);
            SensorList tracked;
            bool at_goal = false;
            for (const Sensor& sensor : sensors_in(world, box, hero.body.mask)) {
                if (sensor.kind == SensorKind::hazard) return die();
                if (sensor.kind == SensorKind::custom) tracked.push(sensor);
                at_goal = at_goal || sensor.kind == SensorKind::goal;
            }
            player.sensors.update(tracked, {{}, actor, tick, box.feet()}, events);
            player.finished = at_goal;
            if (at_goal) return emit(Event::goal);
        }
    }
};

}  // namespace

std::uint64_t state_hash(const StageState& state) {
    Hasher hasher;
    hasher.add(state.tick);
    for (const auto& [character, checkpoint, dead_ticks, finished, sensors] : state.players) {
        hasher.add(state_hash(character), checkpoint, dead_ticks, finished, sensors);
    }
    return hasher.value();
}

Result<Stage> Stage::from(std::shared_ptr<const Level> level, const Tuning& tuning, int tick_rate) {
    Result<Rules> rules = Rules::from(tuning, tick_rate);
    if (!rules) return rules.error();
    return Stage{std::move(level), std::move(rules).value()};
}

StageState Stage::start(std::size_t players) const {
    return start_at(level_->spawn, players);
}

StageState Stage::start_at(Vec2 feet, std::size_t players) const {
    assert(players >= 1 && players <= StageState::max_players);
    Player player{Character{feet}, feet};
    settle(player.character, rules_, world_at(0));
    StageState state;
    while (state.players.size() < players && state.players.push(player)) {
    }
    return state;
}

Events Stage::step(StageState& state, std::span<const Input> inputs) const {
    return step(state, inputs, world_at(state.tick + 1));
}

Events Stage::step(StageState& state, std::span<const Input> inputs, const World& world) const {
    Events events;
    ++state.tick;
    for (std::uint8_t actor = 0; actor < state.players.size(); ++actor) {
        PlayerTick{state.players[actor], actor, state.tick, rules_, world, events}.run(
            actor < inputs.size() ? inputs[actor] : Input{});
    }
    return events;
}

}  // namespace hangtime
