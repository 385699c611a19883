#pragma once

#include <hangtime/base/math.hpp>

#include "view/canvas.hpp"
#include "view/scenery.hpp"

/// The open sides of a cell of rock that goes from (0, 0) to (1, 1). They stray from it by little,
/// so that what looks solid is solid.
namespace demo {

/// The left side; mirror the canvas for the right.
void draw_cliff(const Canvas& cell, const Scenery& scenery, hangtime::Random& dice);
void draw_underside(const Canvas& cell, const Scenery& scenery, hangtime::Random& dice);
/// Turf that curls over the top left corner.
void draw_turf_end(const Canvas& cell, const Scenery& scenery);

}  // namespace demo
