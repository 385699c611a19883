#pragma once

#include <algorithm>
#include <array>
#include <bit>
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

/// Which of a level's pickups are gone: a bit for each, in words of 64.
struct TakenPickups {
    static constexpr std::size_t first_words = 16;
    static constexpr std::size_t max_words = Level::max_pickups / 64;

    std::array<std::uint64_t, first_words> words{};
    /// The words after those, up to the last that is not 0. So the room that a level does not use
    /// adds nothing to a hash, a save or `copy_used`.
    FixedList<std::uint64_t, max_words - first_words> more{};

    /// All words from this one on are 0.
    std::size_t word_count() const { return first_words + more.size(); }
    std::uint64_t word(std::size_t index) const {
        if (index < first_words) return words[index];
        return index < word_count() ? more[index - first_words] : 0;
    }
    void set_word(std::size_t index, std::uint64_t bits) {
        if (index >= word_count()) more.resize(index + 1 - first_words);
        (index < first_words ? words[index] : more[index - first_words]) = bits;
        while (!more.empty() && more[more.size() - 1] == 0) more.resize(more.size() - 1);
    }

    bool has(std::size_t pickup) const { return (word(pickup / 64) >> pickup % 64 & 1) != 0; }
    void add(std::size_t pickup) {
        set_word(pickup / 64, word(pickup / 64) | std::uint64_t{1} << pickup % 64);
    }
    void remove(std::size_t pickup) {
        set_word(pickup / 64, word(pickup / 64) & ~(std::uint64_t{1} << pickup % 64));
    }

    friend bool operator==(const TakenPickups& a, const TakenPickups& b) {
        return a.words == b.words &&
               std::equal(a.more.begin(), a.more.end(), b.more.begin(), b.more.end());
    }
    friend void copy_used(TakenPickups& to, const TakenPickups& from) {
        if (&to == &from) return;
        to.words = from.words;
        to.more.clear();
        for (const std::uint64_t bits : from.more) to.more.push(bits);
    }
};

namespace detail {

/// Pickups that one player took in a tick with no room for their events, which follow.
struct UnreportedPickups {
    static constexpr std::uint32_t page_size = 1024;

    std::array<std::uint64_t, page_size / 64> pickups{};  ///< A bit for each of that page.
    std::uint16_t count = 0;
    std::uint8_t actor = 0;
    std::uint8_t page = 0;  ///< The index of any of them, divided by `page_size`.

    /// Removes the one with the lowest index and returns that, if there is one.
    std::optional<std::uint32_t> pop() {
        for (std::uint32_t word = 0; count > 0 && word < pickups.size(); ++word) {
            if (pickups[word] == 0) continue;
            const std::uint32_t pickup =
                page * page_size + word * 64 +
                static_cast<std::uint32_t>(std::countr_zero(pickups[word]));
            pickups[word] &= pickups[word] - 1;
            if (--count == 0) *this = {};
            return pickup;
        }
        *this = {};
        return std::nullopt;
    }

    friend bool operator==(const UnreportedPickups&, const UnreportedPickups&) = default;
};

}  // namespace detail

/// All that changes while a level is played. It is trivially copyable: a snapshot is an assignment.
struct StageState {
    static constexpr std::size_t max_players = 4;

    Ticks tick = 0;
    FixedList<Player, max_players> players{};
    TakenPickups taken{};
    detail::UnreportedPickups unreported{};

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
        copy_used(to.taken, its_taken);
        to.unreported = its_unreported;
    }
};

HANGTIME_API void describe(StateTable& table, Player& player);
HANGTIME_API void describe(StateTable& table, StageState& state);
HANGTIME_API std::uint64_t state_hash(const StageState& state);

namespace detail {
struct PlayerTick;
struct StageIndex;
}  // namespace detail

/// A level and the rules by which it is played. It never changes, so make a new one when a slider
/// moves (that is cheap, as the level is shared) and keep the state. It indexes the places of the
/// level's parts, so make a new one after moving any of those too.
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
    LevelView world_at(Ticks tick) const { return indexed({*level_, tick, rules_.tick_rate()}); }
    LevelView world_at(Ticks tick, const TileChanges& tiles) const {
        return indexed({*level_, tick, rules_.tick_rate(), tiles});
    }
    const Level& level() const { return *level_; }
    std::shared_ptr<const Level> shared_level() const { return level_; }
    const Rules& rules() const { return rules_; }
    Moves locked_at_start() const { return locked_at_start_; }

private:
    friend struct detail::PlayerTick;

    Stage(std::shared_ptr<const Level> level, Rules rules)
        : level_{std::move(level)}, rules_{std::move(rules)} {}

    LevelView indexed(LevelView view) const {
        if (platforms_) view.platforms_ = platforms_;
        return view;
    }

    std::shared_ptr<const Level> level_;
    std::shared_ptr<const detail::StageIndex> index_;
    std::shared_ptr<const detail::ListIndex> platforms_;  ///< Null if there are few.
    Rules rules_;
    std::vector<Rules> zone_rules_;  ///< For each different list of overrides.
    Moves locked_at_start_;
};

}  // namespace hangtime
