#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <hangtime/stage/recording.hpp>

namespace hangtime {

/// Plays a recording again, tick by tick, and checks each tick against it.
///
///     auto playback = Playback::from(recording).value();
///     while (!playback.done() && playback.step()) draw(playback.state());
class Playback {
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
