// The stock game. `AdventureTick::run` gives the order of its tick.
#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <hangtime/character/combat.hpp>
#include <hangtime/things/adventure.hpp>

#include "things/room.hpp"
#include "things/touch.hpp"

namespace hangtime {

// The state, and the world that bodies meet in it.

void describe(StateTable& table, AdventureState& state) {
    table.add("stage", state.stage);
    table.add("flags", state.flags);
    table.add("unlocked", state.unlocked);
    table.add("layout", state.layout, {InSearch::ignored});
    table.add("gates", state.gates);
    table.add("movers", state.movers);
    table.add("actors", state.actors);
    table.add("crates", state.crates);
}

void AdventureView::gather(const Box& area, SurfaceList& surfaces) const {
    level_.gather(area, surfaces);
    room_->gates.gather(state_->gates, state_->flags, area, surfaces);
    room_->movers.gather(state_->movers, tick_rate_, area, surfaces);
    if (with_crates_) state_->crates.gather(area, surfaces);
}

bool AdventureView::solid_at(Vec2 point, Layers mask) const {
    return level_.solid_at(point, mask) ||
           room_->gates.solid_at(state_->gates, state_->flags, point, mask) ||
           room_->movers.solid_at(state_->movers, point, mask) ||
           (with_crates_ && state_->crates.solid_at(point, mask));
}

bool AdventureView::surely_empty(const Box& area) const {
    return level_.surely_empty(area) &&
           room_->gates.surely_empty(state_->gates, state_->flags, area) &&
           room_->movers.surely_empty(area) && !(with_crates_ && state_->crates.any_near(area));
}

void AdventureView::sense(const Box& area, Layers mask, SensorList& sensors) const {
    level_.sense(area, mask, sensors);
}

// The tick.

struct detail::AdventureTick {
    const Adventure& game;
    const Stage& stage;
    const Room& room;
    const Actors& actors;
    AdventureState& state;
    Events& events;
    int tick_rate = stage.rules().tick_rate();

    /// Where each player was before the tick, if it was in play and the room has portals.
    std::array<std::optional<Box>, StageState::max_players> starts = find_starts();

    void run(std::span<const Input> inputs) const;
    decltype(starts) find_starts() const;

private:
    class CratePushers;
    class SolidPlayers;

    void restore_room() const;
    void move_crates(std::span<const Input> inputs) const;
    void step_players(std::span<const Input> inputs) const;
    void step_player(std::size_t player, const Input& input, const World& world) const;
    void meet_hazards(std::size_t player) const;
    void step_actors(std::span<const Input> inputs) const;
    void occupy_gates() const;
    void press_switches() const;
    void award_prizes(const TakenPickups& before) const;
    void use_portals(std::size_t player) const;
    void turn_gravity(std::size_t player) const;

    std::size_t players() const { return state.stage.players.size(); }
    Character& hero(std::size_t player) const { return state.stage.players[player].character; }
    bool alive(std::size_t player) const { return state.stage.players[player].alive(); }
    bool playing(std::size_t player) const {
        return alive(player) && !state.stage.players[player].finished;
    }
    static Input input_of(std::span<const Input> inputs, std::size_t player) {
        return player < inputs.size() ? inputs[player] : Input{};
    }
    /// How far the player has moved in this tick.
    Vec2 path(std::size_t player) const {
        return hero(player).body.position - hero(player).previous_position;
    }
    /// An event of this player, but for its type and id.
    EventRecord event_of(std::size_t player) const {
        return {{}, static_cast<std::uint8_t>(player), state.stage.tick, hero(player).body.feet()};
    }
};

void detail::AdventureTick::run(std::span<const Input> inputs) const {
    // The level moves.
    ++state.stage.tick;
    restore_room();
    room.gates.advance(state.gates, state.flags, tick_rate, event_of(0), events);
    room.movers.advance(state.movers, state.flags, tick_rate);

    // Bodies move in it.
    const TakenPickups taken_before = state.stage.taken;
    if (!state.crates.empty()) move_crates(inputs);
    step_players(inputs);

    // What they ran into acts on them.
    for (std::size_t player = 0; player < players(); ++player) meet_hazards(player);
    if (!state.actors.empty()) step_actors(inputs);

    // They act on the level. Doorways are noted before any flag can close a door.
    occupy_gates();
    press_switches();
    award_prizes(taken_before);
    for (std::size_t player = 0; player < players(); ++player) use_portals(player);
    for (std::size_t player = 0; player < players(); ++player) turn_gravity(player);
}

/// When a player comes back and no other is in play, what was used up on the way comes back too.
void detail::AdventureTick::restore_room() const {
    bool respawns = false;
    for (std::size_t player = 0; player < players(); ++player) {
        if (playing(player)) return;
        respawns = respawns || state.stage.players[player].dead_ticks == 1;
    }
    if (!respawns) return;
    room.movers.recall(state.movers);
}

/// Players push crates. Actors only stop them.
class detail::AdventureTick::CratePushers final : public Pushers {
public:
    CratePushers(const AdventureTick& tick, std::span<const Input> inputs)
        : actors_{tick.state.actors} {
        for (std::size_t player = 0; player < tick.players(); ++player) {
            if (!tick.alive(player)) continue;
            players_.push(Pusher::from(tick.hero(player), tick.stage.rules(),
                                       tick.playing(player) ? input_of(inputs, player) : Input{}));
        }
    }

    std::size_t size() const override { return players_.size() + actors_.size(); }
    Pusher operator[](std::size_t index) const override {
        if (index < players_.size()) return players_[index];
        Actor& actor = actors_[index - players_.size()];
        return {actor.phase == Actor::Phase::gone ? nullptr : &actor.body};
    }

private:
    FixedList<Pusher, StageState::max_players> players_;
    std::span<Actor> actors_;
};

void detail::AdventureTick::move_crates(std::span<const Input> inputs) const {
    AdventureView level = game.world(state);
    level.with_crates_ = false;
    step_crates(state.crates, game.crate_rules_, level, CratePushers{*this, inputs},
                &room.restless);
}

/// One that has finished blocks nobody, as it would keep the others from the goal.
class detail::AdventureTick::SolidPlayers final : public Crowd {
public:
    SolidPlayers(const AdventureTick& tick, std::span<const Input> inputs)
        : tick_{tick}, inputs_{inputs} {}

    std::size_t size() const override { return tick_.players(); }
    const Body* body(std::size_t player) const override {
        return tick_.playing(player) ? &tick_.hero(player).body : nullptr;
    }
    void step(std::size_t player, const World& world) override {
        tick_.step_player(player, input_of(inputs_, player), world);
    }
    Body predict(std::size_t player, const World& world) const override {
        StageState copy;
        copy_used(copy, tick_.state.stage);
        tick_.room.surroundings.tell(copy.players[player].character, tick_.stage.rules());
        Events unused;
        tick_.stage.step_player(copy, player, input_of(inputs_, player), world, unused);
        return copy.players[player].character.body;
    }

private:
    const AdventureTick& tick_;
    std::span<const Input> inputs_;
};

void detail::AdventureTick::step_players(std::span<const Input> inputs) const {
    const AdventureView world = game.world(state);
    if (room.things.solid_players && players() > 1) {
        SolidPlayers crowd{*this, inputs};
        return step_crowd(crowd, world, stage.rules().tick_seconds());
    }
    for (std::size_t player = 0; player < players(); ++player)
        step_player(player, input_of(inputs, player), world);
}

void detail::AdventureTick::step_player(std::size_t player, const Input& input,
                                        const World& world) const {
    if (!room.surroundings.empty()) room.surroundings.tell(hero(player), stage.rules());
    stage.step_player(state.stage, player, input, world, events);
}

void detail::AdventureTick::meet_hazards(std::size_t player) const {
    if (room.movers.size() == 0 || !playing(player)) return;
    if (room.movers.hurts(state.movers, tick_rate, hurt_box(hero(player), stage.rules()),
                          path(player), hero(player).body.mask))
        stage.kill(state.stage, player, events);
}

/// Actors move, and meet the players and the hazards that move.
void detail::AdventureTick::step_actors(std::span<const Input> inputs) const {
    actors.step(state.actors, state.stage.players, inputs, game.world(state), state.stage.tick,
                events);
    if (room.movers.size() == 0) return;
    for (std::uint32_t index = 0; index < state.actors.size(); ++index) {
        const Actor& actor = state.actors[index];
        if (actor.alive() &&
            room.movers.hurts(state.movers, tick_rate, actor.body.bounds(),
                              actor.body.position - actor.previous_position, actor.body.mask))
            Actors::defeat(state.actors, index, state.stage.tick, events);
    }
}

/// Every body holds doors open and starts crumbling blocks.
void detail::AdventureTick::occupy_gates() const {
    const auto occupy = [&](const Body& body, Vec2 moved) {
        room.gates.occupy(state.gates, state.flags, body, moved, tick_rate);
    };
    for (std::size_t player = 0; player < players(); ++player) {
        if (alive(player)) occupy(hero(player).body, path(player));
    }
    for (const Actor& actor : state.actors) {
        if (actor.phase != Actor::Phase::gone)
            occupy(actor.body, actor.body.position - actor.previous_position);
    }
    for (const Crate& crate : state.crates.all) {
        if (!crate.asleep && !crate.broken)
            occupy(crate.body, crate.body.position - crate.previous_position);
    }
    // A body that lands may have left again by the end of the tick.
    for (const EventRecord& event : events) {
        const std::uint32_t crumble = event.id - Gates::first_crumble_id;
        if (event.type == Event::land && crumble < room.things.crumbles.size())
            room.gates.shake(state.gates, crumble, tick_rate);
    }
}

/// Players and crates press switches.
void detail::AdventureTick::press_switches() const {
    for (std::size_t player = 0; player < players(); ++player) {
        if (!alive(player)) continue;
        room.gates.press(state.flags, hero(player).body.bounds(), path(player), tick_rate,
                         event_of(player), events);
    }
    for (const Crate& crate : state.crates.all) {
        if (crate.asleep || crate.broken) continue;
        room.gates.press(state.flags, crate.bounds(), crate.body.position - crate.previous_position,
                         tick_rate, {{}, 0, state.stage.tick, crate.body.position}, events);
    }
}

/// Goes by what was taken, as a `pickup` event may be put off to a later tick.
void detail::AdventureTick::award_prizes(const TakenPickups& before) const {
    if (room.prize_pickups.empty() || state.stage.taken == before) return;
    for (const std::uint32_t pickup : room.prize_pickups) {
        if (before.has(pickup) || !state.stage.taken.has(pickup)) continue;
        const Prize prize = room.prizes[pickup];
        if (prize.kind == PrizeKind::key) {
            const EventRecord* taking =
                std::find_if(events.begin(), events.end(), [&](const EventRecord& event) {
                    return event.type == Event::pickup && event.id == pickup;
                });
            room.gates.raise(state.flags, room.things.keys[prize.index].flag,
                             event_of(taking != events.end() ? taking->actor : 0), events);
            continue;
        }
        const Moves moves = room.things.abilities[prize.index].moves;
        state.unlocked = state.unlocked | moves;
        for (std::size_t player = 0; player < players(); ++player)
            hero(player).locked = hero(player).locked - moves;
    }
}

auto detail::AdventureTick::find_starts() const -> decltype(starts) {
    decltype(starts) boxes;
    for (std::size_t player = 0; player < players() && !room.portals.empty(); ++player) {
        if (playing(player)) boxes[player] = hero(player).body.bounds();
    }
    return boxes;
}

/// Takes the first portal that the player came into from outside. One that it is put in, by
/// another portal or a respawn, must be left first.
void detail::AdventureTick::use_portals(std::size_t player) const {
    const std::optional<Box>& start = starts[player];
    if (!start || !playing(player)) return;
    const Vec2 moved = path(player);
    const Box was = start->grown(-touch_margin);
    const Box box = hero(player).body.bounds().moved(-moved).grown(-touch_margin);
    std::optional<std::pair<double, std::uint32_t>> first;
    room.portals.each(box.swept(moved), [&](std::uint32_t index) {
        const Box& portal = room.things.portals[index].bounds;
        const std::optional<double> when = first_overlap(box, moved, portal);
        if (when && !was.overlaps(portal) && (!first || std::pair{*when, index} < *first))
            first = {*when, index};
    });
    if (!first) return;
    hero(player).teleport(room.things.portals[first->second].to);
    settle(hero(player), stage.rules(), game.world(state));
    room.gates.occupy(state.gates, state.flags, hero(player).body, {}, tick_rate);
    EventRecord event = event_of(player);
    event.type = Event::portal;
    event.id = first->second;
    events.push(event);
}

/// In a level with no flip zones, a flip is left to the game.
void detail::AdventureTick::turn_gravity(std::size_t player) const {
    if (room.flips.empty() || !alive(player)) return;
    std::optional<EventRecord> event = room.flips.update(hero(player), stage.rules());
    if (!event) return;
    event->actor = static_cast<std::uint8_t>(player);
    event->tick = state.stage.tick;
    events.push(*event);
}

Events Adventure::step(State& state, std::span<const Input> inputs) const {
    Events events;
    detail::AdventureTick{*this, stage_, *room_, actors_, state, events}.run(inputs);
    return events;
}

// Making a game and its states.

Result<Adventure> Adventure::from(const Stage& bare) {
    return from(bare, read_things(bare.level(), bare.rules().tuning().moves));
}

Result<Adventure> Adventure::from(const Stage& bare, Things things) {
    auto room = detail::Room::from(bare.shared_level(), std::move(things));
    if (!room) return room.error();
    Result<Stage> stage =
        Stage::from((*room)->level, bare.rules().tuning(), bare.rules().tick_rate(),
                    bare.locked_at_start() | (*room)->abilities);
    if (!stage) return stage.error();
    Result<Actors> actors = Actors::from((*room)->things, stage->level(), stage->rules());
    if (!actors) return actors.error();
    Adventure game{std::move(*stage), std::move(*room)};
    game.actors_ = std::move(*actors);
    return game;
}

Result<> Adventure::retune(const Tuning& tuning, int tick_rate) {
    Result<Stage> stage = stage_.retuned(tuning, tick_rate);
    if (!stage) return stage.error();
    Result<Actors> actors = actors_.retuned(stage->rules());
    if (!actors) return actors.error();
    stage_ = std::move(*stage);
    actors_ = std::move(*actors);
    crate_rules_ = CrateRules::from(rules());
    return {};
}

AdventureState Adventure::start(std::size_t players) const {
    return start_at(stage_.level().spawn, players);
}

AdventureState Adventure::start_at(Vec2 feet, std::size_t players) const {
    State state{stage_.start_at(feet, players)};
    room_->gates.reserve(state.gates, state.flags);
    state.layout = room_->layout;
    state.movers.resize(room_->movers.size());
    state.crates = Crates::from(things().crates, crate_rules_, world(state));

    // The stage stood them on the terrain alone.
    const AdventureView view = world(state);
    // A spawn that is in a ceiling has its body below it.
    const Vec2 half{0, rules().tuning().body.height / 2};
    const bool flipped =
        room_->flips.contains(feet + half) ||
        (room_->flips.contains(feet - half) && !view.solid_at(feet - half, all_layers) &&
         view.solid_at(feet + half / 4, all_layers));
    const Player placed = stage_.spawn(feet, flipped, view);
    for (Player& player : state.stage.players) player = placed;
    state.actors = actors_.start(state.stage.players, view);
    return state;
}

Result<> Adventure::validate(const State& state) const {
    if (state.actors.size() != things().actors.size())
        return Problem{"the state's actors are not this level's"};
    if (state.movers.size() != room_->movers.size())
        return Problem{"the state's movers are not this level's"};
    if (Result<> crates = state.crates.validate(things().crates.size()); !crates) return crates;
    return room_->gates.validate(state.gates, state.flags);
}

AdventureState Adventure::fitted(const State& old, const Adventure* before) const {
    State state = start();
    state.stage.tick = old.stage.tick;
    state.stage.players = old.stage.players;
    state.flags = old.flags;
    state.unlocked = old.unlocked;
    room_->gates.reserve(state.gates, state.flags);
    for (Player& player : state.stage.players)
        player.character.locked = stage_.locked_at_start() - state.unlocked;

    const std::vector<Pickup>& pickups = stage_.level().pickups;
    const auto was_taken = [&](std::size_t pickup) {
        const auto [kind, index] = prize(pickup);
        if (kind == PrizeKind::ability) {
            const Moves moves = things().abilities[index].moves;
            return moves.any() && (moves & old.unlocked) == moves;
        }
        if (kind == PrizeKind::key) {
            const FlagId flag = things().keys[index].flag;
            return old.flags.has(flag) && old.flags.timer(flag) == nullptr;
        }
        if (before == nullptr) return old.stage.taken.has(pickup);
        const std::vector<Pickup>& earlier = before->stage_.level().pickups;
        for (std::size_t i = 0; i < earlier.size(); ++i) {
            if (earlier[i].bounds == pickups[pickup].bounds && old.stage.taken.has(i)) return true;
        }
        return false;
    };
    for (std::size_t pickup = 0; pickup < pickups.size(); ++pickup) {
        if (was_taken(pickup)) state.stage.taken.add(pickup);
    }
    return state;
}

void Adventure::adopt(State& loaded) const {
    if (loaded.layout != room_->layout) loaded = fitted(loaded);
    room_->gates.reserve(loaded.gates, loaded.flags);
}

// What a game and a renderer ask.

bool Adventure::flag(const State& state, std::string_view flag_name) {
    return state.flags.has(flag_id(flag_name));
}

void Adventure::set_flag(State& state, std::string_view flag_name, bool on) const {
    if (!on) return state.flags.clear(flag_id(flag_name));
    if (state.flags.set(flag_id(flag_name))) room_->gates.reserve(state.gates, state.flags);
}

bool Adventure::door_open(const State& state, std::size_t door) const {
    return room_->gates.door_open(state.gates, state.flags, door);
}

SwitchStatus Adventure::switch_status(const State& state, std::size_t index) const {
    HANGTIME_ASSERT(index < things().switches.size());
    const FlagId flag = things().switches[index].flag;
    const TimedFlag* timer = state.flags.timer(flag);
    return {state.flags.has(flag), timer != nullptr ? timer->left * rules().tick_seconds() : 0};
}

CrumbleStatus Adventure::crumble_status(const State& state, std::size_t crumble) const {
    return room_->gates.crumble_status(state.gates, crumble, rules().tick_rate());
}

bool Adventure::key_taken(const State& state, std::size_t key) const {
    HANGTIME_ASSERT(key < things().keys.size());
    return state.stage.taken.has(room_->prize_pickups[key]);
}

bool Adventure::ability_taken(const State& state, std::size_t ability) const {
    HANGTIME_ASSERT(ability < things().abilities.size());
    return state.stage.taken.has(room_->prize_pickups[things().keys.size() + ability]);
}

Vec2 Adventure::mover_place(const State& state, std::size_t mover, Vec2 point, double alpha) const {
    const int tick_rate = rules().tick_rate();
    if (mover_on_stage(mover)) {
        const Platform& platform = stage_.level().platforms[room_->mover_places[mover].index];
        return platform.place(point, std::max(state.stage.tick - 1 + alpha, 0.0) / tick_rate);
    }
    const std::uint32_t index = room_->mover_places[mover].index;
    return room_->movers.platform(index).place(
        point, Movers::seconds_at(state.movers[index], alpha, tick_rate));
}

bool Adventure::mover_on_stage(std::size_t mover) const {
    HANGTIME_ASSERT(mover < room_->mover_places.size());
    return !room_->mover_places[mover].clocked;
}

Prize Adventure::prize(std::size_t pickup) const {
    return pickup < room_->prizes.size() ? room_->prizes[pickup] : Prize{};
}

AdventureView Adventure::world(const State& state) const {
    return {stage_, *room_, state};
}

const Things& Adventure::things() const {
    return room_->things;
}

std::shared_ptr<const Level> Adventure::source() const {
    return room_->source;
}

}  // namespace hangtime
