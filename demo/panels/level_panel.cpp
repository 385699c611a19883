#include "panels/level_panel.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "menus/controls.hpp"
#include "view/palette.hpp"

namespace demo {
namespace {

// A name is never a widget's label, where "##" would hide the rest of it, nor a format.
void draw_wrapped(const std::string& text, const Color& color = palette::paper) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

std::optional<std::string> draw_level_list(const UserLevel& level) {
    const float rows = std::min(static_cast<float>(level.names.size()), 4.5F) + 0.25F;
    if (!ImGui::BeginListBox("##levels", {-1, rows * ImGui::GetTextLineHeightWithSpacing()}))
        return std::nullopt;
    std::optional<std::string> clicked;
    for (const std::string& name : level.names) {
        ImGui::PushID(&name);
        const ImVec2 start = ImGui::GetCursorPos();
        if (ImGui::Selectable("##level", name == level.name)) clicked = name;
        ImGui::SetCursorPos(start);
        ImGui::PushStyleColor(ImGuiCol_Text,
                              packed(name == level.name ? palette::hero : palette::paper));
        ImGui::TextUnformatted(name.c_str());
        ImGui::PopStyleColor();
        ImGui::PopID();
    }
    ImGui::EndListBox();
    return clicked;
}

void draw_findings(const hangtime::LayerReport& layer) {
    draw_wrapped(fmt::format("{} ({})", layer.name, layer.type), palette::straw);
    ImGui::Indent();
    for (const auto& [meaning, count, why] : layer.findings)
        draw_wrapped(fmt::format("{} {}: {}", count, meaning_name(meaning), why));
    ImGui::Unindent();
}

}  // namespace

std::optional<std::string> draw_level_panel(const UserLevel& level, ViewSettings& view) {
    draw_wrapped(level.request.path.filename().string());
    std::optional<std::string> clicked;
    if (level.names.size() > 1) clicked = draw_level_list(level);
    if (level.place.art) {
        ImGui::Checkbox("Its own art", &view.show_art);
        ImGui::SameLine();
        ImGui::Checkbox(with_key("Collision over it", SDL_SCANCODE_O).c_str(),
                        &view.show_collision);
    }
    if (!level.warnings.empty() &&
        ImGui::TreeNode("warnings", "Warnings and guesses (%zu)", level.warnings.size())) {
        for (hangtime::Problem warning : level.warnings) {
            warning.file = std::filesystem::path{warning.file}.filename().string();
            draw_wrapped(to_string(warning), palette::gold);
        }
        ImGui::TreePop();
    }
    if (!level.layers.empty() && ImGui::TreeNode("What each layer means")) {
        for (const hangtime::LayerReport& layer : level.layers) draw_findings(layer);
        ImGui::TreePop();
    }
    return clicked;
}

}  // namespace demo
