#include "panels/theme.hpp"

#include "view/canvas.hpp"
#include "view/palette.hpp"

namespace demo {

void apply_theme() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.WindowBorderSize = 0;
    style.FramePadding = {6, 3};
    style.ItemSpacing = {8, 4};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.TabRounding = 4;
    style.ScrollbarSize = 11;

    const auto paint = [&](const Color& color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(packed(color));
        }
    };
    paint(palette::paper, {ImGuiCol_Text});
    paint(lerp(palette::rock, palette::paper, 0.58), {ImGuiCol_TextDisabled});
    paint(palette::ink, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg});
    paint(palette::rock, {ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_Tab, ImGuiCol_Separator});
    paint(palette::rock_fleck,
          {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered,
           ImGuiCol_HeaderActive, ImGuiCol_Border, ImGuiCol_ScrollbarGrab, ImGuiCol_TitleBgActive});
    paint(palette::hero_shade, {ImGuiCol_ButtonHovered, ImGuiCol_TabHovered, ImGuiCol_TabActive});
    paint(palette::hero, {ImGuiCol_SliderGrab, ImGuiCol_CheckMark, ImGuiCol_ButtonActive});
    paint(palette::gold, {ImGuiCol_SliderGrabActive});
    paint(palette::grass_lit, {ImGuiCol_PlotLines});
    paint(palette::ink.with_alpha(0.6), {ImGuiCol_ModalWindowDimBg});
}

void hover_help(const char* text) {
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", text);
}

}  // namespace demo
