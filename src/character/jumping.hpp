#pragma once

#include <hangtime/character/tick.hpp>

namespace hangtime {

/// Lets go of a held jump.
void release_jump(Character& hero, const JumpCurve& curve);

/// After steering, on a tick with a launch: speeds up a jump that the slope ahead would swallow.
void clear_slope(Tick& tick, bool from_ground);

/// After moving: counts down what a held jump has yet to keep of an earlier rise.
void follow_rise(Character& hero, const Rules& rules);

}  // namespace hangtime
