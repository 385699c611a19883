#pragma once

#include <vector>

#include <hangtime/stage/stage.hpp>

namespace hangtime {

/// Where the first player's feet would be, now and after each tick, if it held jump from now on
/// with the stick at `direction` (-1 to 1). On the ground that is a new jump; in the air, the rest
/// of the present flight. It ends on landing, on dying, or after `max_seconds`.
std::vector<Vec2> predict_jump(const Stage& stage, StageState state, double direction,
                               double max_seconds = 3);

}  // namespace hangtime
