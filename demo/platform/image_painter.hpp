#pragma once

#include <span>
#include <vector>

#include <SDL.h>
#include <imgui.h>

#include "platform/image.hpp"

namespace demo {

/// Draws images with no GPU, into a copy of the target. SDL's own software path rounds each tile's
/// place and size by itself, which leaves seams between them.
class ImagePainter {
public:
    explicit ImagePainter(SDL_Renderer* target) : target_{target} {}
    ImagePainter(const ImagePainter&) = delete;
    ImagePainter& operator=(const ImagePainter&) = delete;
    ~ImagePainter();

    /// Fills the rows of pixels that a triangle covers. They must lie within the target.
    void paint(const Image& image, std::span<const ImDrawVert, 3> triangle,
               std::span<const SDL_Rect> rows);
    /// Puts what has been painted on the target. Call it before drawing anything else.
    void finish();

private:
    void begin();

    SDL_Renderer* target_;
    SDL_Texture* copy_ = nullptr;
    SDL_Point size_{};
    std::vector<Uint32> pixels_;  ///< As 0xRRGGBB.
    bool painting_ = false;
};

}  // namespace demo
