#include "platform/image_painter.hpp"

#include <algorithm>

namespace demo {
namespace {

using hangtime::Box;
using hangtime::to_vec2;
using hangtime::Vec2;

Uint32 blended(Uint32 under, Pixel over, Uint32 opacity) {
    const Uint32 share = over[3] * opacity / 255;
    if (share == 0) return under;
    if (share == 255) return Uint32{over[0]} << 16 | Uint32{over[1]} << 8 | over[2];
    const auto mixed = [&](Uint32 channel, int shift) {
        return (channel * share + (under >> shift & 255) * (255 - share) + 127) / 255 << shift;
    };
    return mixed(over[0], 16) | mixed(over[1], 8) | mixed(over[2], 0);
}

}  // namespace

ImagePainter::~ImagePainter() {
    if (copy_) SDL_DestroyTexture(copy_);
}

void ImagePainter::paint(const Image& image, std::span<const ImDrawVert, 3> triangle,
                         std::span<const SDL_Rect> rows) {
    const Vec2 origin = to_vec2(triangle[0].pos);
    const Vec2 one = to_vec2(triangle[1].pos) - origin;
    const Vec2 other = to_vec2(triangle[2].pos) - origin;
    const double area = cross(one, other);
    if (rows.empty() || area == 0) return;
    if (!painting_) begin();

    const auto texel = [&](std::size_t corner) {
        return Vec2{1.0 * triangle[corner].uv.x * image.width,
                    1.0 * triangle[corner].uv.y * image.height};
    };
    const Vec2 along_one = texel(1) - texel(0);
    const Vec2 along_other = texel(2) - texel(0);
    const Vec2 per_column = (along_one * other.y - along_other * one.y) / area;
    const Vec2 per_row = (along_other * one.x - along_one * other.x) / area;
    const Box inside{{}, {image.width - 0.5, image.height - 0.5}};
    const Uint32 opacity = triangle[0].col >> IM_COL32_A_SHIFT & 255;
    for (const SDL_Rect& row : rows) {
        Vec2 at =
            texel(0) + per_column * (row.x + 0.5 - origin.x) + per_row * (row.y + 0.5 - origin.y);
        for (Uint32& pixel : std::span{pixels_}.subspan(
                 static_cast<std::size_t>(row.y) * static_cast<std::size_t>(size_.x) +
                     static_cast<std::size_t>(row.x),
                 static_cast<std::size_t>(row.w))) {
            const int index = static_cast<int>(std::clamp(at.y, 0.0, inside.max.y)) * image.width +
                              static_cast<int>(std::clamp(at.x, 0.0, inside.max.x));
            pixel = blended(pixel, image.pixels[static_cast<std::size_t>(index)], opacity);
            at += per_column;
        }
    }
}

void ImagePainter::begin() {
    SDL_Point size{};
    SDL_GetRendererOutputSize(target_, &size.x, &size.y);
    if (size.x != size_.x || size.y != size_.y) {
        if (copy_) SDL_DestroyTexture(copy_);
        copy_ = SDL_CreateTexture(target_, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                  size.x, size.y);
        pixels_.resize(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
        size_ = size;
    }
    const SDL_Rect all{0, 0, size_.x, size_.y};
    SDL_RenderReadPixels(target_, &all, SDL_PIXELFORMAT_RGB888, pixels_.data(), 4 * size_.x);
    painting_ = true;
}

void ImagePainter::finish() {
    if (!painting_) return;
    painting_ = false;
    SDL_UpdateTexture(copy_, nullptr, pixels_.data(), 4 * size_.x);
    SDL_RenderCopy(target_, copy_, nullptr, nullptr);
}

}  // namespace demo
