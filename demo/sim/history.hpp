#pragma once

#include <optional>

#include <hangtime/analysis/timeline.hpp>
#include <hangtime/stage/ghost.hpp>
#include <hangtime/stage/recorder.hpp>

#include "sim/game.hpp"

namespace demo {

/// The present run of a game, kept three ways: a timeline to rewind, a recording to save, and a
/// ghost to race. Every tick goes through it.
class History {
public:
    /// The game must outlive it.
    explicit History(Game& game);

    /// Call it when the game's state has changed other than by a tick.
    void restart();
    /// Takes a tick of live play.
    TickReport step(const hangtime::Input& input);
    /// Loops the last jump or death. While it is looping, it goes on to the one before.
    hangtime::Result<> retry();

    hangtime::Timeline& timeline() { return timeline_; }
    const hangtime::Timeline& timeline() const { return timeline_; }
    /// As the timeline has it: what was rewound is gone, and what was re-run is as it now goes.
    /// It begins anew every ten minutes.
    hangtime::Result<hangtime::Recording> recording() const;
    /// The hero's track up to the goal. Null once the past has been changed, or the level has,
    /// for a run that began as a watched route, and after ten minutes.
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
    hangtime::Ticks newest_tick_ = 0;
    hangtime::TimelineOf<GameState> timeline_;
};

}  // namespace demo
