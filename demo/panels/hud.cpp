#include "panels/hud.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "platform/font.hpp"
#include "view/canvas.hpp"
#include "view/palette.hpp"

namespace demo {
namespace {

struct KeyHelp {
    std::string key;
    const char* action;
    bool in_use = true;
};

std::vector<KeyHelp> keys_for(hangtime::Moves usable, const ControlMap& controls, bool live) {
    if (!live) {
        return {{"Enter", "play from here"},
                {key_label(SDL_SCANCODE_COMMA) + "  " + key_label(SDL_SCANCODE_PERIOD), "step"},
                {key_label(SDL_SCANCODE_P), "pause or loop"},
                {key_label(SDL_SCANCODE_Q), "earlier jump"},
                {"F5", "save run"},
                {key_label(SDL_SCANCODE_R), "restart"}};
    }
    using hangtime::Button;
    const auto key = [&](Button button) {
        return controls.label({static_cast<std::size_t>(button)});
    };
    return {{key(Button::left) + "  " + key(Button::right), "run"},
            {key(Button::jump), "jump"},
            {key(Button::attack), "strike", usable.has(hangtime::Move::strike)},
            {key(Button::dash), "dash", usable.has(hangtime::Move::dash)},
            {key(Button::grab), "grab", usable.has(hangtime::Move::climb)},
            {key(Button::down), "crouch", usable.has(hangtime::Move::crouch)},
            {"Esc", "menu"},
            {key_label(SDL_SCANCODE_Q), "last jump"},
            {key_label(SDL_SCANCODE_E), "effects"},
            {key_label(SDL_SCANCODE_R), "restart"},
            {"F1", "panel"}};
}

}  // namespace

using hangtime::from_vec2;

Notice Notice::opened(const UserLevel& level) {
    std::string text = "Opened " + level.request.path.filename().string();
    if (!level.name.empty()) text += ", " + level.name;
    if (level.warnings.empty()) return {text, false, 2};
    const hangtime::Problem& first = level.warnings.front();
    if (!first.file.empty() && first.file != level.request.path)
        text += ". " + std::filesystem::path{first.file}.filename().string();
    text += ": " + first.message;
    if (const std::size_t more = level.warnings.size() - 1; more > 0)
        text += fmt::format(" ({} more in the Level panel)", more);
    return {text, false, 6};
}

Notice Notice::refused(const hangtime::Problem& problem) {
    return {to_string(problem) + "\nThe last good level is still in play.", true};
}

void draw_notice(const Box& screen, const Notice& notice) {
    if (!notice.bad && notice.seconds_left <= 0) return;
    const Vec2 margin{14, 8};
    const auto wrap = static_cast<float>(screen.size().x - 2 * margin.x);
    const char* text = notice.text.c_str();
    const double height = ImGui::CalcTextSize(text, nullptr, false, wrap).y + 2 * margin.y;
    const Vec2 corner{screen.min.x, std::max(screen.max.y - height, screen.center().y)};
    const ImVec4 clip{0, 0, static_cast<float>(screen.max.x), static_cast<float>(screen.max.y)};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(from_vec2<ImVec2>(corner), from_vec2<ImVec2>(screen.max),
                       packed(notice.bad ? palette::danger : palette::rock_fleck));
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), from_vec2<ImVec2>(corner + margin),
                 packed(palette::paper), text, nullptr, wrap, &clip);
}

Box draw_key_help(const Box& screen, hangtime::Moves usable, const ControlMap& controls,
                  bool live) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const auto top = static_cast<float>(screen.max.y) - 32;
    auto x = static_cast<float>(screen.min.x);
    list.AddRectFilled({x, top}, from_vec2<ImVec2>(screen.max), packed(palette::ink));
    x += 14;
    for (const auto& [key, action, in_use] : keys_for(usable, controls, live)) {
        if (!in_use) continue;
        const float cap = ImGui::CalcTextSize(key.c_str()).x + 14;
        const float width = cap + 6 + ImGui::CalcTextSize(action).x;
        if (x + width > screen.max.x) break;
        list.AddRectFilled({x, top + 6}, {x + cap, top + 26}, packed(palette::rock_fleck), 4);
        list.AddText({x + 7, top + 8}, packed(palette::paper), key.c_str());
        list.AddText({x + cap + 6, top + 8}, ImGui::GetColorU32(ImGuiCol_TextDisabled), action);
        x += width + 14;
    }
    return {screen.min, {screen.max.x, top}};
}

Box draw_reach_status(const Box& screen, const std::string& status) {
    const char* caveat = "The search knows no enemies, props or unlocking gems.";
    const Vec2 margin{14, 6};
    const auto wrap = static_cast<float>(screen.size().x - 2 * margin.x);
    const Vec2 first = hangtime::to_vec2(ImGui::CalcTextSize(status.c_str(), nullptr, false, wrap));
    const Vec2 second = hangtime::to_vec2(ImGui::CalcTextSize(caveat));
    const Vec2 size{std::max(first.x, second.x), first.y + second.y};
    const Vec2 corner = screen.min + margin;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(from_vec2<ImVec2>(corner - margin),
                       from_vec2<ImVec2>(corner + size + margin), packed(palette::ink));
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), from_vec2<ImVec2>(corner),
                 packed(palette::paper), status.c_str(), nullptr, wrap);
    list.AddText(from_vec2<ImVec2>(corner + Vec2{0, first.y}),
                 ImGui::GetColorU32(ImGuiCol_TextDisabled), caveat);
    return {screen.min + Vec2{0, size.y}, screen.max};
}

void draw_banner(const Box& screen, const std::string& text) {
    if (text.empty()) return;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    ImGui::PushFont(heading_font());
    const Vec2 size = hangtime::to_vec2(ImGui::CalcTextSize(text.c_str()));
    const Vec2 corner{screen.center().x - size.x / 2, screen.min.y + 24};
    const Vec2 margin{16, 8};
    list.AddRectFilled(from_vec2<ImVec2>(corner - margin),
                       from_vec2<ImVec2>(corner + size + margin), packed(palette::ink), 8);
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), from_vec2<ImVec2>(corner),
                 packed(palette::paper), text.c_str());
    ImGui::PopFont();
}

}  // namespace demo
