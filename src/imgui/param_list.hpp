#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <hangtime/imgui/tuning_panel.hpp>

#include "imgui/param_rows.hpp"

namespace hangtime::detail {

/// All of a table's rows: the featured keys and the tree of groups, or else what a search finds.
class ParamList {
public:
    ParamList(TuningSession& session, const imgui::PanelOptions& options, Landmarks& landmarks);
    void feature(const std::vector<std::string>& keys);
    /// The featured keys, if they are kept on top; `draw` then leaves them out.
    void draw_on_top(int tick_rate);
    void draw(std::string_view search, int tick_rate);

private:
    struct Group {
        std::string key{};  ///< Empty for the top.
        bool starts_open = false;
        std::vector<const Param*> params{};
        std::vector<const Derived*> derived{};
        std::vector<Group> groups{};
    };

    Group& group_of(std::string_view key, const imgui::PanelOptions& options);
    bool has_unsaved(const Group& group) const;
    void draw_group(const Group& group);
    void draw_featured();
    void draw_matches(std::string_view search);

    TuningSession& session_;
    Landmarks& landmarks_;
    ParamRows rows_;
    bool featured_on_top_;
    Group featured_;
    std::vector<std::string> misspelt_;  ///< A line for each featured key that the table lacks.
    Group top_;
};

}  // namespace hangtime::detail
