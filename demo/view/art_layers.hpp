#pragma once

#include "rooms/art.hpp"
#include "view/canvas.hpp"

namespace demo {

/// The part of a level's own art that is in view, over its background colour if it has one.
void draw_art(const Canvas& world, const Art& art);

}  // namespace demo
