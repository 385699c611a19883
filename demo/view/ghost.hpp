#pragma once

#include <hangtime/stage/ghost.hpp>

#include "view/canvas.hpp"

namespace demo {

/// The hero's outline in tracing paper.
void draw_ghost(const Canvas& world, const hangtime::GhostPose& pose);

}  // namespace demo
