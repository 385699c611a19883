#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <SDL.h>
#include <imgui.h>

#include "platform/rasteriser.hpp"

namespace demo {

/// Draws Dear ImGui's triangles with an `SDL_Renderer`. ImGui has a back end for this, but
/// distributions do not build it. The fonts must be loaded first. Any other texture is an `Image`.
class Renderer {
public:
    explicit Renderer(SDL_Renderer* target);

    /// Stretches the frame over the whole target.
    void draw(const ImDrawData& frame);

private:
    using Texture = std::unique_ptr<SDL_Texture, decltype(&SDL_DestroyTexture)>;

    /// Locks and clears `sheet_`, at that size.
    std::optional<Rasteriser> begin_sheet(const SDL_Rect& whole);
    void end_sheet();
    /// Takes three corners a triangle, in pixels.
    void draw_on_gpu(std::span<const ImDrawVert> corners, const Image& image, const SDL_Rect& clip);
    /// Null if the image is too large for the GPU.
    SDL_Texture* texture_of(const Image& image);

    SDL_Renderer* target_;
    bool in_software_ = false;
    std::shared_ptr<Image> font_ = std::make_shared<Image>();
    std::map<std::weak_ptr<const Image>, Texture, std::owner_less<>> textures_;
    Texture sheet_{nullptr, SDL_DestroyTexture};  ///< What the rasteriser draws on.
    SDL_Rect sheet_area_{};
    std::vector<ImDrawVert> corners_;
};

}  // namespace demo
