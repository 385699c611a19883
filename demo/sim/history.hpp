#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <hangtime/analysis/timeline.hpp>
#include <hangtime/stage/ghost.hpp>
#include <hangtime/stage/recording.hpp>

#include "sim/game.hpp"

namespace demo {

/// A timeline of a game's states, whose size depends on the level's enemies.
class GameTimeline final : public hangtime::Timeline {
public:
    GameTimeline(Game& game, hangtime::TimelineHooks hooks)
        : Timeline{std::move(hooks), 1}, game_{game} {}

    /// Restarts from the game's present state, and keeps as much of a minute as fits in memory.
    void restart_here();

private:
    void make_room(std::size_t states) override;
    void save(hangtime::Ticks tick) override { slot(tick) = game_.state(); }
    void load(hangtime::Ticks tick) override { game_.restorable_state() = slot(tick); }
    hangtime::PressVerdicts observe(hangtime::PressJudge& judge, hangtime::Ticks tick,
                                    const hangtime::Input& input,
                                    const hangtime::Events& events) override;
    GameState& slot(hangtime::Ticks tick);

    Game& game_;
    /// A ring, by tick. Each is allocated on first use, as clearing them all would slow the start.
    std::vector<std::unique_ptr<GameState>> states_;
};

/// The present run of a game, kept three ways: a timeline to rewind, a recording to save, and a
/// ghost to race. Every tick goes through it.
class History {
public:
    using RunEnd = std::function<void(const hangtime::Result<hangtime::Recording>&)>;

    /// The game must outlive it.
    explicit History(Game& game);

    /// Is given each recording that is about to be replaced: on a restart, or when it is full.
    void on_run_end(RunEnd keep) { run_end_ = std::move(keep); }

    /// Call it when the game's state has changed other than by a tick.
    void restart();
    /// Steps one tick of live play.
    TickReport step(const hangtime::Input& input);
    /// Loops the last jump or death. While it is looping, it goes on to the one before.
    hangtime::Result<> retry();

    hangtime::Timeline& timeline() { return timeline_; }
    const hangtime::Timeline& timeline() const { return timeline_; }
    /// As the timeline has it: what was rewound is gone, and what was re-run is as it now goes.
    /// It begins anew at `Recording::max_ticks`.
    hangtime::Result<hangtime::Recording> recording() const;
    /// The hero's track up to the goal. Null once the past has been changed, or the level has,
    /// for a run that began as a watched route, and once it is too long for a ghost.
    const hangtime::Ghost* fair_track() const { return track_ ? &*track_ : nullptr; }

private:
    TickReport take_tick(const hangtime::Input& input);
    const hangtime::Stage& stock_stage();
    hangtime::TimelineHooks hooks();

    Game& game_;
    std::optional<hangtime::Stage> stock_stage_;
    std::shared_ptr<const void> stock_source_;  ///< The identity of the rules it was made from.
    std::optional<hangtime::Recorder> recorder_;
    std::optional<hangtime::Ghost> track_;
    hangtime::Ticks first_tick_ = 0;
    hangtime::Ticks newest_tick_ = 0;
    GameTimeline timeline_;
    RunEnd run_end_;
};

}  // namespace demo
