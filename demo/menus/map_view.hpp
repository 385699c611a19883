#pragma once

#include "sim/world_map.hpp"
#include "view/canvas.hpp"

namespace demo {

/// Fills a menu's sheet with the map, and puts its tally and legend along the bottom.
void draw_world_map(const Canvas& page, const WorldMap& map, const Box& sheet, double seconds);

}  // namespace demo
