#include "panels/drawer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <imgui.h>

#include "panels/theme.hpp"

namespace demo {
namespace {

struct TabInfo {
    const char* label;
    const char* help;
};

constexpr std::array tab_infos{
    TabInfo{"", "What this room has of its own."},
    TabInfo{"Effects", "Switch each trick off, to feel what it does."},
    TabInfo{"Jumps", "Why did I not jump? A verdict on each press."},
    TabInfo{"Motion", "Speed, height and the animation's weights."},
    TabInfo{"Time", "Frame rate, slow motion, and where a frame's time goes."},
    TabInfo{"View", "Accessibility, the camera and the reach overlay."},
};

}  // namespace

void Drawer::enter(const char* room_tab, bool window_is_tall) {
    room_tab_ = room_tab;
    const bool stale = !std::exchange(entered_, true) || open_ == Tab::room;
    if (room_tab)
        open_ = Tab::room;
    else if (stale)
        open_ = window_is_tall ? std::optional{Tab::effects} : std::nullopt;
}

void Drawer::next() {
    if (open_ == Tab::view)
        open_.reset();
    else
        open_ = open_ ? static_cast<Tab>(static_cast<int>(*open_) + 1) : first();
}

float Drawer::height(float column_height) const {
    const float tabs = ImGui::GetFrameHeight();
    if (!open_) return tabs;
    constexpr float least = 140;
    if (open_ == Tab::effects) return tabs + least;
    const float share = open_ == Tab::room ? 0.3F : 0.25F;
    return tabs + std::clamp(share * column_height, least, 320.0F);
}

void Drawer::draw_tabs() {
    constexpr float gap = 2;
    const auto from = static_cast<std::size_t>(first());
    const auto count = static_cast<float>(tab_infos.size() - from);
    const float width = (ImGui::GetContentRegionAvail().x + gap) / count - gap;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (std::size_t index = from; index < tab_infos.size(); ++index) {
        const auto tab = static_cast<Tab>(index);
        const bool is_open = open_ == tab;
        if (index > from) ImGui::SameLine(0, gap);
        ImGui::PushStyleColor(ImGuiCol_Button,
                              ImGui::GetColorU32(is_open ? ImGuiCol_TabActive : ImGuiCol_Tab));
        if (ImGui::Button(tab == Tab::room ? room_tab_ : tab_infos[index].label, {width, 0}))
            open_ = is_open ? std::nullopt : std::optional{tab};
        ImGui::PopStyleColor();
        hover_help(is_open ? "Click to fold it away. F3 goes to the next." : tab_infos[index].help);
    }
    ImGui::PopStyleVar();
}

}  // namespace demo
