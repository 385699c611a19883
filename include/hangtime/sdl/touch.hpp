#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <SDL_events.h>

#include <hangtime/base/geometry.hpp>
#include <hangtime/input/input.hpp>
#include <hangtime/input/latch.hpp>

/// A stick and buttons on a touch screen. Positions are in points, from the window's top left.
namespace hangtime::sdl {

/// One event of one finger. SDL reports a touch that the system cancels as `up`.
struct Touch {
    enum class Phase : std::uint8_t { down, move, up };

    Phase phase{};
    SDL_FingerID finger = 0;
    Vec2 at{};
};

/// Empty unless it is a finger on a screen. A trackpad's fingers do not count, nor does the mouse.
HANGTIME_API std::optional<Touch> to_touch(const SDL_Event& event, Vec2 window_size);
/// Whether it is a mouse event that SDL made from a finger, and so a duplicate.
HANGTIME_API bool is_touch_mouse(const SDL_Event& event);
/// Whether fingers that are down may never be heard of again: focus is lost, or the app is hidden.
HANGTIME_API bool cancels_touches(const SDL_Event& event);

struct Circle {
    Vec2 center{};
    double radius = 0;

    bool contains(Vec2 point) const { return length(point - center) <= radius; }
};

struct TouchButton {
    Button button{};
    Circle circle{};
};

/// Where the controls are. The game draws them.
struct HANGTIME_API TouchLayout {
    Vec2 window_size{};
    std::optional<Circle> stick{};
    std::vector<TouchButton> buttons{};

    /// The stick in the bottom left corner of `area`, and the buttons in the bottom right, two to a
    /// column, with the first nearest the corner. They shrink if the area has no room for them.
    static TouchLayout standard(Vec2 window_size, const Box& area, std::span<const Button> buttons);
};

/// Turns fingers into `Controls`, for an `InputMapper` or an `InputLatch`.
///
///     while (SDL_PollEvent(&event)) {
///         touch.handle(event);
///         input.set_touch(touch.controls());
///     }
///
/// A finger keeps what it holds when it drifts off it, and may slide from one button to another.
class HANGTIME_API TouchControls {
public:
    /// With this, the stick also gives its tilt. Without, it holds directions exactly as keys do.
    std::optional<DeadZone> analog;

    const TouchLayout& layout() const { return layout_; }
    /// Call it whenever you like. A finger keeps its control, unless that is gone.
    void set_layout(TouchLayout layout);

    /// Returns true if the finger is one of the controls', and so nothing else should act on it.
    bool handle(const SDL_Event& event);
    bool handle(const Touch& touch);
    void release_all() { fingers_.clear(); }

    Controls controls() const;
    /// Where to draw the stick's knob: in radii from its centre, y down, and at most 1 long.
    Vec2 knob() const;

private:
    struct Finger {
        SDL_FingerID id = 0;
        bool on_stick = false;
        Buttons held{};
        Vec2 tilt{};  ///< In radii, y down.
    };

    std::optional<Button> button_at(Vec2 point) const;
    void move(Finger& finger, Vec2 to) const;

    TouchLayout layout_;
    std::vector<Finger> fingers_;
};

}  // namespace hangtime::sdl
