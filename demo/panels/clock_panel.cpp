#include "panels/clock_panel.hpp"

#include <imgui.h>

namespace demo {

void draw_clock_panel(hangtime::FixedStep& clock, FrameRate& frame_rate) {
    for (std::size_t index = 0; index < frame_rate_names.size(); ++index) {
        const auto rate = static_cast<FrameRate>(index);
        if (index > 0) ImGui::SameLine();
        if (ImGui::RadioButton(frame_rate_names[index], rate == frame_rate)) frame_rate = rate;
    }

    if (ImGui::Button(clock.paused() ? "Resume" : "Pause", {70, 0})) {
        clock.set_paused(!clock.paused());
    }
    ImGui::SameLine();
    if (ImGui::Button("Step")) clock.step_once();
    ImGui::SameLine();
    auto scale = static_cast<float>(clock.time_scale());
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderFloat("##speed", &scale, 0.05F, 1, "speed × %.2f", ImGuiSliderFlags_NoInput)) {
        clock.set_time_scale(scale);
    }

    ImGui::TextDisabled("%.0f frames/s, %d ticks/s, %.2f s dropped", ImGui::GetIO().Framerate,
                        clock.tick_rate(), clock.dropped_seconds());
}

}  // namespace demo
