#pragma once

#include <hangtime/stage/stage.hpp>

namespace hangtime::test {

/// Whether any of the box is inside something solid at the end of a tick. It clips every outline of
/// the level against the box, and shares no code with the mover.
bool in_solid(const Stage& stage, Ticks tick, const Box& box);

}  // namespace hangtime::test
