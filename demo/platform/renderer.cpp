#include "platform/renderer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace demo {
namespace {

/// The first pixel whose middle is past this coordinate.
int pixel_after(float coordinate) {
    return static_cast<int>(std::ceil(std::clamp(coordinate, -1.0F, 1e6F) - 0.5F));
}

/// Whether the first two triangles are an upright rectangle of one colour, as ImGui splits them.
bool starts_with_box(std::span<const ImDrawVert> v) {
    const auto same = [](ImVec2 a, ImVec2 b) { return a.x == b.x && a.y == b.y; };
    return v.size() >= 6 && v[0].col == v[5].col && same(v[0].pos, v[3].pos) &&
           same(v[2].pos, v[4].pos) && same(v[1].pos, {v[2].pos.x, v[0].pos.y}) &&
           same(v[5].pos, {v[0].pos.x, v[2].pos.y});
}

/// From the top down.
std::array<ImVec2, 3> sorted_points(std::span<const ImDrawVert> corners) {
    std::array points{corners[0].pos, corners[1].pos, corners[2].pos};
    std::sort(points.begin(), points.end(), [](ImVec2 a, ImVec2 b) { return a.y < b.y; });
    return points;
}

}  // namespace

Renderer::Renderer(SDL_Renderer* target) : target_{target}, painter_{target} {
    SDL_RendererInfo info{};
    SDL_GetRendererInfo(target, &info);
    in_software_ = info.flags & SDL_RENDERER_SOFTWARE;

    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    font_ =
        SDL_CreateTexture(target, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(font_, nullptr, pixels, 4 * width);
    SDL_SetTextureBlendMode(font_, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(font_, in_software_ ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
}

Renderer::~Renderer() {
    SDL_DestroyTexture(font_);
}

void Renderer::draw(const ImDrawData& frame) {
    if (frame.DisplaySize.x <= 0 || frame.DisplaySize.y <= 0) return;
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(target_, &width, &height);
    const ImVec2 scale{static_cast<float>(width) / frame.DisplaySize.x,
                       static_cast<float>(height) / frame.DisplaySize.y};
    const SDL_Rect whole{0, 0, width, height};
    std::erase_if(textures_, [](const auto& known) { return known.first.expired(); });
    SDL_RenderSetClipRect(target_, nullptr);
    SDL_SetRenderDrawColor(target_, 0, 0, 0, 255);
    SDL_RenderClear(target_);
    for (int index = 0; index < frame.CmdListsCount; ++index) {
        const ImDrawList& list = *frame.CmdLists[index];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const ImVec4 clip = command.ClipRect;
            const SDL_Rect wanted{pixel_after(clip.x * scale.x), pixel_after(clip.y * scale.y),
                                  pixel_after((clip.z - clip.x) * scale.x),
                                  pixel_after((clip.w - clip.y) * scale.y)};
            if (command.ElemCount == 0 || !SDL_IntersectRect(&wanted, &whole, &clip_)) continue;
            const auto* image = static_cast<const Image*>(command.TextureId);
            if (!image) painter_.finish();
            SDL_RenderSetClipRect(target_, &clip_);
            corners_.clear();
            for (const ImDrawIdx at :
                 std::span{list.IdxBuffer.Data + command.IdxOffset, command.ElemCount}) {
                ImDrawVert& corner =
                    corners_.emplace_back(list.VtxBuffer.Data[command.VtxOffset + at]);
                corner.pos = {corner.pos.x * scale.x, corner.pos.y * scale.y};
            }
            if (image)
                draw_image(*image, corners_);
            else
                in_software_ ? draw_in_software(corners_) : draw_textured(font_, corners_);
        }
    }
    painter_.finish();
}

void Renderer::draw_image(const Image& image, std::span<const ImDrawVert> corners) {
    if (SDL_Texture* texture = texture_of(image)) {
        painter_.finish();
        return draw_textured(texture, corners);
    }
    for (; !corners.empty(); corners = corners.subspan(3)) {
        const auto [top, middle, bottom] = sorted_points(corners);
        add_rows(top, middle, bottom);
        painter_.paint(image, corners.first<3>(), rows_);
        rows_.clear();
    }
}

SDL_Texture* Renderer::texture_of(const Image& image) {
    if (in_software_) return nullptr;
    const auto [known, added] =
        textures_.try_emplace(image.weak_from_this(), nullptr, SDL_DestroyTexture);
    Texture& texture = known->second;
    if (added) {
        texture.reset(SDL_CreateTexture(target_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                        image.width, image.height));
        if (!texture) return nullptr;
        SDL_UpdateTexture(texture.get(), nullptr, image.pixels.data(), 4 * image.width);
        SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeNearest);
    }
    return texture.get();
}

void Renderer::draw_textured(SDL_Texture* texture, std::span<const ImDrawVert> corners) {
    constexpr int stride = sizeof(ImDrawVert);
    const ImDrawVert& first = corners.front();
    SDL_RenderGeometryRaw(target_, texture, &first.pos.x, stride,
                          reinterpret_cast<const SDL_Color*>(&first.col), stride, &first.uv.x,
                          stride, static_cast<int>(corners.size()), nullptr, 0, 0);
}

// SDL's software triangles are slow and its rectangles are fast, so flat colour goes row by row.
void Renderer::draw_in_software(std::span<const ImDrawVert> corners) {
    while (!corners.empty()) {
        const bool box = starts_with_box(corners);
        const auto shape = corners.first(box ? 6 : 3);
        corners = corners.subspan(shape.size());
        if (shape[0].uv.x != shape[2].uv.x || shape[0].col != shape[2].col) {
            draw_textured(font_, shape);
            continue;
        }
        const std::array points = sorted_points(shape);
        if (box) {
            const auto [left, right] = std::minmax(shape[0].pos.x, shape[2].pos.x);
            const SDL_Point from{pixel_after(left), pixel_after(points[0].y)};
            const SDL_Point to{pixel_after(right), pixel_after(points[2].y)};
            rows_.push_back({from.x, from.y, to.x - from.x, to.y - from.y});
        } else {
            add_rows(points[0], points[1], points[2]);
        }
        fill_rows(shape[0].col);
    }
}

void Renderer::add_rows(ImVec2 top, ImVec2 middle, ImVec2 bottom) {
    const int end = std::min(pixel_after(bottom.y), clip_.y + clip_.h);
    for (int row = std::max(pixel_after(top.y), clip_.y); row < end; ++row) {
        const float y = static_cast<float>(row) + 0.5F;
        const auto crossing = [&](ImVec2 from, ImVec2 to) {
            const float x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            return std::clamp(pixel_after(x), clip_.x, clip_.x + clip_.w);
        };
        const int one = crossing(top, bottom);
        const int other = y < middle.y ? crossing(top, middle) : crossing(middle, bottom);
        rows_.push_back({std::min(one, other), row, std::abs(one - other), 1});
    }
}

void Renderer::fill_rows(ImU32 color) {
    // SDL would draw an empty rectangle one pixel wide.
    std::erase_if(rows_, [](const SDL_Rect& row) { return SDL_RectEmpty(&row); });
    if (rows_.empty()) return;
    const auto channel = [color](int shift) { return static_cast<Uint8>(color >> shift); };
    const Uint8 alpha = channel(IM_COL32_A_SHIFT);
    SDL_SetRenderDrawColor(target_, channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT),
                           channel(IM_COL32_B_SHIFT), alpha);
    SDL_SetRenderDrawBlendMode(target_, alpha == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_RenderFillRects(target_, rows_.data(), static_cast<int>(rows_.size()));
    rows_.clear();
}

}  // namespace demo
