#pragma once

#include <memory>

#include <hangtime/box2d/physics_level.hpp>
#include <hangtime/box2d/ragdoll.hpp>

#include "view/puppet.hpp"

namespace demo {

/// The last figure to fall, as a ragdoll that lies for a moment and shrinks away. It has a Box2D
/// copy of the level to itself, so it cannot touch play.
class Remains {
public:
    /// With no room for it, as after a crush, there is none. The skeleton must outlive it.
    void drop(const std::shared_ptr<const hangtime::Level>& level,
              const hangtime::Skeleton& skeleton, const hangtime::Pose& pose,
              const hangtime::Affine& place, Vec2 velocity);
    void advance(double seconds);
    void draw(const Canvas& world, Puppet& puppet, double flash);
    void clear() { seconds_left_ = 0; }

private:
    struct Yard {
        explicit Yard(const std::shared_ptr<const hangtime::Level>& from)
            : level{from}, physics{hangtime::box2d::PhysicsLevel::from(from, 60).value()} {}

        std::shared_ptr<const hangtime::Level> level;
        hangtime::box2d::PhysicsLevel physics;
        hangtime::box2d::Ragdolls ragdolls{physics.adapter(), 1};
    };

    std::unique_ptr<Yard> yard_;  ///< Made at the first fall in a level.
    double seconds_left_ = 0;
};

}  // namespace demo
