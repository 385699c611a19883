#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <hangtime/stage/game.hpp>
#include <hangtime/stage/level.hpp>
#include <hangtime/stage/stage.hpp>

namespace hangtime {

/// Goes up with any change to the library after which the same inputs could give other hashes.
inline constexpr std::uint32_t simulation_version = 2;

/// The value that a key of the tuning has from some tick on.
struct TuningChange {
    Ticks tick = 0;
    std::string key{};
    double value = 0;

    friend bool operator==(const TuningChange&, const TuningChange&) = default;
};

/// A number in the state that the game set just before some tick, as when it dealt a hit.
struct StateChange {
    Ticks tick = 0;
    std::uint64_t field = 0;  ///< As in `FieldValue`.
    std::uint64_t bits = 0;

    friend bool operator==(const StateChange&, const StateChange&) = default;
};

/// All that is needed to play a stretch of ticks again. `Recorder` makes one and `Playback` plays
/// it. Each list of changes is in order of tick.
struct HANGTIME_API Recording {
    static constexpr Ticks max_ticks = 1 << 22;
    static constexpr std::size_t max_players = 8;
    static constexpr std::size_t whole_hash_period = 256;
    static constexpr std::uint32_t present_format = 2;

    std::uint32_t simulation = simulation_version;
    std::uint32_t format =
        present_format;  ///< Format 1 has other ids for fields, and other hashes.
    std::string game{};  ///< Its name. Empty for a `Stage`.
    int game_version = 1;
    int tick_rate = 60;
    /// The game's source, or else its stage's, as it was at the start. Null with neither.
    std::shared_ptr<const Level> level{};
    Ticks first_tick = 0;  ///< That of the starting state.
    std::size_t players = 1;
    std::vector<FieldValue> start{};   ///< The fields that are not at their defaults.
    std::vector<std::string> moves{};  ///< The names of the game's own moves, in order.
    /// Every key, stamped `first_tick`, and then each slider change.
    std::vector<TuningChange> tuning{};
    std::vector<Input> inputs{};  ///< For each tick, one for each player.
    std::vector<StateChange> state_changes{};
    std::vector<TileEdit> tile_edits{};
    /// For each tick, a hash of the states after it and after all the ticks before it.
    std::vector<std::uint64_t> hashes{};
    /// A file keeps the last hash whole, and one in each period; of the rest, so many low bytes.
    int hash_bytes = 8;
    /// For each period, the fields that changed in it and then a 0. Each is three bytes of its id
    /// over one byte of a hash of its value. They serve only to name a field that differs.
    std::vector<std::uint32_t> fingerprints{};
    Ticks fingerprint_period = 1;
    /// The same play for a program that has only `Stage`. See `with_stage_view`.
    std::shared_ptr<const Recording> stage_view{};
    /// The rooms, if the game has several; `level` is then the start's. A file keeps every
    /// `RoomInfo`, and the levels of at least the rooms that were loaded.
    std::optional<Atlas> atlas{};

    Ticks ticks() const { return static_cast<Ticks>(hashes.size()); }
    Ticks last_tick() const { return first_tick + ticks(); }
    /// How many low bytes of `hashes[index]` count.
    int bytes_of_hash(std::size_t index) const;
    /// For a tick from `first_tick + 1` to `last_tick()`.
    std::span<const Input> inputs_at(Ticks tick) const;
    /// Lengthens `fingerprint_period` until there are at most so many, or one period is left.
    void thin_fingerprints(std::size_t most);
};

/// Whether its parts agree, and its inputs and a `Stage`'s states are ones that a tick can safely
/// be given. Another game's states are checked as they are played.
HANGTIME_API Result<> validate(const Recording& recording);

/// Adds what a program needs to verify a game's recording with `Stage` alone: all that the game did
/// beyond its stage's tick, its own moves included, as changes of state. It plays the recording
/// once, and fails if that parts or if the game has no stage. No one stage holds a world, so a
/// recording of one is only checked.
HANGTIME_API Result<Recording> with_stage_view(Recording recording, const AnyGame& game);

/// Records play of any game. It notices by itself that the game has another tuning, that the state
/// was changed between ticks, and that it was rewound. Another level needs another recorder.
///
///     Recorder recorder{game, state};
///     const Events events = recorder.step(game, state, input);  // in place of game.step
class HANGTIME_API Recorder {
public:
    /// Starts from this state, at any tick, with a copy of the level.
    template <Playable G>
    Recorder(const G& game, const typename G::State& state) : Recorder{AnyGame{game}, &state} {}
    Recorder(const AnyGame& game, const void* state);

    /// Takes a tick and records it. The game must be of the type that the recorder was made with.
    template <Playable G>
    Events step(const G& game, typename G::State& state, std::span<const Input> inputs) {
        HANGTIME_ASSERT(sizeof state == game_.facts().state_bytes);
        game_->copy_state(before_.get(), &state);
        const Events events = game.step(state, inputs);
        add_tick(detail::rules_of(game), before_.get(), inputs, &state);
        return events;
    }
    template <Playable G>
    Events step(const G& game, typename G::State& state, const Input& input) {
        return step(game, state, std::span{&input, 1});
    }
    Events step(const AnyGame& game, void* state, std::span<const Input> inputs);

    /// Records a tick that the caller took. `after` is the state just as the game's step left it.
    template <Playable G>
    void add(const G& game, const typename G::State& before, std::span<const Input> inputs,
             const typename G::State& after) {
        HANGTIME_ASSERT(sizeof after == game_.facts().state_bytes);
        add_tick(detail::rules_of(game), &before, inputs, &after);
    }
    /// Records a tile of a `Stage`'s level that was changed for the coming tick.
    void add(const TileEdit& edit);

    /// Forgets all that came after this tick.
    void cut_back(Ticks tick);

    const Recording& recording() const { return recording_; }
    /// Whether the latest tick was left out: it was past `Recording::max_ticks`, had another tick
    /// rate, list of moves or number of players, or the game cannot be restored. So is a `Stage`'s
    /// tick that did not follow a recorded state, or was taken in another level or `World`.
    bool stopped() const { return stopped_; }

private:
    void add_tick(const Rules& rules, const void* before, std::span<const Input> inputs,
                  const void* after);
    std::optional<Ticks> place_of(const void* before, const void* after);
    bool takes_players(const void* before, std::size_t inputs);
    void truncate(Ticks tick);
    void undo_edits(Ticks tick);
    bool note_tuning(const Rules& rules, Ticks tick);
    void note_state(const void* before, Ticks tick);
    void note_fingerprints();
    bool note_edits(Ticks tick);
    Level& edited_level();
    bool plays_back(const Rules& rules, const void* before, const void* after);

    AnyGame game_;
    Recording recording_;
    AnyState start_;
    AnyState before_;
    AnyState left_;           ///< The state as the last tick left it,
    bool left_known_ = true;  ///< which after a cut is not known.
    std::uint64_t left_hash_;
    bool follows_tick_;  ///< Whether the state's own count of ticks shows a rewind.
    std::vector<FieldValue> changed_;
    std::shared_ptr<const void> rules_seen_;
    std::vector<TuningChange> tuning_;  ///< The latest value of each key.
    std::vector<TileEdit> coming_edits_;
    std::shared_ptr<Level> edited_;  ///< The recorded level with its edits, once there are any.
    std::optional<Stage> playback_;  ///< As a playback would have it; null until it is needed.
    bool stopped_ = false;
};

/// Plays a recording again, tick by tick, and checks each tick against it.
///
///     auto playback = Playback::from(recording, game).value();
///     while (!playback.done() && playback.step()) draw(playback.state_as<MyGame::State>());
class HANGTIME_API Playback {
public:
    /// As a `Stage`, in the recording's level; another game's recording needs a `stage_view`.
    /// `moves` are the game's own, in the order that they had. One that is lacking is a problem.
    static Result<Playback> from(Recording recording, const MoveList& moves = {});
    /// In the game that made it, which must have the recording's level or atlas. It takes the
    /// recorded tuning.
    static Result<Playback> from(Recording recording, const AnyGame& game);

    /// Why it may differ: another version of the simulation or the game, or keys that it lacks.
    const Warnings& warnings() const { return warnings_; }
    const Recording& recording() const { return recording_; }

    /// The last that was taken.
    Ticks tick() const { return tick_; }
    bool done() const { return tick_ == recording_.last_tick(); }
    /// Takes the next tick. It fails once done, or if a recorded change is not legal.
    Result<> step();

    /// `State` must be the game's.
    template <class State>
    const State& state_as() const {
        return HANGTIME_ASSERT(sizeof(State) == game_.facts().state_bytes), state_.as<State>();
    }
    /// The state that the last tick began with, after the changes between ticks.
    template <class State>
    const State& before_as() const {
        return HANGTIME_ASSERT(sizeof(State) == game_.facts().state_bytes), before_.as<State>();
    }
    const void* any_state() const { return state_.get(); }
    const void* any_before() const { return before_.get(); }
    /// Those of the last tick; empty before the first.
    std::span<const Input> inputs() const;
    const Events& events() const { return events_; }
    /// With the tuning and the tiles of the last tick.
    const AnyGame& game() const { return game_; }

    // For a game that has a stage.
    const StageState& before() const;
    const StageState& state() const;
    /// In a world, that of the state's room.
    const Stage& stage() const;

    /// The first tick so far whose state is not the recorded one.
    std::optional<Ticks> first_difference() const { return first_difference_; }
    /// The name of the first field that then differs. A long replay keeps less for this, and knows
    /// it only at the end of a `fingerprint_period`. A replay in format 1 never does.
    const std::optional<std::string>& differing_field() const { return differing_field_; }

private:
    Playback(Recording recording, const AnyGame& game);

    static Result<Playback> start(Recording recording, const AnyGame& game,
                                  std::optional<EditedLevel> level);
    Result<> retune();
    Result<> set_fields(std::span<const FieldValue> values);
    Result<> apply_changes();
    void check_tick();

    Recording recording_;
    AnyGame game_;
    std::optional<EditedLevel> level_;  ///< Only a `Stage` has it.
    Warnings warnings_;
    Ticks tick_;
    AnyState start_;
    AnyState before_;
    AnyState state_;
    Events events_;
    std::uint64_t state_hash_ = 0;
    std::uint64_t hash_ = 0;
    std::vector<FieldValue> changed_;
    std::optional<Ticks> first_difference_;
    std::optional<std::string> differing_field_;
};

}  // namespace hangtime
