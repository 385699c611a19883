#pragma once

#include <hangtime/anim/ik.hpp>
#include <hangtime/world/body.hpp>
#include <hangtime/world/world.hpp>

namespace hangtime {

/// Casts a ray under each ankle, for `plant_feet`. `place` is the skeleton's `placement`. The
/// ground may be up to half the body's height above the feet, and `max_drop` tiles below. A foot
/// that is over a drop or in a wall gets level ground, as do all those of a body in the air.
Footholds find_footholds(const Skeleton& skeleton, const Pose& pose, const Stance& stance,
                         const Affine& place, const Body& body, const World& world,
                         double max_drop = 0.75);

}  // namespace hangtime
