#pragma once

#include "rooms/course.hpp"
#include "view/canvas.hpp"

namespace demo {

/// A board with the name of a move, and how to do it. It is as large on screen at any zoom.
void draw_sign(const Canvas& world, const Sign& sign);
/// The same on a post that stands at `sign.at`, over the hero's head, with its text wrapped.
void draw_signpost(const Canvas& world, const Sign& sign);

}  // namespace demo
