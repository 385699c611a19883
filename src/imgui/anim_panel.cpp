#include <array>
#include <cstdio>
#include <string>

#include <hangtime/imgui/anim_panel.hpp>

#include "imgui/widgets.hpp"

namespace hangtime::imgui {
namespace {

void draw_clip_share(const std::string& clip, double weight) {
    std::array<char, 16> percent{};
    std::snprintf(percent.data(), percent.size(), "%.0f%%", 100 * weight);
    ImGui::ProgressBar(static_cast<float>(weight), {7 * ImGui::GetFontSize(), 0}, percent.data());
    ImGui::SameLine();
    ImGui::TextUnformatted(clip.c_str());
}

}  // namespace

void draw_anim_panel(const AnimMachine& machine, const AnimState& state,
                     const AnimStep& last_step) {
    const AnimGraph& graph = machine.graph();
    // What keeps its height comes first, so that it does not jump about as clips fade in and out.
    for (std::size_t i = 0; i < graph.parameters.size(); ++i)
        ImGui::Text("%s = %.2f", graph.parameters[i].c_str(), state.parameters[i]);

    for (std::size_t layer = 0; layer < state.layers.size(); ++layer) {
        const std::string& name = graph.layers[layer].name;
        const std::string title = name.empty() ? "Layer " + std::to_string(layer + 1) : name;
        ImGui::Separator();
        ImGui::Text("%s: %s", title.c_str(), machine.state_name(state, layer).c_str());
        for (const ClipShare& share : machine.shares(state, layer))
            draw_clip_share(machine.clips()[share.clip].name, share.weight);
    }
    if (last_step.out_of_range.empty()) return;
    detail::wrapped_text("The parameters are outside the blend space of " +
                             std::string{last_step.out_of_range} + ".",
                         detail::color_of(Notice::Level::warning));
}

}  // namespace hangtime::imgui
