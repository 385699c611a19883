#pragma once

#include "view/canvas.hpp"

/// What a run is played for.
namespace demo {

/// About the origin, and 0.8 across. It spins as `turns` grows.
void draw_gem(const Canvas& canvas, double turns);
/// A flag at the foot of `area`, however tall that is. It flies while the hero comes back to it.
void draw_checkpoint(const Canvas& world, const Box& area, bool current, double seconds);
/// A gate with bunting, that stands on the origin.
void draw_finish(const Canvas& foot, double seconds);

}  // namespace demo
