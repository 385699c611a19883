#pragma once

#include <cstddef>
#include <optional>

#include <hangtime/anim/skeleton.hpp>
#include <hangtime/base/containers.hpp>

/// Each of these takes a pose that is placed and leaves it placed. None allocates. Points are in
/// the skeleton's space, and bones must be the skeleton's.
namespace hangtime {

struct IkGoal {
    BoneIndex bone = 0;  ///< The one whose tip reaches: a shin or a forearm.
    Vec2 target{};
    bool with_parent = true;
    /// Which way the bone turns from its parent's line. A mirrored limb bends the mirrored way.
    bool bends_clockwise = false;
    double weight = 1;  ///< The share of each turn that is made, from 0 to 1.
};

/// Turns the limb so that its tip is on the target, or as near as it can be. Nothing stretches.
void reach(const Skeleton& skeleton, Pose& pose, const IkGoal& goal);

/// Applies the skeleton's own `constraints`, in order.
void apply_constraints(const Skeleton& skeleton, Pose& pose);

struct Leg {
    BoneIndex shin = 0;               ///< Its parent is the thigh, and its tip the ankle.
    std::optional<BoneIndex> foot{};  ///< Tilted to lie along the ground.
    bool bends_clockwise = true;      ///< As a knee that points forward does.
};

struct Stance {
    static constexpr std::size_t max_legs = 4;

    BoneIndex hips = 0;  ///< The legs and the body hang from it.
    FixedList<Leg, max_legs> legs{};
};

/// The ground under one ankle. The clips were made for `{}`.
struct Foothold {
    double height = 0;
    Vec2 normal{0, 1};
};
/// For each leg. A leg with none stands on `{}`.
using Footholds = FixedList<Foothold, Stance::max_legs>;

/// Where the bone ends.
Vec2 bone_tip(const Skeleton& skeleton, const Pose& pose, BoneIndex bone);

/// Moves each ankle up or down by its ground's height, so that a lifted foot keeps its lift, and
/// lowers the hips as far as the legs need. Ease `weight` from 0 to 1 on landing.
void plant_feet(const Skeleton& skeleton, Pose& pose, const Stance& stance, const Footholds& ground,
                double weight = 1);

}  // namespace hangtime
