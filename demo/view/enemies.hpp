#pragma once

#include "sim/game.hpp"
#include "view/viewpoint.hpp"

namespace demo {

/// Their poses follow from the game's state alone, so the past looks as it did. `flash` is how
/// white a fresh hit turns them, from 0 to 1.
void draw_enemies(const Shot& shot, const Game& game, double flash);

}  // namespace demo
