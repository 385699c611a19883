#pragma once

#include <hangtime/base/box.hpp>
#include <hangtime/base/vec2.hpp>

namespace hangtime {

/// Converts between tiles with y up and pixels with y down.
struct PixelSpace {
    double pixels_per_tile = 16;
    Vec2 origin{};  ///< The pixel at which tile (0, 0) lies, usually (0, level height in pixels).

    /// For points.
    Vec2 to_pixels(Vec2 tiles) const;
    Vec2 to_tiles(Vec2 pixels) const;
    /// For velocities and offsets, which have no origin.
    Vec2 vector_to_pixels(Vec2 tiles) const;
    Vec2 vector_to_tiles(Vec2 pixels) const;
    /// In pixels, a box's `min` is its top left corner.
    Box box_to_pixels(const Box& tiles) const;
    Box box_to_tiles(const Box& pixels) const;
};

}  // namespace hangtime
