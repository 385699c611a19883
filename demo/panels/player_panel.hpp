#pragma once

#include "view/scene.hpp"

namespace demo {

/// What a game's options menu would offer: the accessibility scales and the pixel-art camera.
void draw_player_panel(ViewSettings& view);

}  // namespace demo
