#pragma once

#include <vector>

#include "panels/action.hpp"

namespace demo {

/// Buttons for the run as a whole. Adds what is asked for to `actions`.
void draw_run_panel(std::vector<Action>& actions);

}  // namespace demo
