#include "panels/prop_panel.hpp"

#include <algorithm>
#include <cctype>

#include <imgui.h>

namespace demo {
namespace {

void draw_prop_slider(const hangtime::Param& param, std::vector<Action>& actions) {
    std::string label = param.key;
    std::replace(label.begin(), label.end(), '_', ' ');
    label[0] = static_cast<char>(std::toupper(label[0]));
    const std::string format = "%.2f " + std::string{unit_name(param.info.unit)};
    double value = param.get();
    if (ImGui::SliderScalar(label.c_str(), ImGuiDataType_Double, &value, &param.info.slider.min,
                            &param.info.slider.max, format.c_str()))
        actions.push_back({.verb = Verb::prop_set, .key = param.key, .value = value});
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive())
        ImGui::SetTooltip("%s", std::string{param.info.help}.c_str());
}

}  // namespace

void draw_prop_section(const Game& game, std::vector<Action>& actions) {
    Prop* prop = game.prop();
    if (!prop) return;
    if (const std::string_view command = prop->draw_panel(game); !command.empty())
        actions.push_back({.verb = Verb::prop, .key = std::string{command}});

    const hangtime::ParamTable table = prop->params();
    ImGui::PushItemWidth(ImGui::GetContentRegionAvail().x * 0.55F);
    for (const hangtime::Param& param : table.params()) draw_prop_slider(param, actions);
    ImGui::PopItemWidth();
}

}  // namespace demo
