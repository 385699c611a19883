#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/anim/skeleton.hpp>
#include <hangtime/base/result.hpp>

namespace hangtime {

/// A named moment of a clip: a footstep, a hit frame.
struct ClipEvent {
    double time = 0;  ///< Seconds, from 0 to the clip's length.
    std::string name{};
};

/// The timing of a sprite's or a skeleton's clip.
struct ClipTiming {
    std::string name{};
    double seconds = 0;  ///< Of one cycle. A clip of no length is over as soon as it starts.
    double repeats = 0;  ///< Cycles to play, after which it holds its end; 0 is for ever.
    std::vector<ClipEvent> events{};  ///< In order of time.
};

/// The events of the interval that was just played, in order, for a range-based `for`. It needs
/// the clip, but not the playhead, which a handler is free to change.
class HANGTIME_API PlayedEvents {
public:
    struct End {};

    PlayedEvents() = default;
    /// The events after `from`, up to and including `to`. Both are in cycles.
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

/// How far a clip has been played. It is trivially copyable; `{}` is the start.
struct HANGTIME_API Playhead {
    /// Bounds the number of events in one step, whatever the clip's length.
    static constexpr double max_cycles_per_step = 1e6;
    /// Cycles. Sixty steps of 1/60 add up to just under 1, and must count as a whole cycle.
    static constexpr double cycle_tolerance = 1e-9;

    double cycles = 0;
    bool started = false;  ///< Whether the events at time 0 have been reported.

    /// Each event is reported exactly once, however the time is split into steps.
    PlayedEvents advance(const ClipTiming& clip, double seconds);
    PlayedEvents advance_cycles(const ClipTiming& clip, double by);

    /// From 0 to 1 through the current cycle. It is 1 only at the very end.
    double phase(const ClipTiming& clip) const;
    bool finished(const ClipTiming& clip) const;
};

/// A value at a time, and its interpolation to the next.
struct Keyframe {
    double time = 0;   ///< Seconds.
    double value = 0;  ///< Added to the setup pose; a scale multiplies it.
    bool hold = false;
    /// The inner points of a Bezier curve from (0, 0) to (1, 1): two, and three more for each
    /// further segment. With none it is linear.
    std::vector<Vec2> curve{};
    /// For an angle: whole counter-clockwise turns to add to the shortest rotation.
    int extra_turns = 0;
};

enum class Channel : std::uint8_t { x, y, rotation, scale_x, scale_y, skew };

struct BoneTrack {
    BoneIndex bone = 0;
    Channel channel = Channel::rotation;
    std::vector<Keyframe> keys{};  ///< In order. The first and the last hold beyond their times.
};

/// What a slot shows: each value is a `Slot::shown`, and holds until the next.
struct SlotTrack {
    std::size_t slot = 0;
    std::vector<Keyframe> keys{};
};

/// A skeleton's keyed motion, prepared for sampling.
class HANGTIME_API BoneClip {
public:
    /// Checks the tracks against the skeleton, and drops those that never change. If there is a
    /// `root`, that bone's travel is taken out of the pose, and `root_motion` gives it instead.
    static Result<BoneClip> from(const Skeleton& skeleton, ClipTiming timing,
                                 std::vector<BoneTrack> tracks, std::vector<SlotTrack> slots = {},
                                 std::optional<BoneIndex> root = {});

    /// Its `repeats` and `events` may be changed.
    ClipTiming timing{};

    /// Fills in `local` and `shown` for a phase from 0 to 1.
    void sample(double phase, Pose& pose) const;
    /// How far the root travels between two counts of cycles, in the skeleton's space.
    Vec2 root_motion(double from, double to) const;
    /// The number of tracks that are sampled, which leaves out the constant ones.
    std::size_t track_count() const { return tracks_.size(); }

private:
    BoneClip() = default;
    Vec2 root_at(double cycles) const;

    std::vector<Transform> constant_;
    std::vector<int> shown_;
    std::vector<BoneTrack> tracks_;
    std::vector<BoneTrack> root_tracks_;
    std::vector<SlotTrack> slot_tracks_;
    Affine root_space_{};  ///< The axes of the root's parent in the setup pose.
};

/// A skeleton and its clips.
struct HANGTIME_API Rig {
    Skeleton skeleton{};
    std::vector<BoneClip> clips{};

    /// Null if there is none of that name.
    const BoneClip* find_clip(std::string_view name) const;
    /// For `AnimMachine::from`.
    std::vector<ClipTiming> timings() const;
};

}  // namespace hangtime
