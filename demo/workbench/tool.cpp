#include "workbench/tool.hpp"

#include "platform/screen.hpp"
#include "workbench/edit_tool.hpp"
#include "workbench/goals_tool.hpp"
#include "workbench/measure_tool.hpp"
#include "workbench/playtest_tool.hpp"

namespace demo {

std::vector<std::unique_ptr<Tool>> make_tools(Bench& bench) {
    std::vector<std::unique_ptr<Tool>> tools;
    tools.push_back(make_goals_tool(bench));

    tools.push_back(make_measure_tool(bench));

    tools.push_back(make_edit_tool(bench));

    tools.push_back(make_playtest_tool(bench));

    return tools;
}

bool menu_item(Bench& bench, const char* label, const std::string& keys, bool checked,
               bool enabled) {
    const bool chosen =
        ImGui::MenuItem(label, by_touch() ? nullptr : keys.c_str(), checked, enabled);
    bench.controls().mark(label);
    return chosen;
}

}  // namespace demo
