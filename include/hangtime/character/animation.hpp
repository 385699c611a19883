#pragma once

#include <hangtime/anim/ik.hpp>
#include <hangtime/character/character.hpp>
#include <hangtime/character/step.hpp>
#include <hangtime/world/mover.hpp>
#include <hangtime/world/world.hpp>

/// How a character and its animation drive each other:
///
///     const double seconds = animation_seconds(hero, rules);
///     const Events events = step(hero, rules, input, world);
///     const AnimStep played = machine.advance(state, seconds, events);
///     apply_root_motion(hero, rules, root_motion(rig, played), world);
namespace hangtime {

/// The seconds by which its animation should advance in the coming tick: 0 in its own hit stop. Ask
/// before `step`, which counts the freeze down and leaves no sign of its last tick.
HANGTIME_API double animation_seconds(const Character& hero, const Rules& rules);

/// After `step`: moves the character by `motion`, in tiles with x the way that it faces. It goes
/// through the mover, so it stops at walls and follows slopes. It gives the character no speed.
HANGTIME_API MoveResult apply_root_motion(Character& hero, const Rules& rules, Vec2 motion,
                                          const World& world);

/// Casts a ray under each ankle, for `plant_feet`. `place` is the skeleton's `placement`. The
/// ground may be up to half the body's height above the feet, and `max_drop` tiles below. A foot
/// that is over a drop or in a wall gets level ground, as do all those of a body in the air.
HANGTIME_API Footholds find_footholds(const Skeleton& skeleton, const Pose& pose,
                                      const Stance& stance, const Affine& place, const Body& body,
                                      const World& world, double max_drop = 0.75);

}  // namespace hangtime
