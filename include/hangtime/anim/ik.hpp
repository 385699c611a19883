#pragma once

#include <cstddef>
#include <optional>

#include <hangtime/anim/skeleton.hpp>
#include <hangtime/base/containers.hpp>

/// Inverse kinematics. Each call needs `Pose::placed` to be up to date, and keeps it so. None
/// allocates. Points are in the skeleton's space, and bone indices must be valid.
namespace hangtime {

struct IkGoal {
    BoneIndex bone = 0;  ///< The end of the chain: a shin or a forearm.
    Vec2 target{};
    bool with_parent = true;
    /// The bend direction, relative to the parent. A mirrored limb bends the mirrored way.
    bool bends_clockwise = false;
    double weight = 1;  ///< The fraction of each rotation that is applied, from 0 to 1.
};

/// Rotates the limb so that its tip is on the target, or as near as it can be. Nothing stretches.
HANGTIME_API void reach(const Skeleton& skeleton, Pose& pose, const IkGoal& goal);

/// Applies the skeleton's own `constraints`, in order.
HANGTIME_API void apply_constraints(const Skeleton& skeleton, Pose& pose);

struct Leg {
    BoneIndex shin = 0;               ///< Its parent is the thigh, and its tip the ankle.
    std::optional<BoneIndex> foot{};  ///< Tilted to lie along the ground.
    bool bends_clockwise = true;      ///< As a knee that points forward does.
};

struct Stance {
    static constexpr std::size_t max_legs = 4;

    BoneIndex hips = 0;  ///< An ancestor of the legs and the body.
    FixedList<Leg, max_legs> legs{};
};

/// The ground under one ankle. `{}` is the level ground that clips assume.
struct Foothold {
    double height = 0;
    Vec2 normal{0, 1};
};
/// For each leg. A leg with none stands on `{}`.
using Footholds = FixedList<Foothold, Stance::max_legs>;

/// The end of the bone, in the skeleton's space.
HANGTIME_API Vec2 bone_tip(const Skeleton& skeleton, const Pose& pose, BoneIndex bone);

/// Moves each ankle up or down by its ground's height, so that a lifted foot keeps its lift, and
/// lowers the hips as far as the legs need. Ease `weight` from 0 to 1 on landing.
HANGTIME_API void plant_feet(const Skeleton& skeleton, Pose& pose, const Stance& stance,
                             const Footholds& ground, double weight = 1);

}  // namespace hangtime
