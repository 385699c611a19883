#pragma once

#include "view/canvas.hpp"

/// The things that stand in a level. Each is drawn for a cell from (0, 0) to (1, 1).
namespace demo {

void draw_plank(const Canvas& cell);
void draw_ladder(const Canvas& cell);
void draw_spikes(const Canvas& cell);
void draw_goal(const Canvas& cell, double seconds);

}  // namespace demo
