#pragma once

#include <vector>

#include <hangtime/box2d/ragdoll.hpp>

namespace hangtime::box2d {

/// A ragdoll worked out in full, so that building it cannot fail. It is in tiles, in the level.
struct detail::RagdollPlan {
    /// A bone that gets a body. Bodies start unturned, with their origins at their joints.
    struct Limb {
        BoneIndex bone = 0;
        Vec2 joint{};
        Vec2 tip{};
        std::size_t hangs_from = 0;  ///< An earlier limb. The first hangs from none.
        double least = 0;            ///< Radians that it can turn from where it starts.
        double most = 0;
        b2PolygonShape outline{};  ///< In Box2D's units, from the joint.
    };

    const Skeleton& skeleton;
    const Pose& pose;
    const RagdollParams& params;
    Affine place;
    Vec2 velocity;
    std::vector<Limb> limbs{};
    std::vector<std::size_t> limb_of{};  ///< The one that each bone rides on.
    std::size_t bones_over_limit = 0;

    /// Fills in the limbs, all but their outlines.
    Result<> choose_limbs(const PhysicsWorld& world);
    /// Gives the limbs outlines, and moves it all clear of solids.
    Result<> find_room(const PhysicsWorld& world);
};

using detail::RagdollPlan;

}  // namespace hangtime::box2d
