#pragma once

#include "sim/billiards.hpp"
#include "view/canvas.hpp"

namespace demo {

/// As they were `lag` seconds ago.
void draw_balls(const Canvas& world, const Billiards& billiards, const hangtime::Balls& balls,
                double lag);
/// The aiming lines, if the hero has a ball at rest in reach.
void draw_aim(const Canvas& world, const Billiards& billiards, const Game& game);

}  // namespace demo
