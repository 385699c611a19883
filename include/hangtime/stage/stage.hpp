#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <hangtime/base/containers.hpp>
#include <hangtime/character/step.hpp>
#include <hangtime/stage/level.hpp>
#include <hangtime/world/queries.hpp>

namespace hangtime {

struct Player {
    Character character{};
    Vec2 checkpoint{};      ///< Where it comes back.
    Ticks dead_ticks = 0;   ///< Ticks until it does; 0 while it is alive.
    bool finished = false;  ///< It has reached the goal, and takes no more input.

    SensorTracker sensors{};
    bool checkpoint_flipped = false;  ///< It comes back flipped, hanging from `checkpoint`.

    bool alive() const { return dead_ticks == 0; }
};

/// Which of a level's pickups are gone.
struct TakenPickups {
    std::array<std::uint64_t, Level::max_pickups / 64> words{};

    bool has(std::size_t pickup) const { return (words[pickup / 64] >> pickup % 64 & 1) != 0; }
    void add(std::size_t pickup) { words[pickup / 64] |= std::uint64_t{1} << pickup % 64; }
    void remove(std::size_t pickup) { words[pickup / 64] &= ~(std::uint64_t{1} << pickup % 64); }

    friend bool operator==(const TakenPickups&, const TakenPickups&) = default;
};

/// Pickups that one player took in a tick with no room for their events, which follow.
struct UnreportedPickups {
    TakenPickups pickups{};
    std::uint16_t count = 0;
    std::uint8_t actor = 0;

    friend bool operator==(const UnreportedPickups&, const UnreportedPickups&) = default;
};

/// All that changes while a level is played. It is trivially copyable: a snapshot is an assignment.
struct StageState {
    static constexpr std::size_t max_players = 4;

    Ticks tick = 0;
    FixedList<Player, max_players> players{};
    TakenPickups taken{};
    UnreportedPickups unreported{};

    /// The first player's character.
    Character& hero() { return players[0].character; }
    const Character& hero() const { return players[0].character; }

    /// An assignment that leaves out the room for absent players, which is most of a state.
    template <std::same_as<StageState> Exactly>
    friend void copy_used(Exactly& to, const Exactly& from) {
        if (&to == &from) return;
        const auto& [its_tick, its_players, its_taken, its_unreported] = from;
        to.tick = its_tick;
        to.players.clear();
        for (const Player& player : its_players) to.players.push(player);
        to.taken = its_taken;
        to.unreported = its_unreported;
    }
};

HANGTIME_API void describe(StateTable& table, Player& player);
HANGTIME_API void describe(StateTable& table, StageState& state);
HANGTIME_API std::uint64_t state_hash(const StageState& state);

namespace detail {
struct PlayerTick;
}  // namespace detail

/// A level and the rules by which it is played. It never changes, so make a new one when a slider
/// moves (that is cheap, as the level is shared) and keep the state.
class HANGTIME_API Stage {
public:
    using State = StageState;

    /// `enter` and `leave` give a zone this id plus its index.
    static constexpr std::uint32_t first_zone_id = 1U << 31;

    /// Players start with the moves in `locked` locked. For the level's own, see `read_moves`.
    static Result<Stage> from(std::shared_ptr<const Level> level, const Tuning& tuning,
                              int tick_rate, Moves locked = {});
    /// The same level and locks under another tuning.
    Result<Stage> retuned(const Tuning& tuning, int tick_rate) const;

    /// The state before the first tick, with from 1 to `max_players` players at the spawn. Any
    /// other number aborts.
    StageState start(std::size_t players = 1) const;
    StageState start_at(Vec2 feet, std::size_t players = 1) const;
    /// A new player at `spot`, settled in `world`. A flipped one hangs from a tile above `spot`, so
    /// that it fills the same cell, or from `spot` itself if that is on a ceiling.
    Player spawn(Vec2 spot, bool flipped, const World& world) const;

    /// Takes one tick, with an input for each player in order. Never allocates.
    Events step(StageState& state, std::span<const Input> inputs) const;
    Events step(StageState& state, const Input& input) const { return step(state, {&input, 1}); }

    /// The same in another back end's copy of the level, which has already taken this tick.
    Events step(StageState& state, std::span<const Input> inputs, const World& world) const;
    Events step(StageState& state, const Input& input, const World& world) const {
        return step(state, {&input, 1}, world);
    }

    /// The same in the level with these changes to its tiles.
    Events step(StageState& state, std::span<const Input> inputs, const TileChanges& tiles) const {
        return step(state, inputs, world_at(state.tick + 1, tiles));
    }
    Events step(StageState& state, const Input& input, const TileChanges& tiles) const {
        return step(state, {&input, 1}, tiles);
    }

    /// One player's share of a tick, for a game that orders its players itself, or gives each a
    /// world of its own. Add 1 to `state.tick` first.
    void step_player(StageState& state, std::size_t player, const Input& input, const World& world,
                     Events& events) const;
    /// Kills a player as a hazard does. Returns false, and does nothing, if it is already dead.
    bool kill(StageState& state, std::size_t player, Events& events) const;

    /// The level after that tick, for queries and for a game's other characters.
    LevelView world_at(Ticks tick) const { return {*level_, tick, rules_.tick_rate()}; }
    LevelView world_at(Ticks tick, const TileChanges& tiles) const {
        return {*level_, tick, rules_.tick_rate(), tiles};
    }
    const Level& level() const { return *level_; }
    std::shared_ptr<const Level> shared_level() const { return level_; }
    const Rules& rules() const { return rules_; }
    Moves locked_at_start() const { return locked_at_start_; }

private:
    friend struct detail::PlayerTick;

    Stage(std::shared_ptr<const Level> level, Rules rules)
        : level_{std::move(level)}, rules_{std::move(rules)} {}

    std::shared_ptr<const Level> level_;
    Rules rules_;
    std::vector<std::optional<Rules>> zone_rules_;
    Moves locked_at_start_;
};

}  // namespace hangtime
