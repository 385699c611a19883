#pragma once

#include <hangtime/stage/level.hpp>

#include "view/canvas.hpp"
#include "view/scenery.hpp"

namespace demo {

/// The tiles, shapes and areas that are in view. What looks solid is solid: decoration stays small
/// and pale.
void draw_terrain(const Canvas& world, const Scenery& scenery, const hangtime::Level& level,
                  double seconds);

}  // namespace demo
