#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <hangtime/anim/playhead.hpp>
#include <hangtime/anim/pose.hpp>
#include <hangtime/base/result.hpp>

namespace hangtime {

/// A value at a time, and the way from it to the next.
struct Keyframe {
    double time = 0;   ///< Seconds.
    double value = 0;  ///< Added to the setup pose; a scale multiplies it.
    bool hold = false;
    /// The inner points of a Bezier curve from (0, 0) to (1, 1): two, and three more for each
    /// further segment. With none the way is straight.
    std::vector<Vec2> curve{};
    /// For an angle: turns to make on top of the short way round, counter-clockwise.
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

/// A skeleton's keyed motion, made ready for sampling.
class BoneClip {
public:
    /// Checks the tracks against the skeleton, and drops those that never change. If there is a
    /// `root`, that bone's travel is taken out of the pose, and `root_motion` gives it instead.
    static Result<BoneClip> from(const Skeleton& skeleton, ClipTiming timing,
                                 std::vector<BoneTrack> tracks, std::vector<SlotTrack> slots = {},
                                 std::optional<BoneIndex> root = {});

    /// Its `repeats` and `events` are yours to change.
    ClipTiming timing{};

    /// Fills in `local` and `shown` for a phase from 0 to 1.
    void sample(double phase, Pose& pose) const;
    /// How far the root travels between two counts of cycles, in the skeleton's space.
    Vec2 root_motion(double from, double to) const;
    /// The tracks that are left to sample.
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
struct Rig {
    Skeleton skeleton{};
    std::vector<BoneClip> clips{};

    /// Null if there is none of that name.
    const BoneClip* find_clip(std::string_view name) const;
    /// For `AnimMachine::from`.
    std::vector<ClipTiming> timings() const;
};

}  // namespace hangtime
