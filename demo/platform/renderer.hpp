#pragma once

#include <span>
#include <vector>

#include <SDL.h>
#include <imgui.h>

namespace demo {

/// Draws Dear ImGui's triangles with an `SDL_Renderer`. ImGui has a back end for this, but
/// distributions do not build it. The only texture is the font's, which must be loaded first.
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
    void draw_textured(std::span<const ImDrawVert> corners);
    void draw_in_software(std::span<const ImDrawVert> corners);

    void add_rows(ImVec2 top, ImVec2 middle, ImVec2 bottom);
    void fill_rows(ImU32 color);

    SDL_Renderer* target_;
    SDL_Texture* font_ = nullptr;
    bool in_software_ = false;
    SDL_Rect clip_{};
    std::vector<ImDrawVert> corners_;
    std::vector<SDL_Rect> rows_;
};

}  // namespace demo
