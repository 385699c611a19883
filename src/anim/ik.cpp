// Two-bone inverse kinematics, and planting feet on uneven ground.

#include <algorithm>
#include <cmath>

#include <hangtime/anim/ik.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/base/result.hpp>

namespace hangtime {
namespace {

/// From the skeleton's space to the one in which the bone's `rotation` is a pure rotation about the
/// origin, whatever its ancestors' scales and mirroring.
Affine joint_space(const Pose& pose, BoneIndex bone) {
    Transform about_joint = pose.local[bone];
    about_joint.position = {};
    return Affine::from(about_joint) * pose.placed[bone].inverse();
}

double angle_between(Vec2 from, Vec2 to) {
    return from == Vec2{} || to == Vec2{} ? 0 : math::atan2(cross(from, to), dot(from, to));
}

/// Rotates the bone so that its point `from` lies toward `to`.
void rotate_bone(const Skeleton& skeleton, Pose& pose, BoneIndex bone, Vec2 from, Vec2 to) {
    const Affine space = joint_space(pose, bone);
    pose.local[bone].rotation += angle_between(space.apply(from), space.apply(to));
    place_bones(skeleton, pose, bone);
}

/// Rotates the bone so that its x axis points at the target, even if it has no length.
void aim_bone(const Skeleton& skeleton, Pose& pose, BoneIndex bone, Vec2 target) {
    rotate_bone(skeleton, pose, bone, pose.placed[bone].apply({1, 0}), target);
}

/// Rotates the upper bone so that the joint is where a lower bone of length `second` needs it.
void place_joint(const Skeleton& skeleton, Pose& pose, BoneIndex upper, const IkGoal& goal,
                 double second) {
    const Affine space = joint_space(pose, upper);
    const Vec2 joint = space.apply(pose.placed[goal.bone].origin);
    const Vec2 target = space.apply(goal.target);
    const double first = length(joint);
    const double span = length(target);
    if (first * span == 0) return;

    const double cosine =
        std::clamp((first * first + span * span - second * second) / (2 * first * span), -1.0, 1.0);
    const double opening = math::atan2(std::sqrt(1 - cosine * cosine), cosine);
    const bool clockwise = goal.bends_clockwise != Affine::from(pose.local[upper]).mirrored();
    pose.local[upper].rotation += angle_between(joint, target) + (clockwise ? opening : -opening);
    place_bones(skeleton, pose, upper);
}

/// One pass is enough, unless an uneven scale changes the lower bone's length as it
/// rotates. Then its final length is found by bisection.
void bend_limb(const Skeleton& skeleton, Pose& pose, BoneIndex upper, const IkGoal& goal) {
    const auto lower_length = [&] {
        const Affine space = joint_space(pose, upper);
        return length(space.apply(bone_tip(skeleton, pose, goal.bone)) -
                      space.apply(pose.placed[goal.bone].origin));
    };
    constexpr int max_passes = 48;
    constexpr double relative_tolerance = 1e-9;
    double assumed = lower_length();
    double too_short = 0;
    double too_long = 0;
    for (int pass = 0; pass < max_passes; ++pass) {
        place_joint(skeleton, pose, upper, goal, assumed);
        aim_bone(skeleton, pose, goal.bone, goal.target);
        const double found = lower_length();
        if (std::abs(found - assumed) <= relative_tolerance * assumed) return;
        (found > assumed ? too_short : too_long) = assumed;
        assumed = too_long == 0 ? 2 * assumed : (too_short + too_long) / 2;
    }
}

/// How far the hips must come down for the leg to reach its target.
double drop_to_reach(const Skeleton& skeleton, const Pose& pose, BoneIndex shin, Vec2 target) {
    const Vec2 hip = pose.placed[skeleton.bones[shin].parent.value_or(shin)].origin;
    const Vec2 knee = pose.placed[shin].origin;
    const double leg = length(knee - hip) + length(bone_tip(skeleton, pose, shin) - knee);
    const double stride = target.x - hip.x;
    return hip.y - target.y - std::sqrt(std::max(leg * leg - stride * stride, 0.0));
}

}  // namespace

Vec2 bone_tip(const Skeleton& skeleton, const Pose& pose, BoneIndex bone) {
    HANGTIME_ASSERT(bone < skeleton.bones.size() && bone < pose.placed.size());
    return pose.placed[bone].apply({skeleton.bones[bone].length, 0});
}

void reach(const Skeleton& skeleton, Pose& pose, const IkGoal& goal) {
    if (!(goal.weight > 0) || !std::isfinite(length(goal.target))) return;
    HANGTIME_ASSERT(goal.bone < skeleton.bones.size());
    const BoneIndex lower = goal.bone;
    const BoneIndex upper = goal.with_parent ? skeleton.bones[lower].parent.value_or(lower) : lower;
    const double upper_before = pose.local[upper].rotation;
    const double lower_before = pose.local[lower].rotation;

    if (upper == lower)
        aim_bone(skeleton, pose, lower, goal.target);
    else
        bend_limb(skeleton, pose, upper, goal);
    if (goal.weight >= 1) return;

    const auto weigh = [&](BoneIndex bone, double before) {
        double& rotation = pose.local[bone].rotation;
        rotation = before + shortest_turn(before, rotation) * goal.weight;
    };
    weigh(lower, lower_before);
    if (upper != lower) weigh(upper, upper_before);
    place_bones(skeleton, pose, upper);
}

void apply_constraints(const Skeleton& skeleton, Pose& pose) {
    for (const auto& [bone, target, with_parent, bends_clockwise, weight] : skeleton.constraints)
        reach(skeleton, pose,
              {bone, pose.placed[target].origin, with_parent, bends_clockwise, weight});
}

void plant_feet(const Skeleton& skeleton, Pose& pose, const Stance& stance, const Footholds& ground,
                double weight) {
    if (!(weight > 0)) return;
    weight = std::min(weight, 1.0);
    struct Planted {
        Leg leg;
        Vec2 ankle;
        Vec2 toes;  ///< The foot's direction.
    };
    FixedList<Planted, Stance::max_legs> planted;
    double drop = 0;
    bool level = true;
    for (std::size_t i = 0; i < stance.legs.size(); ++i) {
        const Leg& leg = stance.legs[i];
        const Foothold hold = i < ground.size() ? ground[i] : Foothold{};
        const double rise = hold.height * weight;
        const double tilt = angle_between({0, 1}, hold.normal) * weight;
        if (!std::isfinite(rise + tilt)) return;
        const Vec2 ankle = bone_tip(skeleton, pose, leg.shin) + Vec2{0, rise};
        planted.push({leg, ankle, rotated(pose.placed[leg.foot.value_or(leg.shin)].x, tilt)});
        drop = std::max(drop, std::min(drop_to_reach(skeleton, pose, leg.shin, ankle), -rise));
        level = level && rise == 0 && tilt == 0;
    }
    if (level) return;

    if (drop > 0) {
        const std::optional<BoneIndex> parent = skeleton.bones[stance.hips].parent;
        const Vec2 lowered = pose.placed[stance.hips].origin - Vec2{0, drop};
        pose.local[stance.hips].position =
            parent ? pose.placed[*parent].inverse().apply(lowered) : lowered;
        place_bones(skeleton, pose, stance.hips);
    }
    for (const auto& [leg, ankle, toes] : planted) {
        reach(skeleton, pose, {leg.shin, ankle, true, leg.bends_clockwise});
        if (!leg.foot) continue;
        const Affine foot = pose.placed[*leg.foot];
        rotate_bone(skeleton, pose, *leg.foot, foot.origin + foot.x, foot.origin + toes);
    }
}

}  // namespace hangtime
