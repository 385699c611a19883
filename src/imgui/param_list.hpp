#pragma once

// Which rows the tuning panel lists, and in what order.

#include <string>
#include <string_view>
#include <vector>

#include <hangtime/config/tuning_session.hpp>
#include <hangtime/imgui/tuning_panel.hpp>

#include "imgui/param_rows.hpp"

namespace hangtime::detail {

class ParamList {
public:
    using Listing = imgui::TuningPanel::Listing;

    ParamList(TuningSession& session, const imgui::PanelOptions& options, ControlRects& controls);
    void feature(const std::vector<std::string>& keys);
    /// The featured keys, if they are kept on top; `draw` then leaves them out.
    void draw_on_top();
    /// What the search finds, or without one the listing.
    void draw(std::string_view search);
    void draw_group(std::string_view key);

    bool has_basic() const { return !basic_.empty(); }

    ParamRows rows;
    Listing listing;

private:
    using Keys = std::vector<std::string>;
    struct Group {
        std::string key{};  ///< Empty for the top.
        bool starts_open = false;
        std::vector<const Param*> params{};
        std::vector<const Derived*> derived{};
        std::vector<Group> groups{};
    };

    Group& group_of(std::string_view key, const imgui::PanelOptions& options);
    bool has_unsaved(const Group& group) const;
    void draw_tree(const Group& group);
    void draw_keys(const char* id, const Keys& keys, Keys& drawn);
    void draw_featured(Keys& drawn);
    void draw_changed();
    void draw_matches(std::string_view search);

    TuningSession& session_;
    ControlRects& controls_;
    bool featured_on_top_;
    Keys featured_;
    Keys basic_;
    Keys misspelt_;  ///< A line for each featured key that the table lacks.
    Group top_;
    std::string searched_;
    Keys found_;
    std::vector<std::size_t> changed_;  ///< Indices in the table.
};

}  // namespace hangtime::detail
