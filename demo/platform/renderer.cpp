#include "platform/renderer.hpp"

#include <algorithm>
#include <cstring>

#include "platform/emulation.hpp"
#include "platform/frame_cost.hpp"
#include "platform/texture_id.hpp"

namespace demo {
namespace {

void for_each_command(const ImDrawData& frame, const auto& visit) {
    for (int index = 0; index < frame.CmdListsCount; ++index) {
        for (const ImDrawCmd& command : frame.CmdLists[index]->CmdBuffer) {
            if (command.ElemCount > 0) visit(*frame.CmdLists[index], command);
        }
    }
}

}  // namespace

Renderer::Renderer(SDL_Renderer* target) : target_{target} {
    SDL_RendererInfo info{};
    SDL_GetRendererInfo(target, &info);
    in_software_ = (info.flags & SDL_RENDERER_SOFTWARE) != 0 || on_emulated_opengl();

    unsigned char* pixels = nullptr;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &font_->width, &font_->height);
    font_->pixels.resize(static_cast<std::size_t>(font_->width) *
                         static_cast<std::size_t>(font_->height));
    std::memcpy(font_->pixels.data(), pixels, font_->pixels.size() * sizeof(Pixel));
    ImGui::GetIO().Fonts->SetTexID(texture_id_of(*font_));
}

void Renderer::draw(const ImDrawData& frame) {
    const Timed timed{Work::drawing};
    if (frame.DisplaySize.x <= 0 || frame.DisplaySize.y <= 0) return;
    SDL_Rect whole{};
    SDL_GetRendererOutputSize(target_, &whole.w, &whole.h);
    const ImVec2 scale{static_cast<float>(whole.w) / frame.DisplaySize.x,
                       static_cast<float>(whole.h) / frame.DisplaySize.y};
    std::erase_if(textures_, [](const auto& known) { return known.first.expired(); });
    bool by_hand = in_software_;
    for_each_command(frame, [&](const ImDrawList& /*list*/, const ImDrawCmd& command) {
        by_hand = by_hand || !texture_of(image_of(command));
    });
    std::optional<Rasteriser> rasteriser = by_hand ? begin_sheet(whole) : std::nullopt;
    if (!rasteriser) {
        SDL_SetRenderDrawColor(target_, 0, 0, 0, 255);
        SDL_RenderClear(target_);
    }
    for_each_command(frame, [&](const ImDrawList& list, const ImDrawCmd& command) {
        const ImVec4 box = command.ClipRect;
        const SDL_Point from{pixel_after(box.x * scale.x), pixel_after(box.y * scale.y)};
        const SDL_Rect wanted{from.x, from.y, pixel_after(box.z * scale.x) - from.x,
                              pixel_after(box.w * scale.y) - from.y};
        SDL_Rect clip{};
        if (!SDL_IntersectRect(&wanted, &whole, &clip)) return;
        corners_.clear();
        for (const ImDrawIdx at :
             std::span{list.IdxBuffer.Data + command.IdxOffset, command.ElemCount}) {
            ImDrawVert& corner = corners_.emplace_back(list.VtxBuffer.Data[command.VtxOffset + at]);
            corner.pos = {corner.pos.x * scale.x, corner.pos.y * scale.y};
        }
        const Image& image = image_of(command);
        if (!rasteriser) return draw_on_gpu(corners_, image, clip);
        rasteriser->clip = clip;
        rasteriser->draw(corners_, image);
    });
    SDL_RenderSetClipRect(target_, nullptr);
    if (rasteriser) end_sheet();
}

std::optional<Rasteriser> Renderer::begin_sheet(const SDL_Rect& whole) {
    if (!SDL_RectEquals(&whole, &sheet_area_)) {
        sheet_.reset(SDL_CreateTexture(target_, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                       whole.w, whole.h));
        sheet_area_ = whole;
    }
    void* pixels = nullptr;
    int pitch = 0;
    if (SDL_LockTexture(sheet_.get(), nullptr, &pixels, &pitch) != 0) return std::nullopt;
    std::memset(pixels, 0, static_cast<std::size_t>(pitch) * static_cast<std::size_t>(whole.h));
    return Rasteriser{static_cast<std::uint32_t*>(pixels), pitch / 4, whole};
}

void Renderer::end_sheet() {
    SDL_UnlockTexture(sheet_.get());
    SDL_RenderCopy(target_, sheet_.get(), nullptr, nullptr);
}

SDL_Texture* Renderer::texture_of(const Image& image) {
    const auto [known, added] =
        textures_.try_emplace(image.weak_from_this(), nullptr, SDL_DestroyTexture);
    Texture& texture = known->second;
    if (added) {
        texture.reset(SDL_CreateTexture(target_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                        image.width, image.height));
        if (!texture) return nullptr;
        SDL_UpdateTexture(texture.get(), nullptr, image.pixels.data(), 4 * image.width);
        SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(texture.get(),
                                &image == font_.get() ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    }
    return texture.get();
}

void Renderer::draw_on_gpu(std::span<const ImDrawVert> corners, const Image& image,
                           const SDL_Rect& clip) {
    constexpr int stride = sizeof(ImDrawVert);
    const ImDrawVert& first = corners.front();
    SDL_RenderSetClipRect(target_, &clip);
    SDL_RenderGeometryRaw(target_, texture_of(image), &first.pos.x, stride,
                          reinterpret_cast<const SDL_Color*>(&first.col), stride, &first.uv.x,
                          stride, static_cast<int>(corners.size()), nullptr, 0, 0);
}

}  // namespace demo
