#pragma once

#include "sim/game.hpp"
#include "view/canvas.hpp"

namespace demo {

/// Their poses follow from the game's state alone, so the past looks as it did. `flash` is how
/// white a fresh hit turns them, from 0 to 1.
void draw_enemies(const Canvas& world, const Game& game, double alpha, double flash);

}  // namespace demo
