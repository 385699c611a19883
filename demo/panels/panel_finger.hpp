#pragma once

#include <deque>
#include <optional>

#include <hangtime/sdl/gestures.hpp>

#include "platform/window.hpp"

struct ImGuiWindow;

namespace demo {

/// Works Dear ImGui's windows with a finger, as a mouse. A tap clicks, a drag sideways drags, and a
/// rest shows the tooltip. A drag up or down scrolls, and so never presses what it began on.
class PanelFinger {
public:
    /// Whether a finger there is for a panel: it is on one, or it would close a popup.
    static bool wants(hangtime::Vec2 point);

    /// Returns false if it is following another finger.
    bool handle(const hangtime::sdl::Touch& touch);
    void cancel();
    /// Call it once before each frame. Returns the mouse, unless the finger has nothing to say.
    std::optional<ScriptedMouse> next_frame(double seconds);

private:
    enum class Use : std::uint8_t { undecided, drag, scroll };

    hangtime::sdl::Gesture gesture_;
    Use use_ = Use::undecided;
    ImGuiWindow* window_ = nullptr;     ///< Where it came down. Dear ImGui never frees one.
    std::deque<ScriptedMouse> frames_;  ///< Dear ImGui needs a frame for each step of a click.
    double held_seconds_ = 0;
    double to_scroll_ = 0;  ///< Points, since the last frame.
    double speed_ = 0;      ///< Of the scroll, in points/s. It goes on after the finger lifts.
    bool braked_ = false;   ///< The finger came down to stop that, and is no tap.
};

}  // namespace demo
