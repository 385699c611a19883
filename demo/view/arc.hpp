#pragma once

#include "sim/game.hpp"
#include "view/canvas.hpp"

namespace demo {

/// The path that a held jump would take from here, found by running the real tick ahead.
void draw_jump_arc(const Canvas& world, const Game& game, double alpha);

}  // namespace demo
