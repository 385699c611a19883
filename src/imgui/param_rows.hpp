#pragma once

// One parameter's row in the tuning panel: its pin, label, control, value and reset arrow.

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/config/tuning_session.hpp>

#include "imgui/widgets.hpp"

namespace hangtime::detail {

/// A key as a label: "jump.time_to_apex" reads "Jump time to apex".
std::string label_for(std::string_view key);

/// The number nearest to `value` that has no more than so many significant digits.
double with_digits(double value, int digits);

/// Refused edits show up among the session's notices.
class ParamRows {
public:
    ParamRows(TuningSession& session, ControlRects& controls)
        : session_{session}, controls_{controls} {}

    /// The label leaves out the first `prefix_length` characters of the key. A `note` takes the
    /// place of the unit.
    void draw(const Param& param, std::size_t prefix_length = 0, std::string note = {});
    static void draw(const Derived& derived, std::size_t prefix_length = 0);
    /// Why the key does nothing now, or empty.
    std::string why_dim(const std::string& key) const;
    /// A value in few enough digits for its box.
    static std::string short_text(const Param& param, double value);

    int tick_rate = 60;
    std::vector<std::string> pinned;
    std::function<std::optional<std::vector<Range>>(std::string_view key)> ranges_of;
    std::function<std::string(std::string_view key)> reason_for;

private:
    std::size_t index_of(const Param& param) const;
    std::string unit_note(Unit unit, double value) const;
    void help_on_hover(const Param& param, const std::string& reason) const;
    void pin_button(const Param& param);
    void slider(const Param& param, float width, const std::string& note);
    void value_box(const Param& param, float width);
    void choice_box(const Param& param, float width);
    void reset_button(const Param& param);

    TuningSession& session_;
    ControlRects& controls_;
    std::map<ImGuiID, std::string> typed_;  ///< Text not yet entered, by its box.
};

}  // namespace hangtime::detail
