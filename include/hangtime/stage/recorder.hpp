#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <hangtime/stage/recording.hpp>

namespace hangtime {

/// Records play. It notices by itself that a stage has another tuning, that the game changed the
/// state between ticks, and that the state was rewound. Another level needs another recorder.
///
///     Recorder recorder{stage, state};
///     const Events events = recorder.step(stage, state, input);  // in place of stage.step
class Recorder {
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

}  // namespace hangtime
