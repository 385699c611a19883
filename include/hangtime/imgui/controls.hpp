#pragma once

// What the panels are made with, for a game's own panels too.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <hangtime/base/library.hpp>

namespace hangtime::imgui {

/// In ImGui's screen coordinates: pixels, y down.
struct ScreenRect {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
};

/// The screen rectangles of one frame's controls, by name, for tests and tutorials.
class HANGTIME_API ControlRects {
public:
    void clear() { rects_.clear(); }
    /// Names the last item, if it is in view. The first item to take a name keeps it.
    void mark(std::string name);
    void mark(std::string name, const ScreenRect& rect) { rects_.emplace(std::move(name), rect); }
    std::optional<ScreenRect> find(std::string_view name) const;

    /// A button that is marked by its label. `width` is in pixels; 0 fits the label.
    bool button(const char* label, bool enabled = true, float width = 0);

private:
    std::map<std::string, ScreenRect, std::less<>> rects_;
};

/// Begins a window in the middle of the screen, in front of a backdrop that dims and blocks all the
/// others. End it with `ImGui::End`. Sizes are in font heights, and a `height` of 0 fits the
/// contents.
HANGTIME_API void begin_dialog(const char* title, float width = 22, float height = 0);

}  // namespace hangtime::imgui
