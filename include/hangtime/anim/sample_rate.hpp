#pragma once

#include <cstdint>

namespace hangtime {

/// How often to pose a distant actor. Advance its machine on every tick all the same: its playheads
/// and events then stay exact, and only the picture is held.
///
///     if (rate.due(length(actor.feet - camera), frame, actor.id))
///         poser.pose(machine, state, pose);
struct SampleRate {
    double full_within = 20;   ///< Tiles. Beyond it the rate halves, and again at each doubling.
    int longest_interval = 8;  ///< Frames; rounded down to a power of two.

    /// Frames from one pose to the next.
    int interval(double distance) const;
    /// Actors with consecutive numbers take turns, so that each frame has the same work. However
    /// its distance changes, none waits longer than `longest_interval`.
    bool due(double distance, std::uint64_t frame, std::uint64_t actor) const;
};

}  // namespace hangtime
