#pragma once

#include <hangtime/juice/feedback.hpp>
#include <hangtime/juice/pixel_camera.hpp>

#include "sim/game.hpp"
#include "view/canvas.hpp"

namespace demo {

/// Where things are drawn in one frame.
struct Shot {
    Canvas screen;  ///< In tiles, about the middle of the view.
    Canvas world;
    Vec2 eye;
    bool whole_pixels;

    /// Where to draw a figure that stands at `feet`.
    Vec2 place(Vec2 feet) const;
};

/// The library's cameras, aimed at the hero and fitted to the window.
class Viewpoint {
public:
    void cut() { camera_.cut(); }
    /// Moves on by a frame.
    Shot aim(const Game& game, const hangtime::FixedStep& clock, const hangtime::Feedback& feedback,
             const Box& screen, bool pixel_art);

private:
    hangtime::Camera camera_;
    hangtime::PixelCamera pixel_camera_;
};

}  // namespace demo
