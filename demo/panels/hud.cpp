#include "panels/hud.hpp"

#include <array>

#include "platform/font.hpp"
#include "view/canvas.hpp"
#include "view/palette.hpp"

namespace demo {

using hangtime::from_vec2;

Box draw_key_help(const Box& screen, const hangtime::Tuning& tuning) {
    struct Key {
        const char* key;
        const char* action;
        bool in_use = true;
    };
    const std::array keys{Key{"A  D", "run"},
                          Key{"Space", "jump"},
                          Key{"X", "strike", tuning.strike.enabled},
                          Key{"Shift", "dash", tuning.dash.enabled},
                          Key{"V", "grab", tuning.climb.enabled},
                          Key{"S", "crouch", tuning.crouch.enabled},
                          Key{"M", "next room"},
                          Key{"E", "effects"},
                          Key{"R", "restart"},
                          Key{"P", "pause"},
                          Key{"N", "step"},
                          Key{"T", "arc"},
                          Key{"F1", "panel"}};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const auto top = static_cast<float>(screen.max.y) - 32;
    auto x = static_cast<float>(screen.min.x);
    list.AddRectFilled({x, top}, from_vec2<ImVec2>(screen.max), packed(palette::ink));
    x += 14;
    for (const auto& [key, action, in_use] : keys) {
        if (!in_use) continue;
        const float cap = ImGui::CalcTextSize(key).x + 14;
        const float width = cap + 6 + ImGui::CalcTextSize(action).x;
        if (x + width > screen.max.x) break;
        list.AddRectFilled({x, top + 6}, {x + cap, top + 26}, packed(palette::rock_fleck), 4);
        list.AddText({x + 7, top + 8}, packed(palette::paper), key);
        list.AddText({x + cap + 6, top + 8}, ImGui::GetColorU32(ImGuiCol_TextDisabled), action);
        x += width + 14;
    }
    return {screen.min, {screen.max.x, top}};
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
