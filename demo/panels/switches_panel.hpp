#pragma once

#include "sim/effects.hpp"

namespace demo {

/// A switch for all effects, and one for each.
void draw_switches_panel(Switches& switches);

}  // namespace demo
