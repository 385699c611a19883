#pragma once

// The parts of the route search: which states count as one (`Keys` and `ThingKeys`), and which
// inputs are tried in a state (`Chooser`, and `Prober` for those that a game gives a meaning).

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/analysis/world_layout.hpp>
#include <hangtime/character/move_search.hpp>
#include <hangtime/stage/level.hpp>
#include <hangtime/things/adventure.hpp>

#include "analysis/playhead.hpp"

namespace hangtime::detail::search {

/// The bounds of the level's sensors of one kind, with the tiles of a row joined.
std::vector<Box> find_sensors(const Level& level, SensorKind kind);

/// Where a body must be to get to `track` without touching the ground.
Box within_one_flight(const Box& track, const Tuning& tuning);

/// A box around everything in a room, which may stick out past its edges. It counts from the room.
Box content_bounds(const AnyGame& game, const WorldLayout::Room& room);

/// A rating's searches only look for a better route, so they take no closer look at things.
enum class Effort : std::uint8_t { verdict, rating };

/// As `search_from`.
SearchResult search_with(Effort effort, const AnyGame& game, const AnyState& start,
                         const SearchOptions& options, const Destination& destination = {});

using Detail = SearchChoice::Detail;

/// A state that a search has visited.
struct SearchState : PlayState {
    Detail detail = Detail::usual;
    Buttons probed{};  ///< Those of `held` that the game or a move of its own answered.
};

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
    void join(const KeyHasher& other) { add(static_cast<std::int64_t>(other.value)); }

    std::uint64_t value = 0x243F6A8885A308D3;
};

/// What a level's things say about a state.
struct ThingSurvey {
    KeyHasher progress{};     ///< The room, the flags that are set and the moves that are locked.
    KeyHasher layout{};       ///< Where crates, crumbles, stopped movers and actors are.
    KeyHasher wounds{};       ///< What has been done to the actors.
    int gains = 0;            ///< Lasting flags and unlocked moves.
    Ticks longest_wait = 0;   ///< For a change that is on its way. 0 if none is.
    bool near_actor = false;  ///< Whether a strike could reach one.
    bool merges_timers = false;  ///< Whether `Attention::timers` would tell more apart.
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
    ThingSurvey things{};
    StateTable::SearchKey game{};
    std::vector<double> resources{};  ///< The game's, and then the time left on things' timers.
};

struct Key {
    std::uint64_t exact = 0;
    /// The key of the same state with nothing spent by any move, which dominates it.
    std::uint64_t fresh = 0;
    std::uint64_t resources = 0;  ///< A hash of the game's, which are in neither.
    std::uint64_t hero = 0;       ///< `fresh`, whatever the layout of the things.

    friend bool operator==(const Key&, const Key&) = default;
};

/// A search waits this long for what a game does by the clock.
inline constexpr double clock_horizon_seconds = 120;

/// What a search attends to. Each costs time, so it is turned on only once it may matter.
struct Attention {
    /// The phases of neighbouring platforms, to wait for two with different periods to line up.
    bool long_waits = false;
    bool pickups = false;    ///< Which ones are taken.
    bool air_moves = false;  ///< The game has a way of its own to act in flight.
    bool clock = false;      ///< The tick, by which a game may open a door or move an enemy.
    bool timers = false;     ///< Crumbles that are not underfoot, and how far a timed flag has run.
    bool actors = false;     ///< Where the enemies are. They are always simulated.
};

/// What a copy of a state allocates.
std::size_t heap_bytes_of(const AdventureState& state);

/// Quantises an `Adventure`'s things, by what they mean to the hero where it is.
class ThingKeys {
public:
    ThingKeys(const Adventure& game, const WorldLayout& world, const SearchResolution& resolution,
              const Attention& attention);

    /// Appends to `timers` those of which more is better.
    ThingSurvey survey(const AdventureState& state, const Character& hero,
                       std::vector<double>& timers) const;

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
    std::span<const Box> patrols_in(const AdventureState& state) const;

    const Adventure& game_;
    const WorldLayout& world_;
    const Rules& rules_;
    SearchResolution resolution_;
    Attention attention_;
    bool expiry_helps_ = false;  ///< Whether a flag's running out can open a way.
    /// By room, once it is entered: for each actor, where the hero may wait for it.
    mutable std::map<std::size_t, std::vector<Box>> patrols_;
};

/// Quantises states, so that similar ones get the same key.
class Keys {
public:
    Keys(const AnyGame& game, const WorldLayout& world, const AnyState& start, int fineness,
         const Attention& attention);

    void survey(const Playhead& at, Survey& survey) const;
    /// `probed` are the held buttons that matter to the game.
    Key of(const Playhead& at, const Survey& survey, Buttons held, Buttons probed,
           Detail detail) const;
    /// For a move that sets the whole velocity, so that only where it starts matters.
    std::uint64_t of_launch(const SearchState& now, const Survey& survey, Button button,
                            Detail detail) const;

    /// The longest wait that can change a key here; 0 away from platforms and clocks.
    Ticks longest_wait(const PlayState& now) const;
    /// Whether a platform could touch the body within a few ticks.
    bool is_beside_platform(const PlayState& now) const;
    /// Whether `long_waits` would tell more states apart.
    bool has_uneven_platforms() const;
    /// Whether releasing jump would cut a jump short now.
    bool jump_is_held(const Character& hero, Buttons held) const;
    /// Whether any of the game's own code runs in a tick.
    bool has_game_code() const { return has_game_code_; }
    bool has_things() const { return things_.has_value(); }
    bool has_actors() const { return has_actors_; }
    Moves built_in_moves() const { return built_in_; }
    const SearchResolution& resolution() const { return resolution_; }

private:
    /// One repeating motion of a platform.
    struct Cycle {
        Box near{};         ///< Where a body can reach it from in one flight.
        Box beside{};       ///< Within a body's height of its path.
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
    void add_place(KeyHasher& hasher, const Character& hero, Ticks tick, Detail detail) const;
    static Key with_resources(KeyHasher hasher, const Survey& survey);
    void add_phases(const Playhead& at, const std::vector<Cycle>& cycles, Survey& survey) const;

    const AnyGame& game_;
    const WorldLayout& world_;
    const Rules& rules_;
    SearchResolution resolution_;
    Attention attention_;
    Moves built_in_;
    bool has_game_code_ = false;
    std::vector<std::pair<const AnyMove*, AnyMove::KeyHook>> hooks_;
    std::optional<ThingKeys> things_;
    bool has_actors_ = false;
    mutable std::vector<std::optional<std::vector<Cycle>>> cycles_;  ///< By room, on first use.
};

struct Choice : SearchChoice {
    Buttons probed{};  ///< Those of `held` that the game or a move of its own answers.
};

/// Finds the buttons that a game's step or its own moves answer in a state, by taking a tick with
/// them and one without.
class Prober {
public:
    /// Buttons to hold besides left or right.
    struct Answered {
        Buttons held{};
        Buttons pressed{};
    };
    /// Buttons whose effect on the body is the built-in moves' business.
    struct Covered {
        Buttons to_press{};
        Buttons to_keep{};
    };

    Prober(const AnyGame& game, const AnyState& start, const Keys& keys);

    /// While `steer` is held.
    const std::vector<Answered>& answered_at(const SearchState& now, Buttons steer,
                                             const Covered& covered);
    /// Whether a choice's press makes a difference within its `answered_within`.
    bool is_answered(const SearchState& now, const SearchChoice& choice);
    /// Whether any answer so far may have changed a flight.
    bool found_air_move() const { return found_air_move_; }
    /// Whether a few ticks from there go otherwise at a later time. Each call tries another delay.
    bool heeds_clock(const SearchState& now);

private:
    struct Outcome {
        struct Game {
            std::uint64_t exact = 0;
            Moves active{};
            friend bool operator==(const Game&, const Game&) = default;
        };
        /// What a built-in move can change too.
        struct Motion {
            Vec2 position{};
            Vec2 velocity{};
            Vec2 size{};
            bool won = false;
            bool dead = false;
            friend bool operator==(const Motion&, const Motion&) = default;
        };
        Game game{};
        Motion motion{};
    };
    /// What is held in every probe of a series, and what comes of that alone.
    struct Baseline {
        const SearchState& now;
        Buttons held{};
        Buttons covered{};
        Outcome outcome{};
    };

    Outcome outcome();
    Outcome probe(const SearchState& now, Buttons held, Buttons pressed);
    bool differs(const Baseline& base, const Outcome& outcome, Buttons tried);
    bool answers(const Baseline& base, Buttons pressed);
    void discover(const Baseline& base, Buttons group);
    void remember(Buttons chord);
    void add_presses(const Baseline& base);

    const AnyGame& game_;
    const Keys& keys_;
    Playhead head_;
    Survey survey_;
    std::vector<Buttons> chords_;  ///< Those that were ever answered, or are in a move's trials.
    Buttons singles_;              ///< The chords of one button.
    std::vector<Answered> answered_;
    bool found_air_move_ = false;
    std::size_t clock_probes_ = 0;
};

/// Lists what is worth trying in a state: steering, what the moves ask for, and what the game
/// answers.
class Chooser {
public:
    Chooser(const AnyGame& game, const AnyState& start, const Keys& keys, Buttons more);

    const std::vector<Choice>& choices_at(const SearchState& now, const Survey& survey);
    bool found_air_move() const { return keys_.has_game_code() && prober_->found_air_move(); }
    bool heeds_clock(const SearchState& now) {
        return keys_.has_game_code() && prober_->heeds_clock(now);
    }

private:
    class List;
    void add_steering(List& list, const SearchState& now, int way) const;
    void add_probed(const SearchState& now, Buttons useless);

    const AnyGame& game_;
    const Keys& keys_;
    Buttons more_;
    std::vector<std::pair<const AnyMove*, AnyMove::ChoiceHook>> hooks_;
    std::optional<Prober> prober_;
    std::map<SensorKind, bool> level_has_;  ///< Of a bare stage, as far as it has been asked.
    std::vector<Choice> choices_;
    std::vector<int> ranks_;  ///< Of the first of `choices_`, which are in this order.
};

/// Calls `visit` with each of the buttons.
template <class Visit>
void for_each_button(Buttons buttons, const Visit& visit) {
    for (int i = 0; buttons.any() && i < button_count; ++i) {
        if (buttons.has(static_cast<Button>(i))) visit(static_cast<Button>(i));
    }
}

inline constexpr Buttons sideways{Button::left, Button::right};

}  // namespace hangtime::detail::search
