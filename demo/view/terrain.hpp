#pragma once

#include <hangtime/world/tile_map.hpp>

#include "view/canvas.hpp"

namespace demo {

/// The tiles that are in view. What looks solid is solid: decoration stays small and pale.
void draw_terrain(const Canvas& world, const hangtime::TileMap& map, double seconds);

}  // namespace demo
