#include "platform/screenshot.hpp"

#include <memory>
#include <vector>

#include <stb_image_write.h>

#include "platform/renderer.hpp"

namespace demo {
namespace {

constexpr int oversampling = 3;

/// The mean of each square of `oversampling` pixels, as RGB.
std::vector<Uint8> shrunk(const SDL_Surface& large) {
    const auto* pixels = static_cast<const Uint8*>(large.pixels);
    std::vector<Uint8> small;
    for (int top = 0; top < large.h; top += oversampling) {
        for (int left = 0; left < large.w; left += oversampling) {
            for (int channel = 0; channel < 3; ++channel) {
                int sum = 0;
                for (int y = top; y < top + oversampling; ++y) {
                    for (int x = left; x < left + oversampling; ++x) {
                        sum += pixels[y * large.pitch + x * 4 + channel];
                    }
                }
                small.push_back(static_cast<Uint8>(sum / (oversampling * oversampling)));
            }
        }
    }
    return small;
}

}  // namespace

hangtime::Result<> write_screenshot(const ImDrawData& frame, const hangtime::OutputFiles& outputs,
                                    const std::filesystem::path& file) {
    const auto failure = [&](const char* cause) {
        return hangtime::Problem{std::string{"cannot write the screenshot: "} + cause,
                                 file.string()};
    };
    const int width = static_cast<int>(frame.DisplaySize.x);
    const int height = static_cast<int>(frame.DisplaySize.y);
    const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface{
        SDL_CreateRGBSurfaceWithFormat(0, width * oversampling, height * oversampling, 32,
                                       SDL_PIXELFORMAT_RGBA32),
        SDL_FreeSurface};
    const std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> target{
        SDL_CreateSoftwareRenderer(surface.get()), SDL_DestroyRenderer};
    if (!target) return failure(SDL_GetError());
    Renderer{target.get()}.draw(frame);
    SDL_RenderFlush(target.get());

    std::string png;
    const auto append = [](void* to, void* bytes, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes),
                                              static_cast<std::size_t>(size));
    };
    if (!stbi_write_png_to_func(append, &png, width, height, 3, shrunk(*surface).data(), 0)) {
        return failure("out of memory");
    }
    return outputs.write(file, hangtime::OutputKind::png, png);
}

}  // namespace demo
