#pragma once

// Turns a frame of Dear ImGui triangles into pixels: on a GPU, in software, or as a PNG.

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <SDL.h>
#include <imgui.h>

#include <hangtime/config/output_files.hpp>

#include "platform/image.hpp"

namespace demo {

// An `ImTextureID` holds the image's address. It is a pointer in Dear ImGui 1.86, and a number in
// 1.92.
static_assert(sizeof(ImTextureID) >= sizeof(std::uintptr_t));

inline ImTextureID texture_id_of(const Image& image) {
    ImTextureID id{};
    const Image* address = &image;
    std::memcpy(&id, &address, sizeof(std::uintptr_t));
    return id;
}

inline const Image& image_of(const ImDrawCmd& command) {
    ImTextureID id = command.GetTexID();
    const Image* address = nullptr;
    std::memcpy(&address, &id, sizeof(std::uintptr_t));
    return *address;
}

/// Draws triangles into memory where there is no GPU. SDL's software renderer is four to five times
/// slower, and leaves seams between tiles.
struct Rasteriser {
    std::uint32_t* pixels;  ///< As 0xRRGGBB.
    int pitch;              ///< Pixels from one row to the next.
    SDL_Rect clip;          ///< It must lie within the pixels.

    /// Takes three vertices a triangle, in pixels. A triangle has the colour of its first vertex;
    /// only its opacity may vary, and only where it shows a single texel.
    void draw(std::span<const ImDrawVert> vertices, const Image& texture) const;
};

/// Whether the OpenGL in use has no GPU behind it, as in most virtual machines. It is false if the
/// user has chosen a driver with `SDL_RENDER_DRIVER`.
bool on_emulated_opengl();

/// Draws Dear ImGui's triangles with an `SDL_Renderer`. ImGui has a back end for this, but
/// distributions do not build it. The fonts must be loaded first. Any other texture is an `Image`.
class Renderer {
public:
    /// With no target it can only `rasterise`.
    explicit Renderer(SDL_Renderer* target);

    /// Stretches the frame over the whole target.
    void draw(const ImDrawData& frame);
    /// The same, over that many pixels in memory, as 0xRRGGBB. They last until the next call.
    std::span<std::uint32_t> rasterise(const ImDrawData& frame, SDL_Point size);

private:
    using Texture = std::unique_ptr<SDL_Texture, decltype(&SDL_DestroyTexture)>;

    /// On the GPU, if there is no rasteriser.
    void draw_commands(const ImDrawData& frame, const SDL_Rect& whole,
                       std::optional<Rasteriser> rasteriser);
    /// Locks and clears `framebuffer_`, at that size.
    std::optional<Rasteriser> lock_framebuffer(const SDL_Rect& whole);
    void present_framebuffer();
    /// Takes three vertices a triangle, in pixels.
    void draw_on_gpu(std::span<const ImDrawVert> vertices, const Image& image,
                     const SDL_Rect& clip);
    /// Null if the image is too large for the GPU.
    SDL_Texture* texture_of(const Image& image);

    SDL_Renderer* target_;
    bool in_software_ = false;
    std::shared_ptr<Image> font_ = std::make_shared<Image>();
    std::map<std::weak_ptr<const Image>, Texture, std::owner_less<>> textures_;
    Texture framebuffer_{nullptr, SDL_DestroyTexture};  ///< What the rasteriser draws on.
    SDL_Rect framebuffer_area_{};
    std::vector<std::uint32_t> pixels_;
    std::vector<ImDrawVert> vertices_;
};

/// Writes the frame as a PNG. It is drawn again in software, larger, and then
/// shrunk, so its edges are smooth whatever the window's renderer is.
hangtime::Result<> write_screenshot(const ImDrawData& frame, int pixels_per_point,
                                    const hangtime::OutputFiles& outputs,
                                    const std::filesystem::path& file);

}  // namespace demo
