#pragma once

#include "io/dragonbones/reading.hpp"

namespace hangtime::dragonbones {

/// A key with only `hold` and `curve` set, from a frame's `curve` or `tweenEasing`.
Keyframe read_tween(Reading& reading, Node frame);

/// `Keyframe::extra_turns` between two angles in clockwise degrees. A `clockwise` of 1 or -1 gives
/// the direction, and each step beyond that is one more whole turn.
int extra_turns(double from, double to, int clockwise);

}  // namespace hangtime::dragonbones
