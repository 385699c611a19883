#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include <hangtime/analysis/timeline.hpp>
#include <hangtime/stage/ghost.hpp>
#include <hangtime/stage/recording.hpp>

#include "sim/game.hpp"

namespace demo {

/// Plays one of the demo's recordings in `game`, which has its level and its course, one of the
/// stock game in its adventure, and any other as a bare stage.
hangtime::Result<hangtime::Playback> play_back(hangtime::Recording recording,
                                               const Simulation& game);

/// What each tick of a run was played under, so that it can be taken again.
class SettingsLog {
public:
    /// For a run that begins in this simulation.
    explicit SettingsLog(const Simulation& game) : simulation_{game.adventure, game.course} {}

    /// That tick, and those after it, have this game's rules and the settings in its state.
    void note(hangtime::Ticks tick, const Game& game);
    /// Frees what only the ticks before that one had.
    void forget_before(hangtime::Ticks tick);
    /// Readies a state for its next tick, and returns the simulation that is to take it.
    const Simulation& prepare(GameState& state);

private:
    /// A tuning is a small part of the rules that are made from it, and a drag gives one each tick.
    struct Entry {
        hangtime::Ticks since;
        std::shared_ptr<const hangtime::Tuning> tuning;
        hangtime::BallParams ball_params;
        bool knockback;
    };

    std::deque<Entry> entries_;
    std::shared_ptr<const void> noted_rules_;  ///< The identity of the last entry's.
    Simulation simulation_;
    std::shared_ptr<const hangtime::Tuning> tuning_;  ///< That of `simulation_`.
};

/// The present run of a game, kept three ways: a timeline to rewind, a recording to save, and a
/// ghost to race. Every tick goes through it.
class History {
public:
    using RunEnd = std::function<void(const hangtime::Result<hangtime::Recording>&)>;

    /// Ticks between the states that the timeline keeps.
    static constexpr hangtime::Ticks keyframe_interval = 16;

    /// The game must outlive it.
    explicit History(Game& game);

    /// Is given each recording that is about to be replaced: on a restart, or when it is full.
    void on_run_end(RunEnd keep) { run_end_ = std::move(keep); }

    /// Call it when the game's state has changed other than by a tick.
    void restart();
    /// Steps one tick of live play.
    TickReport step(Inputs inputs);
    TickReport step(const hangtime::Input& input) { return step({&input, 1}); }
    /// Call it when the rules have changed: it re-runs a rewound stretch, unless that is a replay.
    void retune();
    /// Puts an edited copy of the game's place in play. A rewound stretch is re-run in it; in live
    /// play, the last attempt is kept for `retry`. A failure changes nothing.
    hangtime::Result<> replace(Place place, const hangtime::Tuning& tuning);
    /// The run can no longer be a best.
    void disqualify() { track_.reset(); }
    /// Loops the last jump or death. While it is looping, it goes on to the one before.
    hangtime::Result<> retry();

    /// Plays a recording in place of live play, until the next restart. The game must have just
    /// entered the recording's place, at its tick rate.
    hangtime::Result<> watch(std::shared_ptr<const hangtime::Recording> recording);
    /// Null unless one is being watched.
    const hangtime::Playback* replay() const { return replay_ ? &*replay_ : nullptr; }
    /// In place of `step`, from the game's present tick. It fails at the end of the recording.
    hangtime::Result<TickReport> step_replay();

    hangtime::Timeline& timeline() { return timeline_; }
    const hangtime::Timeline& timeline() const { return timeline_; }
    /// As the timeline has it: what was rewound is gone, and what was re-run is as it now goes.
    /// It begins anew at `Recording::max_ticks`. It has the course and a stage view, ready to save.
    hangtime::Result<hangtime::Recording> recording() const;
    /// The hero's track up to the goal. Null once the past has been changed, or the level has,
    /// for two players or a watched route, and once it is too long for a ghost.
    const hangtime::Ghost* fair_track() const { return track_ ? &*track_ : nullptr; }

private:
    /// The game as the timeline re-runs it: with the present sliders, and animated.
    struct Rerun {
        using State = GameState;

        History* history;

        const hangtime::Stage& stage() const { return history->game_.stage(); }
        hangtime::AdventureView world(const State& state) const {
            return history->game_.adventure().world(state.adventure);
        }
        State start() const { return history->game_.simulation().start(); }
        hangtime::Events step(State& state, std::span<const hangtime::Input> inputs) const;
    };

    /// An attempt that outlasts the timeline: after an edit of the level, or a long pause.
    struct Attempt {
        hangtime::Adventure game;
        GameState start;
        std::vector<std::vector<hangtime::Input>> inputs;  ///< By tick, and then by player.
    };

    /// The tick of the last jump or death up to that one, if the timeline has one.
    std::optional<hangtime::Ticks> attempt_before(hangtime::Ticks tick) const;
    /// Only in live play.
    void shelve_attempt();
    hangtime::Result<> retry_shelved();
    void end_run();
    void begin_recording();
    TickReport take_tick(Inputs inputs);
    void keep_tick(Inputs inputs, const hangtime::Events& events);
    void restart_timeline();
    void catch_up(hangtime::Recorder& recorder) const;
    void resume_from(hangtime::Ticks tick);

    Game& game_;
    Rerun rerun_{this};
    std::optional<Simulation> recorded_;  ///< The game may be in another place when a run is saved.
    std::shared_ptr<const hangtime::Recording> watched_;
    std::optional<hangtime::Playback> replay_;
    std::optional<hangtime::Recorder> recorder_;
    /// The state from which a re-run has outdated the recorder. Recording a tick costs more than
    /// taking it, so that waits until play resumes or the recording is asked for.
    std::optional<GameState> unrecorded_;
    SettingsLog settings_{game_.simulation()};
    std::optional<hangtime::Ghost> track_;
    std::optional<Attempt> shelved_;
    hangtime::Ticks last_attempt_ = 0;
    bool played_ = false;  ///< The recording has a tick of live play.
    hangtime::Ticks first_tick_ = 0;
    hangtime::Ticks newest_tick_ = 0;
    hangtime::TimelineOf<GameState> timeline_;
    RunEnd run_end_;
};

}  // namespace demo
