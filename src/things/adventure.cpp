// The stock game: its state, its world, and what a game asks of it. Its tick is in
// adventure_tick.cpp.
#include <algorithm>
#include <utility>

#include <hangtime/things/adventure.hpp>

#include "things/room.hpp"

namespace hangtime {
namespace {

/// A spawn in a flip zone starts flipped. One that is in a ceiling has its body below it.
bool starts_flipped(const FlipZones& flips, const World& world, Vec2 feet, double height) {
    const Vec2 half{0, height / 2};
    return flips.contains(feet + half) ||
           (flips.contains(feet - half) && !world.solid_at(feet - half, all_layers) &&
            world.solid_at(feet + half / 4, all_layers));
}

/// Whether a pickup of `game` is gone in a state of the level as it was `before`, if that is known.
bool was_taken(const Adventure& game, std::size_t pickup, const AdventureState& old,
               const Adventure* before) {
    const auto [kind, index] = game.prize(pickup);
    if (kind == PrizeKind::ability) {
        const Moves moves = game.things().abilities[index].moves;
        return moves.any() && (moves & old.unlocked) == moves;
    }
    if (kind == PrizeKind::key) {
        const FlagId flag = game.things().keys[index].flag;
        return old.flags.has(flag) && old.flags.timer(flag) == nullptr;
    }
    if (before == nullptr) return old.stage.taken.has(pickup);
    const Box& place = game.stage().level().pickups[pickup].bounds;
    const std::vector<Pickup>& earlier = before->stage().level().pickups;
    for (std::size_t i = 0; i < earlier.size(); ++i) {
        if (earlier[i].bounds == place && old.stage.taken.has(i)) return true;
    }
    return false;
}

}  // namespace

// The state, and the world that bodies meet in it.

void describe(StateTable& table, AdventureState& state) {
    table.add("stage", state.stage);
    table.add("flags", state.flags);
    table.add("unlocked", state.unlocked);
    table.add("room", state.room);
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
    game.atlas_ = Atlas::of(bare.shared_level());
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
    const bool flipped = starts_flipped(room_->flips, view, feet, rules().tuning().body.height);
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
    for (std::size_t pickup = 0; pickup < stage_.level().pickups.size(); ++pickup) {
        if (was_taken(*this, pickup, old, before)) state.stage.taken.add(pickup);
    }

    // With its last flip zone gone, nothing would turn a player back.
    const bool lost_flips =
        before != nullptr && !before->room_->flips.empty() && room_->flips.empty();
    for (Player& player : state.stage.players) {
        player.character.locked = stage_.locked_at_start() - state.unlocked;
        if (!lost_flips) continue;
        if (player.character.body.flipped) flip_gravity(player.character, rules());
        // It was hung from the top of a cell.
        if (std::exchange(player.checkpoint_flipped, false)) player.checkpoint.y -= 1;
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
