#pragma once

#include "view/canvas.hpp"

namespace demo {

/// Sky, clouds and three ranges of hills, each sliding at its own share of the camera's motion.
/// The canvas has its origin in the middle of the view.
void draw_backdrop(const Canvas& view, Vec2 camera, double seconds);

}  // namespace demo
