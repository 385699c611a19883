#pragma once

// Small ImGui helpers that the panels share.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <imgui.h>

#include <hangtime/config/tuning_session.hpp>
#include <hangtime/imgui/tuning_panel.hpp>

namespace hangtime::detail {

/// The colour of a notice's text. That of a warning also marks unsaved values.
ImVec4 color_of(Notice::Level level);

/// Text that wraps at the window's edge, and is never read as a format.
void wrapped_text(std::string_view text, const ImVec4& color);

/// Dim text at the right end of the last item's line, or of the next line if there is no room.
void note_at_right(const std::string& text);

/// A tooltip for the last item.
void tooltip(std::string_view text);

/// The screen rectangles of one frame's controls, by name, for `rect_of`.
class ControlRects {
public:
    void clear() { rects_.clear(); }
    /// Names the last item. The first item to take a name keeps it.
    void mark(std::string name);
    void mark(std::string name, const imgui::ScreenRect& rect) {
        rects_.emplace(std::move(name), rect);
    }
    std::optional<imgui::ScreenRect> find(std::string_view name) const;

    /// A button that is marked by its label.
    bool button(const char* label, bool enabled = true, float width = 0);

private:
    std::map<std::string, imgui::ScreenRect, std::less<>> rects_;
};

}  // namespace hangtime::detail
