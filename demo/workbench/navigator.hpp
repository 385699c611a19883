#pragma once

#include <SDL.h>

#include "view/scene.hpp"

namespace demo {

/// Zooms with the wheel and pans with the right or middle button. Either takes the view off the
/// hero. `level` is as the last frame showed it, in `screen`.
class Navigator {
public:
    void take(const SDL_Event& event, const Canvas& level, const Box& screen, const Game& game,
              ViewSettings& view);

private:
    Vec2 mouse_;
    bool panning_ = false;
};

/// The view that fits `area`, which counts from the world's origin, into a screen of that size.
FreeView view_of(const Box& area, Vec2 screen_size);
/// Around the level, or around every room of the hero's plane.
Box whole_level(const Game& game);
/// Shows the whole level, or goes back to the hero.
void toggle_overview(const Game& game, Vec2 screen_size, ViewSettings& view);

}  // namespace demo
