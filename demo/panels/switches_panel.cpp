#include "panels/switches_panel.hpp"

#include <imgui.h>

#include "menus/controls.hpp"
#include "panels/theme.hpp"

namespace demo {

void draw_switches_panel(Switches& switches) {
    ImGui::Checkbox(with_key("All effects", SDL_SCANCODE_E).c_str(), &switches.master);
    hover_help("Turn it off, then run, jump and strike the dummy. The tuning is left as it is.");
    ImGui::BeginDisabled(!switches.master);
    if (ImGui::BeginTable("effects", 3)) {
        for (const auto& [effect, name, help] : effect_infos) {
            ImGui::TableNextColumn();
            bool on = switches.on(effect);
            if (ImGui::Checkbox(name, &on)) switches.off.set(effect, !on);
            hover_help(help);
        }
        ImGui::EndTable();
    }
    ImGui::EndDisabled();
}

}  // namespace demo
