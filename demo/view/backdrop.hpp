#pragma once

#include "view/canvas.hpp"
#include "view/scenery.hpp"

namespace demo {

/// Sky, clouds and three ranges of hills, each sliding at its own share of the camera's motion.
/// The canvas has its origin in the middle of the view.
void draw_backdrop(const Canvas& view, const Scenery& scenery, Vec2 camera, double seconds);

}  // namespace demo
