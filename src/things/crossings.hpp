#pragma once

// How play moves from room to room.

#include <cmath>
#include <optional>
#include <span>

#include "stage/vicinity.hpp"
#include "things/room_cache.hpp"

namespace hangtime::detail {

/// What persists of a room that is not awake; null if nothing does, or it has been edited since.
const RoomState* find_kept(const AdventureState& state, RoomKey key, const Room& room);

/// Which of a room's pickups are gone, given those that were before it was edited. Keys and
/// abilities go by what the players have. Others go by their place if `before` is known, or else
/// by their index.
TakenPickups refit_pickups(const Room& room, const TakenPickups& taken, const AdventureState& state,
                           const Level* before);
/// Moves a room's pickups out of `AdventureState::taken`, and into it.
TakenPickups recall_pickups(AdventureState& state, RoomKey key, const Room& room);
void store_pickups(AdventureState& state, RoomKey key, std::uint64_t layout,
                   const TakenPickups& taken);

/// Whether the body is more than `margin` inside every side of the box.
inline bool is_well_inside(const Box& box, const Body& body, double margin) {
    const double half = body.size.x / 2 + margin;
    return body.position.x - half > box.min.x && body.position.x + half < box.max.x &&
           body.position.y - margin > box.min.y &&
           body.position.y + body.size.y + margin < box.max.y;
}

/// Wakes rooms, puts them to sleep and changes the current one, in a world of several.
///
/// Until `finish`, `EventRecord::room` is XORed with the current room. So it is 0 for an event of
/// the current room, and code that knows nothing of rooms makes right ones.
class Crossings final : public Vicinity {
public:
    Crossings(const RoomCache& rooms, AdventureState& state, Events& events)
        : rooms_{rooms}, state_{state}, events_{events}, border_{&rooms.border(state.room)} {}

    const Border& border() const { return *border_; }

    /// Before a tick: goes back to the checkpoint's room for a respawn, and wakes what is near.
    void begin() {
        if (players().size() != 1 || players()[0].dead_ticks == 1 || is_near_edge(players()[0]))
            prepare_rooms();
        if (state_.awake.empty()) alone_ = &border_->inner;
    }
    /// After the players have moved: credits their events to the rooms that they concern.
    void credit_events();
    /// Calls `act` with each awake room that has things made the current one.
    template <class Act>
    void visit_awake(const Act& act) {
        for (std::size_t slot = 0; slot < state_.awake.size(); ++slot) {
            RoomState& other = state_.awake.begin()[slot];
            if (!rooms_[other.room].room->has_things) continue;
            const Visit visit = start_visit(other);
            act();
            end_visit(other, visit);
        }
    }
    /// After a tick: follows the leader into another room, and lets those left behind sleep.
    void finish() {
        // `alone_` lasts only while no room is awake and the player's path is clear of all others.
        if (alone_ == nullptr || players().size() != 1 || !events_.empty() ||
            border_->settings.respawn_at_entrance)
            settle_rooms();
    }

    /// Enters a room that loads and may lie anywhere, and leaves all others. The players are the
    /// caller's to place.
    void jump_to(std::uint32_t room, std::size_t player);
    /// Brings the others to a player after `jump_to`.
    void gather_at(std::size_t player);

    /// The things of another room that loads, as one who entered it now would find them.
    const RoomState& things_in(std::uint32_t room) const;

    /// Makes a room that loads the current one. Nothing moves in the world.
    void recentre(std::uint32_t room);
    /// Makes room in the state, so that no tick allocates until another room is near.
    void reserve();

    bool holds(const Body& body, double depth) const override;

private:
    /// Tiles from a player at which a room wakes, and beyond which it may sleep. Both are less than
    /// a floor is thick.
    static constexpr double wake_distance = 0.5;
    static constexpr double sleep_distance = 0.75;

    /// What a visit changes about a player, to be put back without rounding.
    struct Place {
        Vec2 position;
        Vec2 previous_position;
        std::uint32_t ground;
    };
    struct Visit {
        FixedList<Place, StageState::max_players> places;
        Vec2 shift;
    };

    std::span<const Adjoining> find_stages(const Box& area) override;
    /// Whether another room may come within `wake_distance` of it, or of its strike, in this tick.
    bool is_near_edge(const Player& player) const {
        const Character& hero = player.character;
        const Vec2 velocity = hero.body.total_velocity();
        const double path = (std::abs(velocity.x) + std::abs(velocity.y)) * rules().tick_seconds();
        return hero.active.has(Move::strike) ||
               !is_well_inside(border_->inner, hero.body, wake_distance + path);
    }
    void prepare_rooms();
    void wake_around(const Character& hero);
    void settle_rooms();

    Visit start_visit(RoomState& other);
    void end_visit(RoomState& other, const Visit& visit);
    void swap_with(RoomState& other);
    void shift_player(std::size_t player, const Border& from);

    void wake_near(const Box& area);
    RoomState& wake(std::uint32_t room);
    void sleep(RoomState& room);
    void let_rooms_sleep();
    bool is_near_a_player(const RoomState& room) const;

    void follow_leader();
    void enter(std::uint32_t room, std::size_t player);
    void prepare_respawn(std::size_t player);
    void mark_entrances();
    void fetch_stragglers();
    void bring(std::size_t player, std::size_t to);
    void set_checkpoint(std::size_t player, std::uint32_t room, Vec2 feet);
    std::uint32_t checkpoint_room(std::size_t player);
    std::optional<std::uint32_t> room_entered(const Body& body) const;
    std::optional<std::size_t> leader() const;
    EventRecord event_of(std::size_t player, Event type, std::uint32_t id = 0) const;

    const Atlas& atlas() const { return rooms_.atlas(); }
    const Rules& rules() const { return rooms_.first().stage.rules(); }
    std::span<Player> players() const {
        return {state_.stage.players.begin(), state_.stage.players.size()};
    }

    const RoomCache& rooms_;
    AdventureState& state_;
    Events& events_;
    const Border* border_;
    // Both are cleared when a room sleeps or becomes the current one.
    std::optional<Box> woken_;  ///< All rooms that reach it are awake.
    FixedList<Adjoining, AwakeRooms::capacity> adjoining_;
};

}  // namespace hangtime::detail
