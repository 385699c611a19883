#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include <SDL.h>
#include <imgui.h>

#include "platform/image_painter.hpp"

namespace demo {

/// Draws Dear ImGui's triangles with an `SDL_Renderer`. ImGui has a back end for this, but
/// distributions do not build it. The fonts must be loaded first. Any other texture is an `Image`.
class Renderer {
public:
    explicit Renderer(SDL_Renderer* target);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Stretches the frame over the whole target.
    void draw(const ImDrawData& frame);
    bool in_software() const { return in_software_; }

private:
    // Each takes three corners a triangle, in pixels.
    void draw_textured(SDL_Texture* texture, std::span<const ImDrawVert> corners);
    void draw_image(const Image& image, std::span<const ImDrawVert> corners);
    void draw_in_software(std::span<const ImDrawVert> corners);

    /// Null if there is no GPU, or the image is too large for it.
    SDL_Texture* texture_of(const Image& image);
    void add_rows(ImVec2 top, ImVec2 middle, ImVec2 bottom);
    void fill_rows(ImU32 color);

    SDL_Renderer* target_;
    SDL_Texture* font_ = nullptr;
    using Texture = std::unique_ptr<SDL_Texture, decltype(&SDL_DestroyTexture)>;
    std::map<std::weak_ptr<const Image>, Texture, std::owner_less<>> textures_;
    ImagePainter painter_;
    bool in_software_ = false;
    SDL_Rect clip_{};
    std::vector<ImDrawVert> corners_;
    std::vector<SDL_Rect> rows_;
};

}  // namespace demo
