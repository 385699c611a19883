#pragma once

#include <hangtime/character/tick.hpp>

namespace hangtime {

/// Turns the steering into an exact path, moves the body along it, and reports what it hit.
void advance_body(Tick& tick);

}  // namespace hangtime
