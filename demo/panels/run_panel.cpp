#include "panels/run_panel.hpp"

#include <imgui.h>

#include "menus/controls.hpp"

namespace demo {

void draw_run_panel(std::vector<Action>& actions) {
    const auto button = [&](const char* label, Verb verb, const char* help) {
        if (ImGui::Button(label)) actions.push_back({verb});
        if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", help);
    };
    button(with_key("Last jump", SDL_SCANCODE_Q).c_str(), Verb::retry,
           "Loops your last jump or death. Then drag a slider.");
    ImGui::SameLine();
    button("Save run (F5)", Verb::save_recording, "Writes a recording for hangtime replay.");
    ImGui::SameLine();
    if (ImGui::Button("Forget best")) ImGui::OpenPopup("forget");
    if (!ImGui::BeginPopup("forget")) return;
    if (ImGui::Selectable("Delete this level's ghost")) actions.push_back({Verb::forget_best});
    ImGui::EndPopup();
}

}  // namespace demo
