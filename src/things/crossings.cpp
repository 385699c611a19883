// How play moves from room to room: what is carried over an edge, which rooms run, and what is
// remembered of the rest.
#include "things/crossings.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "base/inlining.hpp"

namespace hangtime::detail {
namespace {

/// The share of its size by which a body's middle must pass an edge to change room.
constexpr double crossing_share = 0.25;

template <class List>
auto place_of_room(List& list, RoomKey key) {
    return std::partition_point(list.begin(), list.end(),
                                [&](const auto& one) { return one.room_key < key; });
}

/// With some to spare, so that coming back to a room does not allocate.
template <class Item>
void make_room_for(std::vector<Item>& list, std::size_t more) {
    const std::size_t needed = list.size() + more;
    if (list.capacity() < needed) list.reserve(needed + needed / 2 + 8);
}

template <class Things>
void reserve_like(Things& things, const RoomState& like) {
    things.gates.crumbles.reserve(like.gates.crumbles.capacity());
    things.gates.doorways.reserve(like.gates.doorways.capacity());
    things.movers.reserve(like.movers.size());
    things.actors.reserve(like.actors.size());
    things.crates.all.reserve(like.crates.size());
    things.crates.by_x.reserve(like.crates.size());
    things.crates.by_y.reserve(like.crates.size());
}

/// The id by which `to` knows a surface or a sensor that `from` knows by `id`.
std::uint32_t retagged(std::uint32_t id, const Border& from, const Border& to) {
    if (!Border::takes_tag(id)) return id;
    const std::uint32_t plain = id & ~Border::tag_bits;
    if ((id & Border::tag_bits) == from.tag_of(to.room)) return plain;
    const std::optional<std::uint32_t> owner = from.owner_of(id);
    return plain | (owner ? to.tag_of(*owner) : Border::tag_bits);
}

/// A strike remembers the actors that it has hit.
void retag_targets(StrikeState& strike, const Border& from, const Border& to) {
    for (std::uint32_t& id : strike.hit) {
        if ((id & ~Border::tag_bits) - Actors::first_id < Things::max_bodies)
            id = retagged(id, from, to);
    }
}

std::uint32_t renumbered_rope(std::uint32_t id, const Border& from, const Border& to) {
    const auto same = [&](const Border::RopeSource& rope) {
        return id < from.ropes.size() && rope.room == from.ropes[id].room &&
               rope.index == from.ropes[id].index;
    };
    return static_cast<std::uint32_t>(std::find_if(to.ropes.begin(), to.ropes.end(), same) -
                                      to.ropes.begin());
}

bool names_a_surface(const EventRecord& event) {
    constexpr Flags<Event, std::uint64_t> types{Event::land, Event::bonk,   Event::bump,
                                                Event::drop, Event::bounce, Event::enter,
                                                Event::leave};
    return types.has(event.type);
}

bool has_footing(const Character& hero) {
    constexpr Moves holds{Move::ladder, Move::climb, Move::ledge_grab, Move::rope, Move::swim};
    return hero.body.grounded || (hero.active & hero.control & holds).any();
}

bool is_playing(const Player& player) {
    return player.alive() && !player.finished;
}

}  // namespace

// What is remembered of rooms that are not awake.

const RoomState* find_kept(const AdventureState& state, RoomKey key, const Room& room) {
    const auto kept = place_of_room(state.kept, key);
    const bool found = kept != state.kept.end() && kept->room_key == key;
    return found && kept->layout == room.layout ? &*kept : nullptr;
}

TakenPickups refit_pickups(const Room& room, const TakenPickups& taken, const AdventureState& state,
                           const Level* before) {
    std::vector<Box> places;
    for (std::size_t i = 0; before != nullptr && i < before->pickups.size(); ++i) {
        if (taken.has(i)) places.push_back(before->pickups[i].bounds);
    }
    const BoxIndex emptied{places};
    const auto is_gone = [&](std::size_t pickup) {
        const auto [kind, index] = pickup < room.prizes.size() ? room.prizes[pickup] : Prize{};
        if (kind == PrizeKind::ability) {
            const Moves moves = room.things.abilities[index].moves;
            return moves.any() && (moves & state.unlocked) == moves;
        }
        if (kind == PrizeKind::key) {
            const FlagId flag = room.things.keys[index].flag;
            return state.flags.has(flag) && state.flags.timer(flag) == nullptr;
        }
        if (before == nullptr) return taken.has(pickup);
        const Box& place = room.level->pickups[pickup].bounds;
        bool gone = false;
        emptied.each(place, [&](std::uint32_t i) { gone = gone || places[i] == place; });
        return gone;
    };
    TakenPickups fitted;
    for (std::size_t pickup = 0; pickup < room.level->pickups.size(); ++pickup) {
        if (is_gone(pickup)) fitted.add(pickup);
    }
    return fitted;
}

TakenPickups recall_pickups(AdventureState& state, RoomKey key, const Room& room) {
    TakenPickups taken;
    bool edited = false;
    const auto first = place_of_room(state.taken, key);
    auto last = first;
    for (; last != state.taken.end() && last->room_key == key; ++last) {
        taken.set_word(last->word, last->bits);
        edited = last->layout != room.layout;
    }
    state.taken.erase(first, last);
    return edited ? refit_pickups(room, taken, state, nullptr) : taken;
}

void store_pickups(AdventureState& state, RoomKey key, std::uint64_t layout,
                   const TakenPickups& taken) {
    auto place = place_of_room(state.taken, key);
    for (std::size_t word = taken.word_count(); word-- > 0;) {
        if (taken.word(word) == 0) continue;
        place = state.taken.insert(
            place, {key, static_cast<std::uint8_t>(word), taken.word(word), layout});
    }
}

// A tick.

HANGTIME_NOINLINE void Crossings::prepare_rooms() {
    for (std::size_t player = 0; player < players().size(); ++player) {
        if (players()[player].dead_ticks == 1) prepare_respawn(player);
    }
    for (const Player& player : players()) {
        if (player.alive() && is_near_edge(player)) wake_around(player.character);
    }
}

void Crossings::wake_around(const Character& hero) {
    Box area = hero.body.bounds().swept(hero.body.total_velocity() * rules().tick_seconds());
    if (hero.active.has(Move::strike)) area = area.grown(rules().tuning().strike.reach);
    area = area.grown(wake_distance);
    if (!border_->inner.contains(area)) wake_near(area);
}

std::span<const Adjoining> Crossings::find_stages(const Box& area) {
    alone_ = nullptr;
    if (!border_->inner.contains(area)) wake_near(area);
    if (adjoining_.size() == state_.awake.size()) return {adjoining_.begin(), adjoining_.size()};
    adjoining_.clear();
    for (RoomState& other : state_.awake) {
        adjoining_.push({&rooms_[other.room].stage, &other.taken,
                         rooms_.offset(*border_, other.room), border_->tag_of(other.room),
                         static_cast<std::uint16_t>(other.room ^ state_.room)});
    }
    return {adjoining_.begin(), adjoining_.size()};
}

bool Crossings::holds(const Body& body, double depth) const {
    const Vec2 head = body.feet() + Vec2{0, body.up() * depth};
    return !atlas().rooms_near(state_.room, Box::around(body.feet(), head)).empty();
}

void Crossings::credit_events() {
    for (EventRecord& event : events_) {
        if (event.type == Event::checkpoint) {
            const std::uint32_t room = event.room ^ state_.room;
            const Box& box = rooms_[room].stage.level().checkpoints[event.id];
            const bool flipped = players()[event.actor].checkpoint_flipped;
            set_checkpoint(event.actor, room, {box.center().x, flipped ? box.max.y : box.min.y});
        } else if (event.type == Event::grab && event.room == 0 &&
                   players()[event.actor].character.control.has(Move::rope) &&
                   event.id < border_->ropes.size()) {
            const Border::RopeSource& rope = border_->ropes[event.id];
            event.room = static_cast<std::uint16_t>(rope.room ^ state_.room);
            event.id = rope.index;
        } else if (names_a_surface(event)) {
            const std::uint32_t room = border_->owner_of(event.id).value_or(state_.room);
            if (room == state_.room) continue;
            event.room = static_cast<std::uint16_t>(room ^ state_.room);
            event.id &= ~Border::tag_bits;
        }
    }
}

HANGTIME_NOINLINE void Crossings::settle_rooms() {
    follow_leader();
    if (players().size() > 1) fetch_stragglers();
    if (border_->settings.respawn_at_entrance) mark_entrances();
    if (!state_.awake.empty()) let_rooms_sleep();
    for (EventRecord& event : events_) {
        event.room ^= static_cast<std::uint16_t>(state_.room);
        // A respawn or a portal changes room before the player is placed.
        if (event.type == Event::room)
            event.position = players()[event.actor].character.body.feet();
        event.tick = state_.stage.tick;
    }
}

// Changing room.

void Crossings::follow_leader() {
    const std::optional<std::size_t> first = leader();
    if (!first) return;
    if (const auto room = room_entered(players()[*first].character.body)) enter(*room, *first);
}

/// The first player who is in play, or else alive.
std::optional<std::size_t> Crossings::leader() const {
    std::optional<std::size_t> finished;
    for (std::size_t player = 0; player < players().size(); ++player) {
        if (is_playing(players()[player])) return player;
        if (!finished && players()[player].alive()) finished = player;
    }
    return finished;
}

/// The first other room that holds its middle, once that is well out of the current one.
std::optional<std::uint32_t> Crossings::room_entered(const Body& body) const {
    if (is_well_inside(border_->bounds, body, 0)) return std::nullopt;
    const Vec2 middle = body.bounds().center();
    const Vec2 slack = body.size * crossing_share;
    if (border_->bounds.touches({middle - slack, middle + slack})) return std::nullopt;
    for (const std::uint32_t room : atlas().rooms_near(state_.room, {middle, middle})) {
        if (rooms_.find(room) != nullptr) return room;
    }
    return std::nullopt;
}

void Crossings::enter(std::uint32_t room, std::size_t player) {
    // Their events would be taken for the next room's.
    const std::size_t taker = state_.stage.unreported.actor;
    while (const std::optional<std::uint32_t> pickup = state_.stage.unreported.pop()) {
        if (taker < players().size()) events_.push(event_of(taker, Event::pickup, *pickup));
    }

    const Moves locked = rooms_[state_.room].stage.locked_at_start() - state_.unlocked;
    const Moves now_locked = rooms_[room].stage.locked_at_start() - state_.unlocked;
    const bool had_flips = !border_->flips.empty();
    recentre(room);
    events_.push(event_of(player, Event::room, room));
    for (std::size_t index = 0; index < players().size(); ++index) {
        Character& hero = players()[index].character;
        hero.locked = (hero.locked - (locked - now_locked)) | (now_locked - locked);
        // With no flip zone near, nothing else would turn it back.
        if (had_flips && border_->flips.empty() && hero.body.flipped && players()[index].alive()) {
            flip_gravity(hero, rules());
            events_.push(event_of(index, Event::flip));
        }
    }
    const auto place =
        std::lower_bound(state_.visited.begin(), state_.visited.end(), state_.room_key);
    if (place == state_.visited.end() || *place != state_.room_key)
        state_.visited.insert(place, state_.room_key);
}

void Crossings::jump_to(std::uint32_t room, std::size_t player) {
    for (std::size_t index = 0; index < players().size(); ++index) {
        Events left;
        players()[index].sensors.update({}, event_of(index, Event::leave), left);
        Crossings{rooms_, state_, left}.credit_events();
        for (const EventRecord& event : left) events_.push(event);
    }
    enter(room, player);
    while (!state_.awake.empty()) sleep(*state_.awake.begin());
}

void Crossings::recentre(std::uint32_t room) {
    if (room == state_.room) return;
    for (std::size_t player = 0; player < players().size(); ++player) checkpoint_room(player);
    const Border& from = *border_;
    swap_with(wake(room));
    std::sort(state_.awake.begin(), state_.awake.end(),
              [](const RoomState& a, const RoomState& b) { return a.room < b.room; });
    for (std::size_t player = 0; player < players().size(); ++player) shift_player(player, from);
}

/// Exchanges the current room with an awake one. The players are the caller's to move.
void Crossings::swap_with(RoomState& other) {
    const Vec2 shift = atlas().offset(other.room, state_.room);
    for (EventRecord& event : events_) {
        event.position += shift;
        event.room ^= static_cast<std::uint16_t>(other.room ^ state_.room);
    }
    const auto parts = [](auto& one, TakenPickups& taken) {
        return std::tie(one.room, one.room_key, one.layout, taken, one.gates, one.movers,
                        one.actors, one.crates);
    };
    auto own = parts(state_, state_.stage.taken);
    auto others = parts(other, other.taken);
    own.swap(others);
    border_ = &rooms_.border(state_.room);
    woken_.reset();
    adjoining_.clear();
}

/// Restates every position and id that a player holds, for the room that has become current.
void Crossings::shift_player(std::size_t player, const Border& from) {
    const Vec2 shift = atlas().offset(state_.room, from.room);
    Character& hero = players()[player].character;
    hero.body.position += shift;
    hero.previous_position += shift;
    hero.body.ground.point += shift;
    hero.body.ground.id = retagged(hero.body.ground.id, from, *border_);
    retag_targets(hero.strike, from, *border_);
    if (hero.rope.line.length > 0) {
        hero.rope.line.anchor += shift;
        hero.rope.id = renumbered_rope(hero.rope.id, from, *border_);
    }
    if (hero.rope.last != 0)
        hero.rope.last = renumbered_rope(hero.rope.last - 1, from, *border_) + 1;
    if (hero.nearby.has(Move::swim)) {
        hero.swim.bottom += shift.y;
        hero.swim.top += shift.y;
    }
    // Nothing tells a character of ropes and water in a room that has none near.
    if (!from.ropes_and_water.empty() && border_->ropes_and_water.empty())
        border_->ropes_and_water.update(hero, rules());
    for (std::uint32_t& id : players()[player].sensors.inside) id = retagged(id, from, *border_);

    const RoomCheckpoint& checkpoint = state_.checkpoints[player];
    set_checkpoint(
        player, static_cast<std::uint32_t>(atlas().find(checkpoint.room_key).value_or(from.room)),
        checkpoint.feet);
}

Crossings::Visit Crossings::start_visit(RoomState& other) {
    const Border& from = *border_;
    Visit visit{{}, atlas().offset(other.room, state_.room)};
    swap_with(other);
    for (Player& player : players()) {
        Character& hero = player.character;
        visit.places.push({hero.body.position, hero.previous_position, hero.body.ground.id});
        hero.body.position += visit.shift;
        hero.previous_position += visit.shift;
        hero.body.ground.id = retagged(hero.body.ground.id, from, *border_);
        retag_targets(hero.strike, from, *border_);
    }
    return visit;
}

void Crossings::end_visit(RoomState& other, const Visit& visit) {
    const Border& from = *border_;
    swap_with(other);
    for (std::size_t player = 0; player < players().size(); ++player) {
        Character& hero = players()[player].character;
        const Place& place = visit.places[player];
        hero.body.position = place.position + (hero.body.position - (place.position + visit.shift));
        hero.previous_position = place.previous_position;
        hero.body.ground.id = place.ground;
        retag_targets(hero.strike, from, *border_);
    }
}

// Checkpoints.

void Crossings::set_checkpoint(std::size_t player, std::uint32_t room, Vec2 feet) {
    state_.checkpoints[player] = {atlas().key(room), feet};
    players()[player].checkpoint = feet + atlas().offset(state_.room, room);
}

/// One that the game has set for itself is in the current room.
std::uint32_t Crossings::checkpoint_room(std::size_t player) {
    const RoomCheckpoint& known = state_.checkpoints[player];
    const std::optional<std::size_t> room = atlas().find(known.room_key);
    const Vec2 feet = players()[player].checkpoint;
    if (room && known.feet + atlas().offset(state_.room, *room) == feet)
        return static_cast<std::uint32_t>(*room);
    set_checkpoint(player, state_.room, feet);
    return state_.room;
}

/// While another player is in play the room stays, so a distant checkpoint gives way to theirs, or
/// to where they are.
HANGTIME_NOINLINE void Crossings::prepare_respawn(std::size_t player) {
    const std::uint32_t room = checkpoint_room(player);
    if (room == state_.room) return;
    const auto comes_first = [&](const Player& other) {
        return is_playing(other) || (&other < &players()[player] && other.dead_ticks == 1);
    };
    const auto other = std::find_if(players().begin(), players().end(), comes_first);
    if (other == players().end()) {
        jump_to(room, player);
        gather_at(player);
    } else if (!other->alive()) {
        players()[player].checkpoint_flipped = other->checkpoint_flipped;
        set_checkpoint(player, state_.room, other->checkpoint);
    } else if (!border_->adjoins(room)) {
        // It waits until they stand somewhere.
        if (!has_footing(other->character)) {
            ++players()[player].dead_ticks;
            return;
        }
        players()[player].checkpoint_flipped = other->character.body.flipped;
        set_checkpoint(player, state_.room, other->character.body.feet());
    }
}

void Crossings::mark_entrances() {
    for (std::size_t player = 0; player < players().size(); ++player) {
        const Body& body = players()[player].character.body;
        const bool on_fixed_ground = body.grounded && body.ground.id < LevelView::first_platform_id;
        if (state_.checkpoints[player].room_key == state_.room_key || !on_fixed_ground ||
            !is_playing(players()[player]) || !border_->bounds.grown(1e-6).contains(body.bounds()))
            continue;
        players()[player].checkpoint_flipped = body.flipped;
        set_checkpoint(player, state_.room, body.feet());
    }
}

// Several players.

void Crossings::gather_at(std::size_t player) {
    for (std::size_t other = 0; other < players().size(); ++other) {
        if (other != player && players()[other].alive()) bring(other, player);
    }
}

/// Those who are in a room that does not touch the current one.
void Crossings::fetch_stragglers() {
    const std::optional<std::size_t> first = leader();
    for (std::size_t player = 0; first && player < players().size(); ++player) {
        if (player == *first || !players()[player].alive()) continue;
        const std::optional<std::uint32_t> room = room_entered(players()[player].character.body);
        if (room && !border_->adjoins(*room)) bring(player, *first);
    }
}

/// To another player, or to its checkpoint if it is about to come back there.
void Crossings::bring(std::size_t player, std::size_t to) {
    Character& hero = players()[player].character;
    const Player& other = players()[to];
    const bool flipped = other.alive() ? other.character.body.flipped : other.checkpoint_flipped;
    const Vec2 feet = other.alive() ? other.character.body.feet() : other.checkpoint;
    hero.teleport(flipped ? feet - Vec2{0, hero.body.size.y} : feet);
    hero.body.flipped = flipped;
    settle(hero, rules(), AdventureView{rooms_, state_});
    events_.push(event_of(player, Event::respawn));
}

// Waking and sleeping.

void Crossings::wake_near(const Box& area) {
    if (woken_ && woken_->contains(area)) return;
    woken_ = area;
    for (const std::uint32_t room : rooms_.near(*border_, area)) {
        const TunedRoom* tuned = rooms_.find(room);
        if (tuned != nullptr && !tuned->room->only_terrain) wake(room);
    }
}

const RoomState& Crossings::things_in(std::uint32_t room) const {
    for (const RoomState& one : state_.awake) {
        if (one.room == room) return one;
    }
    const RoomState& fresh = rooms_.fresh(room);
    const RoomState* kept = find_kept(state_, fresh.room_key, *rooms_[room].room);
    return kept != nullptr ? *kept : fresh;
}

RoomState& Crossings::wake(std::uint32_t room) {
    AwakeRooms& awake = state_.awake;
    const auto place = [&] {
        return std::partition_point(awake.begin(), awake.end(),
                                    [&](const RoomState& one) { return one.room < room; });
    };
    if (RoomState* known = place(); known != awake.end() && known->room == room) return *known;
    if (awake.size() == AwakeRooms::capacity) {
        sleep(*std::find_if(awake.begin(), awake.end() - 1,
                            [&](const RoomState& one) { return !is_near_a_player(one); }));
    }

    // Storage passes from room to room, so each slot is made large enough for this one.
    const RoomState& fresh = rooms_.fresh(room);
    awake.slots_.resize(AwakeRooms::capacity);
    if (rooms_[room].room->has_things) {
        for (RoomState& slot : awake.slots_) reserve_like(slot, fresh);
        reserve_like(state_, fresh);
    }

    RoomState* woken = place();
    *awake.end() = things_in(room);
    std::rotate(woken, awake.end(), awake.end() + 1);
    ++awake.size_;
    woken->room = room;
    woken->taken = recall_pickups(state_, fresh.room_key, *rooms_[room].room);
    reserve();
    return *woken;
}

void Crossings::reserve() {
    std::size_t flags = 0;
    std::size_t words = 0;
    const auto add = [&](auto& things) {
        const Room& room = *rooms_[things.room].room;
        flags += room.things.keys.size() + room.things.switches.size();
        words += (room.level->pickups.size() + 63) / 64;
        things.gates.crumbles.reserve(room.things.crumbles.size());
        things.gates.doorways.reserve(room.things.doors.size());
    };
    add(state_);
    for (RoomState& room : state_.awake) add(room);
    make_room_for(state_.flags.lasting, flags);
    make_room_for(state_.flags.timed, flags);
    make_room_for(state_.taken, words);
    if (!rooms_[state_.room].room->has_things) return;
    for (RoomState& slot : state_.awake.slots_) reserve_like(slot, rooms_.fresh(state_.room));
}

/// Remembers its pickups and whatever persists there. The rest resets.
void Crossings::sleep(RoomState& room) {
    store_pickups(state_, room.room_key, room.layout, room.taken);
    const TunedRoom& tuned = rooms_[room.room];
    const Flags<Persist> persist =
        tuned.room->has_things ? rooms_.border(room.room).settings.persist : Flags<Persist>{};
    auto kept = place_of_room(state_.kept, room.room_key);
    const bool listed = kept != state_.kept.end() && kept->room_key == room.room_key;
    if (persist.any()) {
        if (!listed) kept = state_.kept.emplace(kept);
        *kept = rooms_.fresh(room.room);
        if (persist.has(Persist::enemies)) kept->actors = room.actors;
        if (persist.has(Persist::crates)) kept->crates = room.crates;
        if (persist.has(Persist::crumbles)) kept->gates.crumbles = room.gates.crumbles;
        if (persist.has(Persist::movers)) kept->movers = room.movers;
        for (MoverClock& clock : kept->movers) clock.running = false;
    } else if (listed) {
        state_.kept.erase(kept);
    }
    // Only a zone takes a push away again.
    if (!tuned.stage.level().zones.empty()) {
        for (Player& player : players()) player.character.push = {};
    }
    std::rotate(&room, &room + 1, state_.awake.end());
    --state_.awake.size_;
    woken_.reset();
    adjoining_.clear();
}

/// A neighbour waits until the leader stands somewhere, so that a jump out of it resets nothing.
void Crossings::let_rooms_sleep() {
    const std::optional<std::size_t> first = leader();
    const bool settled = first && has_footing(players()[*first].character);
    for (std::size_t slot = state_.awake.size(); slot-- > 0;) {
        RoomState& room = state_.awake.begin()[slot];
        if (rooms_[room.room].room->only_terrain ||
            ((settled || !border_->adjoins(room.room)) && !is_near_a_player(room)))
            sleep(room);
    }
}

bool Crossings::is_near_a_player(const RoomState& room) const {
    const Box reach = rooms_[room.room]
                          .room->reach.joined({{}, atlas().rooms()[room.room].size})
                          .moved(rooms_.offset(*border_, room.room));
    return std::any_of(players().begin(), players().end(), [&](const Player& player) {
        const Character& hero = player.character;
        const double strike = hero.active.has(Move::strike) ? rules().tuning().strike.reach : 0;
        return reach.touches(hero.body.bounds().grown(sleep_distance + strike));
    });
}

EventRecord Crossings::event_of(std::size_t player, Event type, std::uint32_t id) const {
    return {type,
            static_cast<std::uint8_t>(player),
            state_.stage.tick,
            players()[player].character.body.feet(),
            0,
            id};
}

}  // namespace hangtime::detail
