// The panel must draw in the context that the game made.
#include <imgui.h>

#include <hangtime/character/tuning.hpp>
#include <hangtime/imgui/tuning_panel.hpp>

int main() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {800, 600};
    io.IniFilename = nullptr;
    io.Fonts->Build();

    hangtime::Tuning tuning;
    hangtime::TuningSession session{params_of(tuning)};
    hangtime::imgui::TuningPanel panel{session};
    for (int frame = 0; frame < 2; ++frame) {
        ImGui::NewFrame();
        panel.draw_window(60);
        ImGui::Render();
    }
    return ImGui::GetDrawData()->TotalVtxCount > 0 ? 0 : 1;
}
