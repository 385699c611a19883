#pragma once

// The tuning panel's list of parameters: one row for each, in groups.

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/config/tuning_session.hpp>
#include <hangtime/imgui/tuning_panel.hpp>

#include "imgui/widgets.hpp"

namespace hangtime::detail {

/// Draws the controls of single parameters. Refused edits show up among the session's notices.
class ParamRows {
public:
    ParamRows(TuningSession& session, ControlRects& controls)
        : session_{session}, controls_{controls} {}

    void set_tick_rate(int tick_rate) { tick_rate_ = tick_rate; }
    /// The label leaves out the first `prefix_length` characters of the key.
    void draw(const Param& param, std::size_t prefix_length = 0);
    void draw(const Derived& derived, std::size_t prefix_length = 0) const;

    std::function<std::optional<std::vector<Range>>(std::string_view key)> ranges_of;

private:
    std::size_t index_of(const Param& param) const;
    std::string unit_note(Unit unit, double value) const;
    std::string help_for(const Param& param) const;
    void slider(const Param& param, float width);
    void value_box(const Param& param, float width);
    void choice_box(const Param& param, float width);
    void reset_button(const Param& param);

    TuningSession& session_;
    ControlRects& controls_;
    int tick_rate_ = 60;
    std::map<ImGuiID, std::string> typed_;  ///< Text not yet entered, by its box.
};

/// All of a table's rows: the featured keys and the tree of groups, or else what a search finds.
class ParamList {
public:
    ParamList(TuningSession& session, const imgui::PanelOptions& options, ControlRects& controls);
    ParamRows& rows() { return rows_; }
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
    ControlRects& controls_;
    ParamRows rows_;
    bool featured_on_top_;
    Group featured_;
    std::vector<std::string> misspelt_;  ///< A line for each featured key that the table lacks.
    Group top_;
};

}  // namespace hangtime::detail
