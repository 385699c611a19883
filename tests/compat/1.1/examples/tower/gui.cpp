#include "gui.hpp"

#include <imgui.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <hangtime/sdl/input_mapper.hpp>

Gui::Gui(SDL_Window* window, SDL_Renderer* renderer) : renderer_{renderer} {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
#if __has_include(<imgui_impl_sdl2.h>)
    ImGui_ImplSDL2_InitForSDLRenderer(window, renderer);
#else
    ImGui_ImplSDL2_InitForSDLRenderer(window);
#endif
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    font_ = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width,
                              height);
    SDL_UpdateTexture(font_, nullptr, pixels, 4 * width);
    SDL_SetTextureBlendMode(font_, SDL_BLENDMODE_BLEND);
}

Gui::~Gui() {
    SDL_DestroyTexture(font_);
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void Gui::handle(const SDL_Event& event) {
    const SDL_Event lettered = hangtime::sdl::by_letter(event);
    ImGui_ImplSDL2_ProcessEvent(&lettered);
}

void Gui::begin_frame() {
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
}

void Gui::end_frame() const {
    ImGui::Render();
    const ImDrawData& frame = *ImGui::GetDrawData();
    for (int index = 0; index < frame.CmdListsCount; ++index) {
        const ImDrawList& list = *frame.CmdLists[index];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const ImVec4 box = command.ClipRect;
            const SDL_Rect clip{int(box.x), int(box.y), int(box.z - box.x), int(box.w - box.y)};
            const ImDrawVert& first = list.VtxBuffer[0];
            constexpr int stride = sizeof first;
            SDL_RenderSetClipRect(renderer_, &clip);
            SDL_RenderGeometryRaw(renderer_, font_, &first.pos.x, stride,
                                  reinterpret_cast<const SDL_Color*>(&first.col), stride,
                                  &first.uv.x, stride, list.VtxBuffer.Size,
                                  list.IdxBuffer.Data + command.IdxOffset, int(command.ElemCount),
                                  sizeof(ImDrawIdx));
        }
    }
    SDL_RenderSetClipRect(renderer_, nullptr);
}
