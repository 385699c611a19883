// From SDL's finger events to the controls of an on-screen stick and buttons.

#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/sdl/touch.hpp>

namespace hangtime::sdl {
namespace {

/// A finger that lands within so many radii of a control's centre takes it.
constexpr double touch_reach = 1.35;

bool is_trackpad(SDL_TouchID device) {
    // SDL may crash if it is asked about a device that it does not know.
    for (int index = 0; index < SDL_GetNumTouchDevices(); ++index) {
        if (SDL_GetTouchDevice(index) == device)
            return SDL_GetTouchDeviceType(device) > SDL_TOUCH_DEVICE_DIRECT;
    }
    return false;
}

/// Eight ways. Up and down need a firmer push, so that a running thumb does not crouch.
Buttons directions_of(Vec2 tilt, Buttons before) {
    constexpr double hysteresis = 0.75;
    Buttons held;
    const auto press = [&](Button button, double along, double threshold) {
        held.set(button, along > threshold * (before.has(button) ? hysteresis : 1));
    };
    const double sideways = std::max(0.2, 0.45 * std::abs(tilt.y));
    const double upright = std::max(0.4, 0.65 * std::abs(tilt.x));
    press(Button::left, -tilt.x, sideways);
    press(Button::right, tilt.x, sideways);
    press(Button::up, -tilt.y, upright);
    press(Button::down, tilt.y, upright);
    return held;
}

}  // namespace

std::optional<Touch> to_touch(const SDL_Event& event, Vec2 window_size) {
    Touch touch;
    switch (event.type) {
        case SDL_FINGERDOWN: touch.phase = Touch::Phase::down; break;
        case SDL_FINGERMOTION: touch.phase = Touch::Phase::move; break;
        case SDL_FINGERUP: touch.phase = Touch::Phase::up; break;
        default: return std::nullopt;
    }
    const SDL_TouchFingerEvent& finger = event.tfinger;
    if (finger.touchId == SDL_MOUSE_TOUCHID || is_trackpad(finger.touchId)) return std::nullopt;
    touch.finger = finger.fingerId;
    touch.at = {finger.x * window_size.x, finger.y * window_size.y};
    return touch;
}

bool is_touch_mouse(const SDL_Event& event) {
    if (event.type == SDL_MOUSEMOTION) return event.motion.which == SDL_TOUCH_MOUSEID;
    return (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) &&
           event.button.which == SDL_TOUCH_MOUSEID;
}

bool cancels_touches(const SDL_Event& event) {
    if (event.type != SDL_WINDOWEVENT) return event.type == SDL_APP_WILLENTERBACKGROUND;
    return event.window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
           event.window.event == SDL_WINDOWEVENT_HIDDEN;
}

TouchLayout TouchLayout::standard(Vec2 window_size, const Box& area,
                                  std::span<const Button> buttons) {
    constexpr double margin = 14;
    constexpr double stick_radius = 60;
    constexpr double button_radius = 31;
    constexpr double pitch = 70;
    constexpr double stagger = 12;
    const double columns = std::ceil(static_cast<double>(buttons.size()) / 2);
    const Vec2 needed{4 * margin + 2 * stick_radius + std::max(columns, 2.0) * pitch,
                      margin + 2 * pitch + stagger};
    const double scale =
        std::max(std::min({area.size().x / needed.x, area.size().y / needed.y, 1.0}), 0.0);

    TouchLayout layout{window_size};
    const double inset = (1.5 * margin + stick_radius) * scale;
    layout.stick = {{area.min.x + inset, area.max.y - inset}, stick_radius * scale};
    for (std::size_t index = 0; index < buttons.size(); ++index) {
        // The second is beside the first, where the thumb rolls to, and the next two are above.
        const std::size_t column = index < 4 ? index % 2 : index / 2;
        const std::size_t row = index < 4 ? index / 2 : index % 2;
        const Vec2 from_corner{margin + button_radius + pitch * static_cast<double>(column),
                               margin + button_radius + pitch * static_cast<double>(row) +
                                   (column == 0 ? stagger : 0)};
        layout.buttons.push_back(
            {buttons[index], {area.max - from_corner * scale, button_radius * scale}});
    }
    return layout;
}

void TouchControls::set_layout(TouchLayout layout) {
    layout_ = std::move(layout);
    std::erase_if(fingers_, [&](const Finger& finger) {
        if (finger.on_stick) return !layout_.stick;
        return std::none_of(layout_.buttons.begin(), layout_.buttons.end(),
                            [&](const TouchButton& one) { return finger.held.has(one.button); });
    });
}

bool TouchControls::handle(const SDL_Event& event) {
    if (cancels_touches(event)) release_all();
    const std::optional<Touch> touch = to_touch(event, layout_.window_size);
    return touch && handle(*touch);
}

bool TouchControls::handle(const Touch& touch) {
    const auto is_it = [&](const Finger& finger) { return finger.id == touch.finger; };
    if (touch.phase == Touch::Phase::move) {
        const auto finger = std::find_if(fingers_.begin(), fingers_.end(), is_it);
        if (finger != fingers_.end()) move(*finger, touch.at);
        return finger != fingers_.end();
    }
    // A finger that comes down twice has lost its `up`.
    const bool known = std::erase_if(fingers_, is_it) > 0;
    if (touch.phase == Touch::Phase::up) return known;

    const bool on_stick = !button_at(touch.at);
    const std::optional<Circle>& stick = layout_.stick;
    if (on_stick && !(stick && length(touch.at - stick->center) < touch_reach * stick->radius))
        return false;
    fingers_.push_back({touch.finger, on_stick});
    move(fingers_.back(), touch.at);
    return true;
}

Controls TouchControls::controls() const {
    Controls now;
    Buttons directions;
    for (const Finger& finger : fingers_) {
        if (finger.on_stick)
            directions = finger.held;  // the newest finger has the stick
        else
            now.held = now.held | finger.held;
    }
    now.held = now.held | directions;
    if (analog) now.stick = analog->apply({knob().x, -knob().y});
    return now;
}

Vec2 TouchControls::knob() const {
    const auto newest = std::find_if(fingers_.rbegin(), fingers_.rend(),
                                     [](const Finger& finger) { return finger.on_stick; });
    if (newest == fingers_.rend()) return {};
    return newest->tilt / std::max(length(newest->tilt), 1.0);
}

std::optional<Button> TouchControls::button_at(Vec2 point) const {
    std::optional<Button> nearest;
    double least = touch_reach;
    for (const auto& [button, circle] : layout_.buttons) {
        const double radii = length(point - circle.center) / circle.radius;
        if (!(radii < least)) continue;
        least = radii;
        nearest = button;
    }
    return nearest;
}

void TouchControls::move(Finger& finger, Vec2 to) const {
    if (!finger.on_stick) {
        if (const std::optional<Button> button = button_at(to)) finger.held = *button;
    } else if (layout_.stick && layout_.stick->radius > 0) {
        finger.tilt = (to - layout_.stick->center) / layout_.stick->radius;
        finger.held = directions_of(finger.tilt, finger.held);
    }
}

}  // namespace hangtime::sdl
