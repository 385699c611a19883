// States of an `Adventure` that come from elsewhere: from a file, or from before an edit.
#include <algorithm>
#include <functional>
#include <utility>

#include <hangtime/things/adventure.hpp>

#include "things/crossings.hpp"

namespace hangtime {
namespace {

using detail::RoomCache;

/// For an `AdventureState` or a `RoomState`.
template <class RoomPart>
Result<> check_things(const detail::Room& room, const RoomPart& part, const FlagState& flags) {
    if (part.actors.size() != room.things.actors.size())
        return Problem{"the state's actors are not this level's"};
    if (part.movers.size() != room.movers.clock_count())
        return Problem{"the state's movers are not this level's"};
    if (Result<> crates = part.crates.validate(room.things.crates.size()); !crates) return crates;
    return room.gates.validate(part.gates, flags);
}

template <class RoomPart>
Result<> check_room(const RoomCache& rooms, const RoomPart& part, const FlagState& flags) {
    if (part.room >= rooms.atlas().rooms().size() || rooms.atlas().key(part.room) != part.room_key)
        return Problem{"the state's room is not one of this world's"};
    if (Result<> loaded = rooms.load(part.room); !loaded) return loaded;
    return check_things(*rooms[part.room].room, part, flags);
}

template <class List, class Order>
bool is_in_order(const List& list, const Order& order) {
    return std::adjacent_find(list.begin(), list.end(), [&](const auto& a, const auto& b) {
               return std::invoke(order, a) >= std::invoke(order, b);
           }) == list.end();
}

Result<> check_other_rooms(const RoomCache& rooms, const AdventureState& state) {
    const Atlas& atlas = rooms.atlas();
    const auto word_of = [](const TakenInRoom& one) { return std::pair{one.room_key, one.word}; };
    const auto is_unfit = [&](const TakenInRoom& one) {
        return one.word >= TakenPickups::max_words;
    };
    if (!is_in_order(state.awake, &RoomState::room) || state.awake.find(state.room) != nullptr ||
        !is_in_order(state.kept, &RoomState::room_key) || !is_in_order(state.taken, word_of) ||
        !is_in_order(state.visited, std::identity{}) ||
        std::any_of(state.taken.begin(), state.taken.end(), is_unfit))
        return Problem{"the state's rooms are out of order or repeated"};
    for (const RoomState& awake : state.awake) {
        if (Result<> fits = check_room(rooms, awake, state.flags); !fits) return fits;
        if (atlas.rooms()[awake.room].plane != atlas.rooms()[state.room].plane)
            return Problem{"the state has a room awake that is on another plane"};
    }
    for (const RoomState& kept : state.kept) {
        if (Result<> fits = check_room(rooms, kept, state.flags); !fits) return fits;
    }
    for (std::size_t player = 0; player < state.stage.players.size(); ++player) {
        const std::optional<std::size_t> room = atlas.find(state.checkpoints[player].room_key);
        if (!room) return Problem{"the state's checkpoint is in none of this world's rooms"};
        if (Result<> loaded = rooms.load(*room); !loaded) return loaded;
    }
    return {};
}

/// The room of that name, if it is still there and loads.
std::optional<std::uint32_t> room_named(const RoomCache& rooms, RoomKey key) {
    const std::optional<std::size_t> room = rooms.atlas().find(key);
    if (!room || rooms.find(*room) == nullptr) return std::nullopt;
    return static_cast<std::uint32_t>(*room);
}

/// Gives it the index that its room has now. Returns false if that has gone or been edited.
template <class RoomPart>
bool renumber(const RoomCache& rooms, RoomPart& part) {
    const std::optional<std::uint32_t> room = room_named(rooms, part.room_key);
    if (!room || rooms.atlas().key(*room) != part.room_key) return false;
    part.room = *room;
    return rooms[*room].room->layout == part.layout;
}

void drop_edited(const RoomCache& rooms, std::vector<RoomState>& kept) {
    std::vector<RoomState> left;
    for (RoomState& room : kept) {
        if (renumber(rooms, room)) left.push_back(std::move(room));
    }
    kept = std::move(left);
}

/// One that has been edited goes to sleep.
void renumber_awake(const RoomCache& rooms, AdventureState& state) {
    const std::span<const RoomInfo> infos = rooms.atlas().rooms();
    std::vector<RoomState> left;
    for (RoomState& room : state.awake) {
        if (renumber(rooms, room) && infos[room.room].plane == infos[state.room].plane)
            left.push_back(std::move(room));
        else
            detail::store_pickups(state, room.room_key, room.layout, room.taken);
    }
    std::sort(left.begin(), left.end(),
              [](const RoomState& a, const RoomState& b) { return a.room < b.room; });
    state.awake.resize(left.size());
    std::move(left.begin(), left.end(), state.awake.begin());
}

/// Puts the pickups of every room into `state.taken`. With the game as it was, they go by place.
void carry_pickups(const RoomCache& rooms, const AdventureState& old, const RoomCache* before,
                   AdventureState& state) {
    AdventureState all;
    all.taken = old.taken;
    std::erase_if(all.taken,
                  [](const TakenInRoom& one) { return one.word >= TakenPickups::max_words; });
    detail::store_pickups(all, old.room_key, old.layout, old.stage.taken);
    for (const RoomState& awake : old.awake)
        detail::store_pickups(all, awake.room_key, awake.layout, awake.taken);

    for (auto first = all.taken.begin(), last = first; first != all.taken.end(); first = last) {
        TakenPickups taken;
        for (; last != all.taken.end() && last->room_key == first->room_key; ++last)
            taken.set_word(last->word, taken.word(last->word) | last->bits);
        const std::optional<std::size_t> room = rooms.atlas().find(first->room_key);
        const RoomKey key = room ? rooms.atlas().key(*room) : first->room_key;
        const auto was = before != nullptr ? room_named(*before, first->room_key) : std::nullopt;
        if (was && room && rooms.find(*room) != nullptr) {
            const detail::Room& now = *rooms[*room].room;
            taken = detail::refit_pickups(now, taken, old, &(*before)[*was].stage.level());
            detail::store_pickups(state, key, now.layout, taken);
        } else if (room || !rooms.is_lone()) {
            detail::store_pickups(state, key, first->layout, taken);
        }
    }
}

/// A checkpoint whose room has gone gives way to the world's start.
void carry_checkpoint(const RoomCache& rooms, const AdventureState& old, const Player& fresh,
                      std::size_t player, AdventureState& state) {
    detail::RoomCheckpoint checkpoint = old.checkpoints[player];
    if (checkpoint.room_key == old.room_key) checkpoint.feet = old.stage.players[player].checkpoint;
    std::optional<std::size_t> room = room_named(rooms, checkpoint.room_key);
    if (!room) {
        room = rooms.atlas().start();
        checkpoint.feet = fresh.checkpoint;
        state.stage.players[player].checkpoint_flipped = fresh.checkpoint_flipped;
    }
    state.stage.players[player].checkpoint =
        checkpoint.feet + rooms.atlas().offset(state.room, *room);
    if (!rooms.is_lone()) state.checkpoints[player] = {rooms.atlas().key(*room), checkpoint.feet};
}

/// With its last flip zone gone, nothing would turn a player back.
void turn_upright(AdventureState& state, std::size_t index, const Rules& rules) {
    Player& player = state.stage.players[index];
    if (player.character.body.flipped) flip_gravity(player.character, rules);
    detail::RoomCheckpoint& checkpoint = state.checkpoints[index];
    if (checkpoint.room_key != state.room_key || !std::exchange(player.checkpoint_flipped, false))
        return;
    // It was hung from the top of a cell.
    player.checkpoint.y -= 1;
    if (state.room_key != RoomKey::none) checkpoint.feet = player.checkpoint;
}

}  // namespace

Result<> Adventure::validate(const State& state) const {
    if (Result<> fits = check_room(*rooms_, state, state.flags); !fits) return fits;
    return check_other_rooms(*rooms_, state);
}

AdventureState Adventure::fitted(const State& old, const Adventure* before) const {
    const RoomCache& rooms = *rooms_;
    const std::optional<std::uint32_t> same = room_named(rooms, old.room_key);
    const std::size_t room =
        same.value_or(room_named(rooms, old.checkpoints[0].room_key).value_or(atlas().start()));
    const detail::Room& layout = *rooms[room].room;

    State state = vacant(room);
    state.stage.tick = old.stage.tick;
    state.stage.players = old.stage.players;
    state.flags = old.flags;
    state.unlocked = old.unlocked;
    carry_pickups(rooms, old, before != nullptr ? before->rooms_.get() : nullptr, state);
    state.stage.taken = detail::refit_pickups(
        layout, detail::recall_pickups(state, state.room_key, layout), old, nullptr);
    if (!rooms.is_lone()) {
        state.visited.insert(state.visited.end(), old.visited.begin(), old.visited.end());
        std::sort(state.visited.begin(), state.visited.end());
        state.visited.erase(std::unique(state.visited.begin(), state.visited.end()),
                            state.visited.end());
        state.kept = old.kept;
        drop_edited(rooms, state.kept);
    }

    const bool lost_flips = before != nullptr && layout.flips.empty() &&
                            !(*before->rooms_)[old.room].room->flips.empty();
    const Player fresh = start().stage.players[0];
    for (std::size_t index = 0; index < state.stage.players.size(); ++index) {
        Player& player = state.stage.players[index];
        player.character.locked = rooms[room].stage.locked_at_start() - state.unlocked;
        carry_checkpoint(rooms, old, fresh, index, state);
        if (lost_flips) turn_upright(state, index, rules());
        // One whose room has gone comes back at its checkpoint.
        if (!same) {
            player.character.teleport(player.checkpoint);
            player.dead_ticks = 1;
        }
    }
    reserve(state);
    return state;
}

void Adventure::adopt(State& loaded) const {
    const RoomCache& rooms = *rooms_;
    // `validate` says why a room does not load.
    if (const auto room = atlas().find(loaded.room_key); room && rooms.find(*room) == nullptr) {
        loaded.room = static_cast<std::uint32_t>(*room);
        return;
    }
    if (!renumber(rooms, loaded)) {
        loaded = fitted(loaded);
        return;
    }

    renumber_awake(rooms, loaded);
    drop_edited(rooms, loaded.kept);

    if (!rooms.is_lone()) {
        const Player fresh = start().stage.players[0];
        for (std::size_t player = 0; player < loaded.stage.players.size(); ++player)
            carry_checkpoint(rooms, loaded, fresh, player, loaded);
    }
    reserve(loaded);
}

}  // namespace hangtime
