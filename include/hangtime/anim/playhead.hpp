#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace hangtime {

/// A named moment of a clip: a footstep, a hit frame.
struct ClipEvent {
    double time = 0;  ///< Seconds, from 0 to the clip's length.
    std::string name{};
};

/// What every kind of clip has.
struct ClipTiming {
    std::string name{};
    double seconds = 0;  ///< Of one cycle. A clip of no length is over as soon as it starts.
    double repeats = 0;  ///< Cycles to play, after which it holds its end; 0 is for ever.
    std::vector<ClipEvent> events{};  ///< In order of time.
};

/// The events of the interval that was just played, in order, for a range-based `for`. It needs
/// the clip, but not the playhead, which a handler is free to change.
class PlayedEvents {
public:
    struct End {};

    PlayedEvents() = default;
    /// Those after `from` cycles, up to and at `to`.
    PlayedEvents(const ClipTiming& clip, double from, double to);

    const ClipEvent& operator*() const { return clip_->events[next_]; }
    PlayedEvents& operator++();
    bool operator==(End /*end*/) const;
    PlayedEvents begin() const { return *this; }
    static End end() { return {}; }

private:
    double cycles_at_next() const;

    const ClipTiming* clip_ = nullptr;
    double cycle_ = 0;
    std::size_t next_ = 0;
    double to_ = 0;
};

/// How far a clip has been played. It is plain; `{}` is the start.
struct Playhead {
    /// The most that one step plays. It bounds the events of a step, whatever a file says.
    static constexpr double max_cycles_per_step = 1e6;

    double cycles = 0;
    bool started = false;  ///< Whether the events at time 0 have been given.

    /// Plays on. Each event is given exactly once, however the time is cut into steps.
    PlayedEvents advance(const ClipTiming& clip, double seconds);
    PlayedEvents advance_cycles(const ClipTiming& clip, double by);

    /// From 0 to 1 through the present cycle. It is 1 only at the very end.
    double phase(const ClipTiming& clip) const;
    bool finished(const ClipTiming& clip) const;
};

}  // namespace hangtime
