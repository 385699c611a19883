#pragma once

// The art of places that change how a body moves: wind, water, and low or flipped gravity.

#include <functional>
#include <span>

#include <hangtime/stage/level.hpp>

#include "view/canvas.hpp"

namespace demo {

/// Where something broke the surface of water.
struct Ripple {
    Vec2 at{};
    double height = 0;  ///< Tiles.
    double age = 0;     ///< Seconds.
};

/// A zone is known by what it does: it pushes, it slows a run, or it changes only the jump.
void draw_zone(const Canvas& world, const hangtime::Zone& zone, double seconds);
void draw_flip_zone(const Canvas& world, const hangtime::Shape& shape, double seconds);
/// It is translucent, to go over what is in it. `open` says whether there is air above a point of
/// its top, and so a surface.
void draw_pool(const Canvas& world, const Box& area, std::span<const Ripple> ripples,
               const std::function<bool(Vec2)>& open, double seconds);

}  // namespace demo
