#pragma once

#include <span>
#include <vector>

#include <hangtime/anim/skeleton.hpp>

namespace hangtime {

/// Room to work out one actor's bones in. It is no state: it follows from the playheads. Only
/// making one allocates.
struct Pose {
    /// The setup pose, already placed.
    explicit Pose(const Skeleton& skeleton);

    std::vector<Transform> local;  ///< Each bone within its parent.
    std::vector<Affine> placed;    ///< Each bone in the skeleton's space; see `place_bones`.
    std::vector<int> shown;        ///< For each slot, as `Slot::shown`.
};

/// Moves `pose` this share of the way to `toward`, within the mask. Slots switch at one half.
void blend(const Skeleton& skeleton, Pose& pose, const Pose& toward, double share,
           std::span<const double> mask = {});

/// Works out `placed` from `local`, for the bones from `first` on.
void place_bones(const Skeleton& skeleton, Pose& pose, BoneIndex first = 0);

}  // namespace hangtime
