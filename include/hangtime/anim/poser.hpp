#pragma once

#include <hangtime/anim/bone_clip.hpp>
#include <hangtime/anim/machine.hpp>

namespace hangtime {

/// Samples and blends what a machine has chosen. It holds only room to work in, so one serves all
/// the actors of a rig on one thread. The rig must outlive it, and the machine must have been made
/// from the rig's `timings`.
class Poser {
public:
    explicit Poser(const Rig& rig) : rig_{&rig}, layer_{rig.skeleton}, clip_{rig.skeleton} {}

    /// Fills in all of `pose`. IK comes after this.
    void pose(const AnimMachine& machine, const AnimState& state, Pose& pose);

private:
    const Rig* rig_;
    Pose layer_;
    Pose clip_;
};

/// How far the clips that were just played would carry the actor, in the skeleton's space.
Vec2 root_motion(const Rig& rig, const AnimStep& step);

}  // namespace hangtime
