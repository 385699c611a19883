#include "sdl/pad.hpp"

#include <algorithm>
#include <cmath>

namespace hangtime::sdl {
namespace {

Uint16 rounded_to_16_bits(double value) {
    return static_cast<Uint16>(value > 0 ? std::lround(std::min(value, 65535.0)) : 0);
}

}  // namespace

Pad::Pad(SDL_GameController* handle, int player)
    : handle_{handle, SDL_GameControllerClose},
      id_{SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(handle))},
      player_{player} {}

void Pad::handle(const SDL_Event& event, const Bindings& bindings) {
    if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) {
        if (event.cbutton.which != id_ || event.cbutton.button >= state_.buttons.size()) return;
        state_.buttons[event.cbutton.button] = event.type == SDL_CONTROLLERBUTTONDOWN;
    } else if (event.type == SDL_CONTROLLERAXISMOTION) {
        if (event.caxis.which != id_ || event.caxis.axis >= state_.axes.size()) return;
        Axis& moved = state_.axes[event.caxis.axis];
        moved.tilt = std::max(event.caxis.value / double{SDL_JOYSTICK_AXIS_MAX}, -1.0);
        if (moved.tilt * moved.held_sign < bindings.release_tilt) moved.held_sign = 0;
        if (std::abs(moved.tilt) >= bindings.press_tilt) moved.held_sign = moved.tilt < 0 ? -1 : 1;
    }
}

bool Pad::holds(const Source& source) const {
    if (const auto* half = std::get_if<HalfAxis>(&source)) {
        return axis(half->axis).held_sign * half->sign > 0;
    }
    const auto* button = std::get_if<SDL_GameControllerButton>(&source);
    return button && *button >= 0 && *button < SDL_CONTROLLER_BUTTON_MAX &&
           state_.buttons[static_cast<std::size_t>(*button)];
}

Vec2 Pad::stick(const Bindings& bindings) const {
    return bindings.dead_zone.apply({axis(bindings.stick_x).tilt, -axis(bindings.stick_y).tilt});
}

bool Pad::rumble(const Rumble& rumble) {
    // To SDL a duration of 0 means for ever.
    const Uint16 milliseconds = rounded_to_16_bits(rumble.seconds * 1000);
    const double full = milliseconds > 0 ? 65535 : 0;
    return SDL_GameControllerRumble(handle_.get(), rounded_to_16_bits(rumble.low * full),
                                    rounded_to_16_bits(rumble.high * full), milliseconds) == 0;
}

Pad::Axis Pad::axis(SDL_GameControllerAxis which) const {
    const auto index = static_cast<std::size_t>(which);
    return index < state_.axes.size() ? state_.axes[index] : Axis{};
}

}  // namespace hangtime::sdl
