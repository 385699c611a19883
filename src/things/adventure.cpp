// The stock game: its state, how it starts, and what a game asks of it. Its tick is in
// adventure_tick.cpp.
#include <algorithm>
#include <utility>

#include <hangtime/things/adventure.hpp>

#include "things/crossings.hpp"

namespace hangtime {
namespace {

/// A spawn in a flip zone starts flipped. One that is in a ceiling has its body below it.
bool starts_flipped(const FlipZones& flips, const World& world, Vec2 feet, double height) {
    const Vec2 half{0, height / 2};
    return flips.contains(feet + half) ||
           (flips.contains(feet - half) && !world.solid_at(feet - half, all_layers) &&
            world.solid_at(feet + half / 4, all_layers));
}

}  // namespace

void describe(StateTable& table, AdventureState& state) {
    table.add("stage", state.stage);
    table.add("flags", state.flags);
    table.add("unlocked", state.unlocked);
    table.add("room", state.room);
    table.add("room_key", state.room_key, {InSearch::ignored});
    table.add("layout", state.layout, {InSearch::ignored});
    table.add("gates", state.gates);
    table.add("movers", state.movers);
    table.add("actors", state.actors);
    table.add("crates", state.crates);
    table.add("awake", state.awake);
    table.add("kept", state.kept, {.legal = Range{0, Atlas::max_rooms}});
    table.add("taken", state.taken);
    table.add("visited", state.visited, {InSearch::ignored});
    table.add("checkpoints", state.checkpoints, {InSearch::ignored});
}

// Making a game and its states.

Adventure::Adventure(std::shared_ptr<const detail::RoomCache> rooms)
    : rooms_{std::move(rooms)},
      stage_{rooms_->first().stage},
      crate_rules_{CrateRules::from(rules())} {}

Result<Adventure> Adventure::from(const Atlas& atlas, const Tuning& tuning, int tick_rate) {
    auto rooms = detail::RoomCache::from(atlas, tuning, tick_rate);
    if (!rooms) return rooms.error();
    return Adventure{std::move(*rooms)};
}

Result<Adventure> Adventure::from(const Stage& bare) {
    return from(bare, read_things(bare.level(), bare.rules().tuning().moves));
}

Result<Adventure> Adventure::from(const Stage& bare, Things things) {
    auto room = detail::Room::from(bare.shared_level(), std::move(things));
    if (!room) return room.error();
    auto tuned = detail::TunedRoom::from(std::move(*room), bare.rules(), bare.locked_at_start());
    if (!tuned) return tuned.error();
    return Adventure{std::make_shared<const detail::RoomCache>(Atlas::of(bare.shared_level()),
                                                               std::move(*tuned), Moves{})};
}

Result<> Adventure::retune(const Tuning& tuning, int tick_rate) {
    Result<detail::TunedRoom> first = rooms_->first().retuned(tuning, tick_rate);
    if (!first) return first.error();
    *this = Adventure{std::make_shared<const detail::RoomCache>(rooms_, std::move(*first))};
    return {};
}

AdventureState Adventure::start(std::size_t players) const {
    return start_at(stage().level().spawn, players);
}

AdventureState Adventure::start_at(Vec2 feet, std::size_t players) const {
    return start_in(atlas().start(), feet, players).value();
}

Result<AdventureState> Adventure::start_in(std::size_t room, Vec2 feet, std::size_t players) const {
    if (const Result<> loaded = load_room(room); !loaded) return loaded.error();
    const Vec2 middle = feet + Vec2{0, rules().tuning().body.height / 2};
    if (!rooms_->is_lone() && !rooms_->border(room).bounds.contains(middle)) {
        for (const std::uint32_t other : atlas().rooms_near(room, {middle, middle})) {
            if (rooms_->find(other) != nullptr)
                return placed(other, feet - atlas().offset(room, other), players);
        }
    }
    return placed(room, feet, players);
}

AdventureState Adventure::placed(std::size_t room, Vec2 feet, std::size_t players) const {
    const detail::TunedRoom& tuned = (*rooms_)[room];
    State state = vacant(room);
    state.stage = tuned.stage.start_at(feet, players);
    reserve(state);

    // The stage stood them on its own terrain alone.
    const AdventureView view = world(state);
    const FlipZones& flips = rooms_->is_lone() ? tuned.room->flips : rooms_->border(room).flips;
    const bool flipped = starts_flipped(flips, view, feet, rules().tuning().body.height);
    const Player first = tuned.stage.spawn(feet, flipped, view);
    for (Player& player : state.stage.players) player = first;
    if (!rooms_->is_lone())
        std::fill_n(state.checkpoints.begin(), players,
                    detail::RoomCheckpoint{state.room_key, first.checkpoint});
    state.actors =
        tuned.actors.start({state.stage.players.begin(), state.stage.players.size()}, view);
    return state;
}

/// A room as it is before play, with no player.
AdventureState Adventure::vacant(std::size_t room) const {
    const RoomState& fresh = rooms_->fresh(room);
    State state{.room = fresh.room,
                .room_key = fresh.room_key,
                .layout = fresh.layout,
                .gates = fresh.gates,
                .movers = fresh.movers,
                .actors = fresh.actors,
                .crates = fresh.crates};
    if (!rooms_->is_lone()) state.visited.push_back(state.room_key);
    return state;
}

void Adventure::reserve(State& state) const {
    if (rooms_->is_lone()) return room_of(state).gates.reserve(state.gates, state.flags);
    Events none;
    detail::Crossings{*rooms_, state, none}.reserve();
}

// What a game and a renderer ask.

bool Adventure::flag(const State& state, std::string_view flag_name) {
    return state.flags.has(flag_id(flag_name));
}

void Adventure::set_flag(State& state, std::string_view flag_name, bool on) const {
    if (!on) return state.flags.clear(flag_id(flag_name));
    if (state.flags.set(flag_id(flag_name))) reserve(state);
}

const Atlas& Adventure::atlas() const {
    return rooms_->atlas();
}

Result<> Adventure::load_room(std::size_t room) const {
    return rooms_->load(room);
}

Result<> Adventure::room_problem() const {
    return rooms_->problem();
}

bool Adventure::visited(const State& state, std::size_t room) const {
    return room == state.room ||
           std::binary_search(state.visited.begin(), state.visited.end(), atlas().key(room));
}

std::optional<AdventureState> Adventure::seen_from(const State& state, std::size_t room) const {
    if (!load_room(room)) return std::nullopt;
    State seen = state;
    Events none;
    if (room != state.room)
        detail::Crossings{*rooms_, seen, none}.recentre(static_cast<std::uint32_t>(room));
    return seen;
}

const Things* Adventure::things_in(std::size_t room) const {
    const detail::TunedRoom* tuned = rooms_->find(room);
    return tuned != nullptr ? &tuned->room->things : nullptr;
}

const Stage* Adventure::stage_in(std::size_t room) const {
    const detail::TunedRoom* tuned = rooms_->find(room);
    return tuned != nullptr ? &tuned->stage : nullptr;
}

bool Adventure::door_open(const State& state, std::size_t door) const {
    return room_of(state).gates.door_open(state.gates, state.flags, door);
}

SwitchStatus Adventure::switch_status(const State& state, std::size_t index) const {
    HANGTIME_ASSERT(index < things(state).switches.size());
    const FlagId flag = things(state).switches[index].flag;
    const TimedFlag* timer = state.flags.timer(flag);
    return {state.flags.has(flag), timer != nullptr ? timer->left * rules().tick_seconds() : 0};
}

CrumbleStatus Adventure::crumble_status(const State& state, std::size_t crumble) const {
    return room_of(state).gates.crumble_status(state.gates, crumble, rules().tick_rate());
}

bool Adventure::key_taken(const State& state, std::size_t key) const {
    HANGTIME_ASSERT(key < things(state).keys.size());
    return state.stage.taken.has(room_of(state).prize_pickups[key]);
}

bool Adventure::ability_taken(const State& state, std::size_t ability) const {
    const detail::Room& room = room_of(state);
    HANGTIME_ASSERT(ability < room.things.abilities.size());
    return state.stage.taken.has(room.prize_pickups[room.things.keys.size() + ability]);
}

Vec2 Adventure::mover_place(const State& state, std::size_t mover, Vec2 point, double alpha) const {
    const detail::Room& room = room_of(state);
    const int tick_rate = rules().tick_rate();
    if (mover_on_stage(mover, state.room)) {
        const Platform& platform = room.level->platforms[room.mover_places[mover].index];
        return platform.place(point, std::max(state.stage.tick - 1 + alpha, 0.0) / tick_rate);
    }
    const std::uint32_t index = room.mover_places[mover].index;
    return room.movers.platform(index).place(
        point, Movers::seconds_at(state.movers[room.movers.clock_of(index)], alpha, tick_rate));
}

bool Adventure::mover_on_stage(std::size_t mover, std::size_t room) const {
    const auto& places = (*rooms_)[room].room->mover_places;
    HANGTIME_ASSERT(mover < places.size());
    return !places[mover].clocked;
}

std::size_t Adventure::mover_clock(std::size_t mover, std::size_t room) const {
    HANGTIME_ASSERT(!mover_on_stage(mover, room));
    const detail::Room& owner = *(*rooms_)[room].room;
    return owner.movers.clock_of(owner.mover_places[mover].index);
}

Prize Adventure::prize(std::size_t pickup, std::size_t room) const {
    const std::vector<Prize>& prizes = (*rooms_)[room].room->prizes;
    return pickup < prizes.size() ? prizes[pickup] : Prize{};
}

AdventureView Adventure::world(const State& state) const {
    return {*rooms_, state};
}

const Things& Adventure::things() const {
    return rooms_->first().room->things;
}

std::shared_ptr<const Level> Adventure::source() const {
    return rooms_->first().room->source;
}

const detail::Room& Adventure::room_of(const State& state) const {
    return *(*rooms_)[state.room].room;
}

}  // namespace hangtime
