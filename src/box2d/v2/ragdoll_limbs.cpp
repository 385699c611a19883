#include <algorithm>
#include <cmath>

#include <hangtime/base/math.hpp>

#include "box2d/v2/ragdoll_plan.hpp"

namespace hangtime::box2d {
namespace {

/// Beyond these, in Box2D's units, its floats cannot hold a limb's shape or inertia.
constexpr double farthest_limb = 1e5;
constexpr double longest_limb = 100;

Result<> check_ragdoll(const RagdollParams& params, double units_per_tile) {
    const auto within = [](double value, double least, double most) {
        return value >= least && value <= most;
    };
    if (!(params.thickness > 0 && params.thickness * units_per_tile <= longest_limb))
        return Problem{.message = "must be above 0, and at most 100 units", .key = "thickness"};
    if (!within(params.density, 1e-3, 1e6))
        return Problem{.message = "must be from 0.001 to 1,000,000", .key = "density"};
    if (!within(params.friction, 0, 100))
        return Problem{.message = "must be from 0 to 100", .key = "friction"};
    if (!within(params.swing, 0, 180))
        return Problem{.message = "must be from 0 to 180 degrees", .key = "swing"};
    for (const JointLimit& limit : params.limits) {
        if (!within(limit.min, -180, limit.max) || limit.max > 180)
            return Problem{.message = "must be from -180 to 180 degrees, min first",
                           .key = "limits"};
    }
    return {};
}

bool rides_on_parent(const RagdollPlan& plan, BoneIndex bone) {
    return std::ranges::count(plan.params.rigid, bone) > 0 ||
           std::ranges::count(plan.skeleton.constraints, bone, &IkConstraint::target) > 0;
}

double bend_between(const Pose& pose, BoneIndex upper, BoneIndex lower) {
    const Vec2 from = pose.placed[upper].x;
    const Vec2 to = pose.placed[lower].x;
    return math::atan2(cross(from, to), dot(from, to));
}

void limit_joint(const RagdollPlan& plan, const Pose& setup, RagdollPlan::Limb& limb) {
    JointLimit limit{limb.bone, -plan.params.swing, plan.params.swing};
    for (const JointLimit& own : plan.params.limits) {
        if (own.bone == limb.bone) limit = own;
    }
    const BoneIndex upper = plan.limbs[limb.hangs_from].bone;
    const double bent = shortest_turn(bend_between(setup, upper, limb.bone),
                                      bend_between(plan.pose, upper, limb.bone));
    // A pose beyond the limits widens them, or the joint would snap back in its first step.
    const double least = std::min(math::radians(limit.min) - bent, 0.0);
    const double most = std::max(math::radians(limit.max) - bent, 0.0);
    limb.least = plan.place.mirrored() ? -most : least;
    limb.most = plan.place.mirrored() ? -least : most;
}

}  // namespace

Result<> RagdollPlan::choose_limbs(const PhysicsWorld& world) {
    const double units = world.options().units_per_tile;
    if (Result<> checked = check_ragdoll(params, units); !checked) return checked;
    if (pose.placed.size() != skeleton.bones.size())
        return Problem{"the ragdoll's pose is of another skeleton"};
    if (!(length(velocity) * units <= farthest_limb))
        return Problem{"the ragdoll's speed must be at most 100,000 units/s"};

    const Pose setup{skeleton};
    for (BoneIndex bone = 0; bone < skeleton.bones.size(); ++bone) {
        const Affine placed = place * pose.placed[bone];
        const std::optional<BoneIndex> parent = skeleton.bones[bone].parent;
        Limb limb{bone, placed.origin, placed.apply({skeleton.bones[bone].length, 0}),
                  parent ? limb_of[*parent] : 0};
        const double span = length(limb.tip - limb.joint);
        const bool needs_none = span < params.thickness / 2 || rides_on_parent(*this, bone);
        const bool rides = needs_none || limbs.size() == Ragdoll::max_bodies;
        if (rides && !needs_none) ++bones_over_limit;
        if (!(length(limb.joint) * units <= farthest_limb) ||
            !(rides || span * units <= longest_limb)) {
            return Problem{"bone '" + skeleton.bones[bone].name +
                           "' must be within 100,000 units of the origin, and at most 100 long"};
        }
        limb_of.push_back(rides ? limb.hangs_from : limbs.size());
        if (rides) continue;
        if (!limbs.empty()) limit_joint(*this, setup, limb);
        limbs.push_back(limb);
    }
    if (limbs.empty()) return Problem{"a ragdoll needs a bone of at least half its thickness"};
    return {};
}

}  // namespace hangtime::box2d
