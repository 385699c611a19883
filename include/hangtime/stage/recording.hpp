#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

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
    std::uint64_t field = 0;  ///< Stays the same when fields are appended to the state.
    std::uint64_t bits = 0;

    friend bool operator==(const StateChange&, const StateChange&) = default;
};

/// Replaces `fields` with every field of the state but the tick and the number of players, in a
/// fixed order. A field's id is its path: a byte for its index, from 1, in each struct or list that
/// holds it.
HANGTIME_API void list_fields(const StageState& state, std::vector<StateChange>& fields);

enum class SetField { done, unknown, illegal };

/// Refuses a value that could make a tick overflow or read out of bounds.
HANGTIME_API SetField set_field(StageState& state, const StateChange& change);

/// All that is needed to play a stretch of ticks again. `Recorder` makes one and `Playback` plays
/// it. Each list of changes is in order of tick.
struct HANGTIME_API Recording {
    static constexpr Ticks max_ticks = 1 << 22;
    static constexpr std::size_t whole_hash_period = 256;

    std::uint32_t simulation = simulation_version;
    int tick_rate = 60;
    std::shared_ptr<const Level> level{};  ///< As it was at the start.
    StageState start{};
    std::vector<std::string> moves{};  ///< The names of the game's own moves, in order.
    /// Every key, stamped `start.tick`, and then each slider change.
    std::vector<TuningChange> tuning{};
    std::vector<Input> inputs{};  ///< For each tick, one for each player.
    std::vector<StateChange> state_changes{};
    std::vector<TileEdit> tile_edits{};
    /// For each tick, a hash of the states after it and after all the ticks before it.
    std::vector<std::uint64_t> hashes{};
    /// A file keeps the last hash whole, and one in each period; of the rest, so many low bytes.
    int hash_bytes = 8;

    Ticks ticks() const { return static_cast<Ticks>(hashes.size()); }
    Ticks last_tick() const { return start.tick + ticks(); }
    /// How many low bytes of `hashes[index]` count.
    int bytes_of_hash(std::size_t index) const;
    /// For a tick from `start.tick + 1` to `last_tick()`.
    std::span<const Input> inputs_at(Ticks tick) const;
};

/// Whether its parts agree, and its states and inputs are ones that a tick can safely be given.
HANGTIME_API Result<> validate(const Recording& recording);

/// Records play. It notices by itself that a stage has another tuning, that the game changed the
/// state between ticks, and that the state was rewound. Another level needs another recorder.
///
///     Recorder recorder{stage, state};
///     const Events events = recorder.step(stage, state, input);  // in place of stage.step
class HANGTIME_API Recorder {
public:
    /// Starts from this state, at any tick, with a copy of the stage's level.
    Recorder(const Stage& stage, const StageState& state);

    /// Takes a tick and records it.
    Events step(const Stage& stage, StageState& state, std::span<const Input> inputs);
    Events step(const Stage& stage, StageState& state, const Input& input) {
        return step(stage, state, {&input, 1});
    }
    /// Records a tick that the caller took. `after` is the state just as `Stage::step` left it.
    void add(const Stage& stage, const StageState& before, std::span<const Input> inputs,
             const StageState& after);
    /// Records a tile that was changed for the coming tick.
    void add(const TileEdit& edit);

    /// Forgets all that came after this tick.
    void cut_back(Ticks tick);

    const Recording& recording() const { return recording_; }
    /// Whether the latest tick was left out: it was past `Recording::max_ticks`, did not follow a
    /// recorded state, had another tick rate, list of moves or number of players, or would not
    /// play back, as when it was taken in another level or `World`.
    bool stopped() const { return stopped_; }

private:
    void truncate(Ticks tick);
    bool note_tuning(const Rules& rules, Ticks tick);
    void note_state(const StageState& before);
    bool note_edits(Ticks tick);
    Level& edited_level();
    bool plays_back(const Stage& stage, StageState state, const StageState& after);

    Recording recording_;
    std::vector<StateChange> left_;  ///< The fields as the last tick left them; none after a cut.
    std::vector<StateChange> given_;
    std::shared_ptr<const void> rules_seen_;
    std::vector<TuningChange> tuning_;  ///< The latest value of each key.
    std::vector<TileEdit> coming_edits_;
    std::shared_ptr<Level> edited_;  ///< The recorded level with its edits, once there are any.
    std::optional<Stage> playback_;  ///< As a playback would have it; null until it is needed.
    bool stopped_ = false;
};

/// Plays a recording again, tick by tick, and checks each tick against it.
///
///     auto playback = Playback::from(recording).value();
///     while (!playback.done() && playback.step()) draw(playback.state());
class HANGTIME_API Playback {
public:
    /// `moves` are the game's own, in the order that they had. One that is lacking is a problem.
    static Result<Playback> from(Recording recording, const MoveList& moves = {});

    /// Why it may differ: another simulation version, or keys that this program lacks.
    const Warnings& warnings() const { return warnings_; }
    const Recording& recording() const { return recording_; }

    bool done() const { return state_.tick == recording_.last_tick(); }
    /// Takes the next tick. It fails once done, or if a slider change or tile edit is not legal.
    Result<> step();

    /// The state that the last tick began with, after the game's own changes.
    const StageState& before() const { return before_; }
    const StageState& state() const { return state_; }
    /// Those of the last tick; empty before the first.
    std::span<const Input> inputs() const;
    const Events& events() const { return events_; }
    /// With the tuning and the tiles of the last tick.
    const Stage& stage() const { return stage_; }

    /// The first tick so far whose state is not the recorded one.
    std::optional<Ticks> first_difference() const { return first_difference_; }

private:
    Playback(Recording recording, EditedLevel level, Stage stage, Warnings warnings);

    Recording recording_;
    EditedLevel level_;
    Stage stage_;
    Warnings warnings_;
    StageState before_;
    StageState state_;
    Events events_;
    std::uint64_t hash_ = 0;
    std::optional<Ticks> first_difference_;
};

}  // namespace hangtime
