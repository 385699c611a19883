#pragma once

// Which states a search counts as one.

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <hangtime/character/move_search.hpp>
#include <hangtime/things/adventure.hpp>

#include "analysis/search/question.hpp"

namespace hangtime::detail::search {

using Detail = SearchChoice::Detail;
using NodeId = std::uint32_t;

/// The full resolution. The map of a large level is coarser.
SearchResolution resolution_for(const Rules& rules, int fineness);

/// Where a body must be to get to `track` without touching the ground.
Box within_one_flight(const Box& track, const Tuning& tuning);

/// Hashes the parts of a key.
class KeyHasher {
public:
    void add(std::int64_t word) {
        value = (value ^ static_cast<std::uint64_t>(word)) * 0x9E3779B97F4A7C15;
        value ^= value >> 29;
    }
    /// Bins are centred on zero, so that a level and its mirror image are searched alike.
    void add(double number, double bin) {
        add(static_cast<std::int64_t>(number / bin + (number < 0 ? -0.5 : 0.5)));
    }
    void add_flags(std::initializer_list<bool> flags) {
        std::int64_t bits = 1;
        for (const bool flag : flags) bits = 2 * bits + (flag ? 1 : 0);
        add(bits);
    }
    void join(const KeyHasher& other) { add(static_cast<std::int64_t>(other.value)); }

    std::uint64_t value = 0x243F6A8885A308D3;
};

/// What a level's things say about a state.
struct ThingSurvey {
    KeyHasher progress{};        ///< The flags that are set and the moves that are locked.
    KeyHasher layout{};          ///< Where crates, crumbles, stopped movers and actors are.
    KeyHasher wounds{};          ///< What has been done to the actors.
    int gains = 0;               ///< Lasting flags and unlocked moves.
    Ticks longest_wait = 0;      ///< For a change that is on its way. 0 if none is.
    bool near_actor = false;     ///< Whether a strike could reach one.
    bool merges_timers = false;  ///< Whether `Attention::timers` would tell more apart.
};

/// All that matters about a state, but for the hero's place and motion.
struct Situation {
    std::uint64_t progress = 0;  ///< Flags and moves, and the checkpoint if deaths are followed.
    std::uint64_t game = 0;      ///< What the game describes of its own.
    std::uint64_t whole = 0;     ///< Those two, and the layout of the things.
    int gains = 0;               ///< Lasting flags and unlocked moves.
};

/// What the moves, the things and the game's description say about a state.
struct Survey {
    // As in `MoveKey`.
    std::uint64_t added = 0;
    std::uint64_t spent = 0;
    bool acts_in_air = false;
    bool extends_flight = false;
    bool busy = false;
    bool waiting = false;

    KeyHasher phases{};  ///< Of the platforms and hazards that are near.
    Situation situation{};
    ThingSurvey things{};
    StateTable::SearchKey game{};
    std::vector<double> resources{};  ///< The game's, and then the time left on things' timers.
};

/// Whether no byte of `one` is more than that of `other`. None is over 127.
inline bool spends_no_more(std::uint64_t one, std::uint64_t other) {
    constexpr std::uint64_t high_bits = 0x8080808080808080;
    return (((other | high_bits) - one) & high_bits) == high_bits;
}

struct Key {
    std::uint64_t state = 0;      ///< Of all but what is spent and the resources.
    std::uint64_t spent = 0;      ///< As in `MoveKey`.
    std::uint64_t resources = 0;  ///< A hash of the game's.
    std::uint64_t hero = 0;       ///< `state`, whatever the layout of the things.
    std::uint64_t foothold = 0;   ///< Of the tile of ground and the situation. 0 in the air.

    bool covers(const Key& other) const {
        return state == other.state && resources == other.resources &&
               spends_no_more(spent, other.spent);
    }
};

/// A state that a search has visited.
struct SearchState : PlayState {
    Detail detail = Detail::usual;
    Buttons probed{};      ///< Those of `held` that the game or a move of its own answered.
    bool held_on = false;  ///< The branch that found it went on with the same buttons.
    Key key{};
    NodeId node = 0;
    Ticks cost = 0;  ///< Of the way here: its ticks, and a few for each change of buttons.
    std::uint64_t foothold = 0;  ///< The last one on the way here, as in `Key`.
};

/// A search waits this long for what a game does by the clock.
inline constexpr double clock_horizon_seconds = 120;

/// What a copy of a state allocates.
std::size_t heap_bytes_of(const AdventureState& state);

/// Quantises an `Adventure`'s things, by what they mean to the hero where it is.
class ThingKeys {
public:
    ThingKeys(const Adventure& game, const WorldLayout& world, const SearchResolution& resolution,
              const Attention& attention);

    /// Call it for the state's room before any state there is expanded.
    void enter(const AdventureState& state);
    /// Appends to `timers` those of which more is better.
    ThingSurvey survey(const AdventureState& state, const Character& hero,
                       std::vector<double>& timers) const;
    /// Adds the blocks that never return and are gone or going. `merges_gaps` is as in `Scope`.
    void add_losses(const AdventureState& state, bool merges_gaps, ThingSurvey& survey) const;

private:
    void add_flags(const FlagState& flags, ThingSurvey& survey, std::vector<double>& timers) const;
    void add_other_rooms(const AdventureState& state, const Body& hero, ThingSurvey& survey,
                         std::vector<double>& timers) const;
    void add_crumbles(const Things& things, const GateState& gates, const Box& body,
                      ThingSurvey& survey, std::vector<double>& timers) const;
    void add_crates(const Crates& crates, Vec2 feet, ThingSurvey& survey) const;
    /// `patrols` may be empty.
    void add_actors(std::span<const Actor> actors, std::span<const Box> patrols, const Body& hero,
                    ThingSurvey& survey) const;

    const Adventure& game_;
    const WorldLayout& world_;
    const Rules& rules_;
    SearchResolution resolution_;
    Attention attention_;
    bool expiry_helps_ = false;  ///< Whether a flag's running out can open a way.
    /// By room, once it is entered: for each actor, where the hero may wait for it.
    std::map<std::size_t, std::vector<Box>> patrols_;
};

/// Quantises states, so that similar ones get the same key. Threads may share its `const` members.
class Keys {
public:
    Keys(const Question& question, const Pass& pass);

    /// Call it for each state before that is expanded. It readies the state's room.
    void enter(const PlayState& now);

    void survey(const Playhead& at, Survey& survey) const;
    /// `probed` are the held buttons that matter to the game.
    Key of(const Playhead& at, const Survey& survey, Buttons held, Buttons probed,
           Detail detail) const;
    /// For a move that sets the whole velocity, so that only where it starts matters.
    Key of_launch(const SearchState& now, const Survey& survey, Button button, Detail detail) const;

    /// The longest wait that can change a key here; 0 away from platforms and clocks.
    Ticks longest_wait(const PlayState& now) const;
    /// Whether a platform could touch the body within a few ticks.
    bool is_beside_platform(const PlayState& now) const;
    /// Whether `long_waits` would tell more states apart.
    bool has_platforms_together() const;
    /// Whether releasing jump would cut a jump short now.
    bool jump_is_held(const Character& hero, Buttons held) const;
    /// Whether it has left a wall, and the next tick is the last in which it could jump off that.
    bool is_last_wall_chance(const Character& hero) const {
        return hero.wall.coyote.ticks_away == late_wall_ticks_ && !hero.locked.has(Move::wall_jump);
    }
    /// Whether any of the game's own code runs in a tick.
    bool has_game_code() const { return has_game_code_; }
    bool has_things() const { return things_.has_value(); }
    bool has_actors() const { return has_actors_; }
    bool is_fine() const { return attention_.fine; }
    Moves avoided() const { return avoided_; }
    Moves built_in_moves() const { return built_in_; }
    const SearchResolution& resolution() const { return resolution_; }

private:
    /// One repeating motion of a platform.
    struct Cycle {
        Box near{};    ///< Where a body can reach it from in one flight.
        Box beside{};  ///< Within a body's height of its path.
        Box path{};
        double ticks = 0;   ///< For a whole cycle.
        double steps = 0;   ///< The phases that get different keys.
        bool once = false;  ///< It stops at the end.
        /// In the `movers` of `room`; else it goes by the tick.
        std::optional<std::size_t> clock{};
        std::size_t room = 0;
    };

    /// Those of a room and of its neighbours, counted from its bottom left.
    const std::vector<Cycle>& cycles_in(std::size_t room) const;
    void add_cycles(std::vector<Cycle>& cycles, std::size_t room, Vec2 offset) const;
    void read_description(const Playhead& at, StateTable::SearchKey& key) const;
    Situation situation_of(const Playhead& at, const Survey& survey) const;
    void add_place(KeyHasher& hasher, const Character& hero, std::size_t room, Ticks tick,
                   Detail detail) const;
    void add_motion(KeyHasher& hasher, const Character& hero, Buttons held, Detail detail) const;
    std::uint64_t add_heading(KeyHasher& hasher, const Character& hero, Buttons held) const;
    static Key with_resources(KeyHasher hasher, const Survey& survey);
    void add_phases(const Playhead& at, const std::vector<Cycle>& cycles, Survey& survey) const;

    const AnyGame& game_;
    const WorldLayout& world_;
    const Rules& rules_;
    SearchResolution resolution_;
    double air_speed_bin_;  ///< Tiles/s sideways.
    Attention attention_;
    Moves avoided_;
    bool keeps_spent_;
    bool merges_gaps_;
    bool grid_footholds_;
    bool sketch_;
    Ticks late_wall_ticks_ = -1;  ///< The walls' coyote time, if this pass makes use of it.
    Moves built_in_;
    bool has_game_code_ = false;
    std::vector<std::pair<const AnyMove*, AnyMove::KeyHook>> hooks_;
    std::optional<ThingKeys> things_;
    bool has_actors_ = false;
    std::vector<std::optional<std::vector<Cycle>>> cycles_;  ///< By room, once it is entered.
};

}  // namespace hangtime::detail::search
