#pragma once

// The stock game: a world of rooms with things in them. The tool and the demo play it, and a game
// may build on it.

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <hangtime/stage/atlas.hpp>
#include <hangtime/stage/stage.hpp>
#include <hangtime/things/actors.hpp>
#include <hangtime/things/crates.hpp>
#include <hangtime/things/crowd.hpp>
#include <hangtime/things/gates.hpp>
#include <hangtime/things/movers.hpp>
#include <hangtime/things/rooms.hpp>
#include <hangtime/things/things.hpp>

namespace hangtime {

/// All that changes while an `Adventure` is played. A snapshot is an assignment.
struct AdventureState {
    StageState stage{};

    // What lasts from room to room.
    FlagState flags{};
    Moves unlocked{};  ///< By abilities.

    /// The index in the atlas of the current room. Every position counts from its bottom left.
    std::uint32_t room = 0;
    RoomKey room_key{};  ///< The same by name, for a save.

    // What belongs to the room.
    std::uint64_t layout = 0;  ///< A hash of where its things are, which shows up an edited level.
    GateState gates{};
    std::vector<MoverClock> movers{};  ///< Of those that are not among the stage's platforms.
    std::vector<Actor> actors{};       ///< One for each of `Things::actors`.
    Crates crates{};

    // The rest of a world. In a lone level it stays empty. Each list is in order of room.
    detail::AwakeRooms awake{};
    std::vector<RoomState> kept{};  ///< Rooms with things that persist, as they last went to sleep.
    ReservedList<TakenInRoom>
        taken{};                     ///< The pickups of rooms that are neither current nor awake.
    std::vector<RoomKey> visited{};  ///< For a map screen. A search ignores it.
    std::array<detail::RoomCheckpoint, StageState::max_players> checkpoints{};

    Character& hero() { return stage.hero(); }
    const Character& hero() const { return stage.hero(); }
};

HANGTIME_API void describe(StateTable& table, AdventureState& state);

enum class PrizeKind : std::uint8_t { none, key, ability };

/// What a pickup of an `Adventure` is.
struct Prize {
    PrizeKind kind = PrizeKind::none;
    std::uint32_t index = 0;  ///< In `Things::keys` or `Things::abilities`.
};

/// For drawing a switch.
struct SwitchStatus {
    bool down = false;        ///< Its flag is set.
    double seconds_left = 0;  ///< 0 if that is for good.
};

namespace detail {
struct AdventureTick;
struct Border;
struct Room;
class RoomCache;
struct TunedRoom;
}  // namespace detail

/// The current room and its things as a body meets them, in one state, and at its edges the other
/// rooms. It costs nothing to make, and the game and the state must outlive it.
class HANGTIME_API AdventureView final : public World {
public:
    /// The surfaces and sensors of things have these ids plus their index. Those of another room
    /// also have some of the bits 20 to 25 set.
    static constexpr std::uint32_t first_door_id = Gates::first_door_id;
    static constexpr std::uint32_t first_crumble_id = Gates::first_crumble_id;
    static constexpr std::uint32_t first_mover_id = Movers::first_id;
    static constexpr std::uint32_t first_crate_id = Crates::first_id;
    static constexpr std::uint32_t first_actor_id = Actors::first_id;
    static constexpr std::uint32_t first_player_id = Crowd::first_id;

    void gather(const Box& area, SurfaceList& surfaces) const override;
    bool solid_at(Vec2 point, Layers mask) const override;
    bool surely_empty(const Box& area) const override;
    const Surface* level_floor(const Box& area) const override;
    void sense(const Box& area, Layers mask, SensorList& sensors) const override;

private:
    friend class Adventure;
    friend struct detail::AdventureTick;
    friend class detail::Crossings;
    friend class detail::RoomCache;
    friend class detail::ShiftedWorld;

    AdventureView(const detail::RoomCache& rooms, const AdventureState& state);
    AdventureView(const detail::RoomCache& rooms, const detail::TunedRoom& room,
                  const detail::Border* border, const AdventureState& state);

    bool is_at_edge(const Box& area) const;
    bool awake_rooms_intrude() const;
    bool no_thing_near(const Box& area) const;
    void gather_at_edge(const Box& area, SurfaceList& surfaces) const;
    bool solid_at_edge(Vec2 point, Layers mask) const;
    void sense_at_edge(const Box& area, Layers mask, SensorList& sensors) const;

    LevelView level_;
    const detail::Room* room_;
    const AdventureState* state_;
    const GateState* gates_;
    const std::vector<MoverClock>* movers_;
    const Crates* crates_;  ///< Null leaves them out.
    const detail::RoomCache* rooms_;
    const detail::Border* border_;  ///< Null leaves out the other rooms.
    Ticks tick_;
    int tick_rate_;
    bool fenced_ = false;  ///< The room's sides are walls, as they are to actors and crates.
};

/// It never changes, and its copies share the rooms, each of which is loaded when play comes next
/// to it. Threads may share it.
class HANGTIME_API Adventure {
public:
    using State = AdventureState;
    static constexpr const char* name = "hangtime";

    /// A world, in which each room's `moves` applies.
    static Result<Adventure> from(const Atlas& atlas, const Tuning& tuning, int tick_rate);
    /// A lone level, with the things that it holds, and the stage's tuning and locks.
    static Result<Adventure> from(const Stage& bare);
    static Result<Adventure> from(const Stage& bare, Things things);
    /// A failure changes nothing.
    Result<> retune(const Tuning& tuning, int tick_rate);

    State start(std::size_t players = 1) const;
    /// `feet` count from the room in which the world starts, and may lie in another.
    State start_at(Vec2 feet, std::size_t players = 1) const;
    /// `feet` count from that room. Fails if it does not load.
    Result<State> start_in(std::size_t room, Vec2 feet, std::size_t players = 1) const;
    /// Checks that a state from a file is one of this world.
    Result<> validate(const State& state) const;
    /// A state from before the world was edited, made fit for it. Players, flags, unlocked moves
    /// and checkpoints are kept, and the room starts afresh. Given the game as it was, pickups stay
    /// taken if they have not moved; otherwise they go by their index.
    State fitted(const State& old, const Adventure* before = nullptr) const;
    /// Readies a state that was read from a file, as `load_state` does. Rooms are found by name,
    /// and it is fitted only if the current one's things or pickups have been edited since.
    void adopt(State& loaded) const;

    /// Takes one tick, with an input for each player in order. It allocates only when it comes to,
    /// nears or leaves a room for the first time.
    Events step(State& state, std::span<const Input> inputs) const;
    Events step(State& state, const Input& input) const { return step(state, {&input, 1}); }

    /// Whether a flag is set. Any name will do, and not only those of the level's things.
    static bool flag(const State& state, std::string_view flag_name);
    /// Sets it for good, or clears it, between ticks. This gives no event, and may allocate.
    void set_flag(State& state, std::string_view flag_name, bool on = true) const;

    // Rooms, by their index in the atlas.

    const Atlas& atlas() const;
    /// Loads a room now, and not when play comes next to it.
    Result<> load_room(std::size_t room) const;
    /// The first problem that play has met, in any state: a room that failed to load, which is
    /// walled off, or a portal that leads nowhere.
    Result<> room_problem() const;
    /// Whether it has been the current room.
    bool visited(const State& state, std::size_t room) const;
    /// The same moment with another room as the current one, to draw that room as it stands. It is
    /// not for playing on. Empty if the room does not load.
    std::optional<State> seen_from(const State& state, std::size_t room) const;
    /// Null if the room does not load. The room of a state or of an event always does.
    const Things* things_in(std::size_t room) const;
    const Stage* stage_in(std::size_t room) const;

    // For drawing the state's room. Each takes an index in its list in `things(state)`.

    bool door_open(const State& state, std::size_t door) const;
    SwitchStatus switch_status(const State& state, std::size_t index) const;
    CrumbleStatus crumble_status(const State& state, std::size_t crumble) const;
    bool key_taken(const State& state, std::size_t key) const;
    bool ability_taken(const State& state, std::size_t ability) const;
    /// Where a point of a mover's shape is, `alpha` of the way through the last tick.
    Vec2 mover_place(const State& state, std::size_t mover, Vec2 point, double alpha = 1) const;
    /// Whether a mover is also one of the stage's platforms, as one is that never stops or hurts.
    bool mover_on_stage(std::size_t mover, std::size_t room) const;
    /// For any other mover, the index of its clock in the room's `movers`.
    std::size_t mover_clock(std::size_t mover, std::size_t room) const;
    /// What the stage's pickup with this index, the id of a `pickup` event, is.
    Prize prize(std::size_t pickup, std::size_t room) const;

    AdventureView world(const State& state) const;
    const Things& things(const State& state) const { return *things_in(state.room); }
    /// Its level has the pickups, zones and platforms that the things add.
    const Stage& stage(const State& state) const { return *stage_in(state.room); }
    const Rules& rules() const { return stage_.rules(); }

    // The same for a lone level, or the room in which a world starts.

    bool mover_on_stage(std::size_t mover) const { return mover_on_stage(mover, atlas().start()); }
    Prize prize(std::size_t pickup) const { return prize(pickup, atlas().start()); }
    const Things& things() const;
    const Stage& stage() const { return stage_; }
    /// The level that it was made from.
    std::shared_ptr<const Level> source() const;

private:
    friend struct detail::AdventureTick;

    explicit Adventure(std::shared_ptr<const detail::RoomCache> rooms);

    State placed(std::size_t room, Vec2 feet, std::size_t players) const;
    State vacant(std::size_t room) const;
    const detail::Room& room_of(const State& state) const;
    void reserve(State& state) const;

    std::shared_ptr<const detail::RoomCache> rooms_;
    Stage stage_;  ///< A copy of the first room's, so that a reference to it outlives a retune.
    CrateRules crate_rules_;
};

}  // namespace hangtime
