#pragma once

#include <cstdint>
#include <span>

#include <SDL.h>
#include <imgui.h>

#include "platform/image.hpp"

namespace demo {

/// Draws triangles into memory, for want of a GPU. SDL's own software triangles are several times
/// slower, and leave seams between tiles.
struct Rasteriser {
    std::uint32_t* pixels;  ///< As 0xRRGGBB.
    int pitch;              ///< Pixels from one row to the next.
    SDL_Rect clip;          ///< It must lie within the pixels.

    /// Takes three corners a triangle, in pixels. A triangle has the colour of its first corner;
    /// only its opacity may vary, and only where it shows a single texel.
    void draw(std::span<const ImDrawVert> corners, const Image& texture) const;
};

/// The first pixel whose middle is past this coordinate.
int pixel_after(float coordinate);

}  // namespace demo
