#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include <hangtime/config/tuning_session.hpp>

#include "imgui/widgets.hpp"

namespace hangtime::detail {

/// A key as a label: "jump.time_to_apex" reads "Jump time to apex".
std::string label_for(std::string_view key);

/// Draws the controls of single parameters. Refused edits show up among the session's notices.
class ParamRows {
public:
    ParamRows(TuningSession& session, Landmarks& landmarks)
        : session_{session}, landmarks_{landmarks} {}

    void set_tick_rate(int tick_rate) { tick_rate_ = tick_rate; }
    /// The label leaves out the first `known` characters of the key.
    void draw(const Param& param, std::size_t known = 0);
    void draw(const Derived& derived, std::size_t known = 0) const;

private:
    std::size_t index_of(const Param& param) const;
    std::string unit_note(Unit unit, double value) const;
    std::string help_for(const Param& param) const;
    void slider(const Param& param, float width);
    void value_box(const Param& param, float width);
    void choice_box(const Param& param, float width);
    void reset_button(const Param& param);

    TuningSession& session_;
    Landmarks& landmarks_;
    int tick_rate_ = 60;
    std::map<ImGuiID, std::string> typed_;  ///< Text not yet entered, by its box.
};

}  // namespace hangtime::detail
