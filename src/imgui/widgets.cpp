#include "imgui/widgets.hpp"

#include <algorithm>
#include <utility>

namespace hangtime::detail {

ImVec4 color_of(Notice::Level level) {
    const bool dark_theme = ImGui::GetStyleColorVec4(ImGuiCol_Text).y > 0.5F;
    switch (level) {
        case Notice::Level::info: break;
        case Notice::Level::warning:
            return dark_theme ? ImVec4{1, 0.8F, 0.35F, 1} : ImVec4{0.6F, 0.35F, 0, 1};
        case Notice::Level::error:
            return dark_theme ? ImVec4{1, 0.5F, 0.45F, 1} : ImVec4{0.75F, 0.1F, 0.1F, 1};
    }
    return ImGui::GetStyleColorVec4(ImGuiCol_Text);
}

void wrapped_text(std::string_view text, const ImVec4& color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", std::string{text}.c_str());
    ImGui::PopStyleColor();
}

bool escape_pressed() {
#if IMGUI_VERSION_NUM >= 18700
    return ImGui::IsKeyPressed(ImGuiKey_Escape);
#else
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
#endif
}

void tooltip(std::string_view text) {
    if (text.empty() || !ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(ImGui::GetFontSize() * 22);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

}  // namespace hangtime::detail

namespace hangtime::imgui {

void ControlRects::mark(std::string name) {
    if (!ImGui::IsItemVisible()) return;
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    rects_.emplace(std::move(name), ScreenRect{min.x, min.y, max.x, max.y});
}

std::optional<ScreenRect> ControlRects::find(std::string_view name) const {
    const auto found = rects_.find(name);
    if (found == rects_.end()) return {};
    return found->second;
}

bool ControlRects::button(const char* label, bool enabled, float width) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = ImGui::Button(label, {width, 0});
    mark(label);
    ImGui::EndDisabled();
    return pressed;
}

// Not a modal popup: ImGui 1.86 aborts if another window appears in the frame in which one opens.
void begin_dialog(const char* title, float width, float height) {
    constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                       ImGuiWindowFlags_NoCollapse |
                                       ImGuiWindowFlags_NoSavedSettings;
    const ImGuiViewport& screen = *ImGui::GetMainViewport();
    ImGui::SetNextWindowPos(screen.Pos);
    ImGui::SetNextWindowSize(screen.Size);
    ImGui::SetNextWindowBgAlpha(0.6F);
    ImGui::Begin("hangtime backdrop", nullptr, fixed | ImGuiWindowFlags_NoTitleBar);
    const bool backdrop_in_front = ImGui::IsWindowFocused();
    ImGui::End();

    if (backdrop_in_front) ImGui::SetNextWindowFocus();
    ImGui::SetNextWindowPos(screen.GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(ImGui::GetFontSize() * width, screen.Size.x - 16),
                              std::min(ImGui::GetFontSize() * height, screen.Size.y - 16)});
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::Begin(title, nullptr, fixed);
}

}  // namespace hangtime::imgui
