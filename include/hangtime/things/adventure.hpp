#pragma once

// The stock game: a stage with things in it. The tool and the demo play it, and a game may build on
// it.

#include <memory>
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

    // What belongs to the room.
    std::uint64_t layout = 0;  ///< A hash of where its things are, which shows up an edited level.
    GateState gates{};
    std::vector<MoverClock> movers{};  ///< Of those that are not among the stage's platforms.
    std::vector<Actor> actors{};       ///< One for each of `Things::actors`.
    Crates crates{};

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
struct Room;
struct AdventureTick;
}  // namespace detail

/// The level and its things as a body meets them, in one state. It costs nothing to make, and the
/// game and the state must outlive it.
class HANGTIME_API AdventureView final : public World {
public:
    /// The surfaces and sensors of things have these ids plus their index.
    static constexpr std::uint32_t first_door_id = Gates::first_door_id;
    static constexpr std::uint32_t first_crumble_id = Gates::first_crumble_id;
    static constexpr std::uint32_t first_mover_id = Movers::first_id;
    static constexpr std::uint32_t first_crate_id = Crates::first_id;
    static constexpr std::uint32_t first_actor_id = Actors::first_id;
    static constexpr std::uint32_t first_player_id = Crowd::first_id;

    void gather(const Box& area, SurfaceList& surfaces) const override;
    bool solid_at(Vec2 point, Layers mask) const override;
    bool surely_empty(const Box& area) const override;
    void sense(const Box& area, Layers mask, SensorList& sensors) const override;

private:
    friend class Adventure;
    friend struct detail::AdventureTick;

    AdventureView(const Stage& stage, const detail::Room& room, const AdventureState& state)
        : level_{stage.world_at(state.stage.tick)},
          room_{&room},
          state_{&state},
          tick_rate_{stage.rules().tick_rate()},
          with_crates_{!state.crates.empty()} {}

    LevelView level_;
    const detail::Room* room_;
    const AdventureState* state_;
    int tick_rate_;
    bool with_crates_;
};

/// It never changes, and its copies share the level.
class HANGTIME_API Adventure {
public:
    using State = AdventureState;
    static constexpr const char* name = "hangtime";

    /// With the things that the stage's level holds, and the stage's tuning and locks.
    static Result<Adventure> from(const Stage& bare);
    static Result<Adventure> from(const Stage& bare, Things things);
    /// A failure changes nothing.
    Result<> retune(const Tuning& tuning, int tick_rate);

    State start(std::size_t players = 1) const;
    State start_at(Vec2 feet, std::size_t players = 1) const;
    /// Checks that a state from a file is one of this level.
    Result<> validate(const State& state) const;
    /// A state from before the level was edited, made fit for it. Players, flags and unlocked moves
    /// are kept, and the room starts afresh. Given the game as it was, pickups stay taken if they
    /// have not moved; otherwise they go by their index.
    State fitted(const State& old, const Adventure* before = nullptr) const;
    /// Readies a state that was read from a file, as `load_state` does: it is fitted only if the
    /// level's things or pickups have been edited since.
    void adopt(State& loaded) const;

    /// Takes one tick, with an input for each player in order. Never allocates.
    Events step(State& state, std::span<const Input> inputs) const;
    Events step(State& state, const Input& input) const { return step(state, {&input, 1}); }

    /// Whether a flag is set. Any name will do, and not only those of the level's things.
    static bool flag(const State& state, std::string_view flag_name);
    /// Sets it for good, or clears it, between ticks. This gives no event, and may allocate.
    void set_flag(State& state, std::string_view flag_name, bool on = true) const;

    // For drawing. Each takes an index in its list in `things()`.

    bool door_open(const State& state, std::size_t door) const;
    SwitchStatus switch_status(const State& state, std::size_t index) const;
    CrumbleStatus crumble_status(const State& state, std::size_t crumble) const;
    bool key_taken(const State& state, std::size_t key) const;
    bool ability_taken(const State& state, std::size_t ability) const;
    /// Where a point of a mover's shape is, `alpha` of the way through the last tick.
    Vec2 mover_place(const State& state, std::size_t mover, Vec2 point, double alpha = 1) const;
    /// Whether a mover is also one of the stage's platforms, as one is that never stops or hurts.
    bool mover_on_stage(std::size_t mover) const;
    /// What the stage's pickup with this index, the id of a `pickup` event, is.
    Prize prize(std::size_t pickup) const;

    AdventureView world(const State& state) const;
    const Things& things() const;
    /// Its level has the pickups, zones and platforms that the things add.
    const Stage& stage() const { return stage_; }
    const Rules& rules() const { return stage_.rules(); }
    const Atlas& atlas() const { return atlas_; }
    /// The level that it was made from.
    std::shared_ptr<const Level> source() const;

private:
    friend struct detail::AdventureTick;

    Adventure(Stage stage, std::shared_ptr<const detail::Room> room)
        : stage_{std::move(stage)}, room_{std::move(room)} {}

    Stage stage_;
    Atlas atlas_ = Atlas::of(stage_.shared_level());
    std::shared_ptr<const detail::Room> room_;
    Actors actors_;
    CrateRules crate_rules_ = CrateRules::from(stage_.rules());
};

}  // namespace hangtime
