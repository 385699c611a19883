#pragma once

#include <vector>

#include "panels/action.hpp"
#include "sim/game.hpp"

namespace demo {

/// The section of the room's prop, if it has one. What is pressed or dragged goes to `actions`.
void draw_prop_section(const Game& game, std::vector<Action>& actions);

}  // namespace demo
