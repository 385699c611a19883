#pragma once

#include <hangtime/stage/level.hpp>

#include "view/canvas.hpp"

namespace demo {

/// What blocks and what senses, as tints that leave the art under them to be seen.
void draw_collision(const Canvas& world, const hangtime::Level& level);
/// The objects that mean nothing to the simulation, each with its name.
void draw_objects(const Canvas& world, const hangtime::Level& level);

}  // namespace demo
