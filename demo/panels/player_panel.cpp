#include "panels/player_panel.hpp"

#include <algorithm>
#include <string>

#include <imgui.h>

#include "menus/controls.hpp"
#include "panels/theme.hpp"

namespace demo {

void draw_player_panel(ViewSettings& view) {
    const hangtime::ParamTable table = params_of(view.accessibility);
    for (const hangtime::Param& param : table.params()) {
        std::string label = param.key;
        std::replace(label.begin(), label.end(), '_', ' ');
        label[0] = static_cast<char>(label[0] - 'a' + 'A');
        auto percent = static_cast<float>(param.get() * 100);
        if (ImGui::SliderFloat(label.c_str(), &percent,
                               static_cast<float>(param.info.slider.min * 100),
                               static_cast<float>(param.info.slider.max * 100), "%.0f%%",
                               ImGuiSliderFlags_NoInput)) {
            param.store(percent / 100.0);
        }
        hover_help(std::string{param.info.help}.c_str());
    }
    ImGui::Checkbox(with_key("Pixel-art camera", SDL_SCANCODE_G).c_str(), &view.pixel_art);
    hover_help("The view and the figures move by whole pixels, 16 to a tile, and never vibrate.");
}

}  // namespace demo
