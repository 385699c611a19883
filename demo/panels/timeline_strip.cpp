#include "panels/timeline_strip.hpp"

namespace demo {

hangtime::Box draw_timeline_strip(hangtime::imgui::TimelinePanel& panel,
                                  const hangtime::Box& screen) {
    using hangtime::from_vec2;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 6});
    const double height =
        hangtime::imgui::TimelinePanel::strip_height() + 2 * ImGui::GetStyle().WindowPadding.y;
    const double top = screen.max.y - height;
    ImGui::SetNextWindowPos(from_vec2<ImVec2>({screen.min.x, top}));
    ImGui::SetNextWindowSize(from_vec2<ImVec2>({screen.size().x, height}));
    ImGui::Begin("Timeline", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    panel.draw_strip();
    ImGui::End();
    return {screen.min, {screen.max.x, top}};
}

}  // namespace demo
