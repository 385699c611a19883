#pragma once

#include <variant>
#include <vector>

#include <SDL_events.h>
#include <SDL_gamecontroller.h>
#include <SDL_scancode.h>

#include <hangtime/input/input.hpp>
#include <hangtime/input/latch.hpp>

namespace hangtime::sdl {

/// One direction of a stick's axis, or a trigger, used as a button.
struct HalfAxis {
    SDL_GameControllerAxis axis = SDL_CONTROLLER_AXIS_INVALID;
    int sign = 1;  ///< As SDL has it: -1 is left or up; 1 is right, down or a pulled trigger.

    friend constexpr bool operator==(HalfAxis, HalfAxis) = default;
};

/// Something to press. Keys go by their place on the keyboard, so WASD suits every layout.
using Source = std::variant<SDL_Scancode, SDL_GameControllerButton, HalfAxis>;

struct Binding {
    Source source;
    Button button;
};

/// What drives each button. A button is held while any of its sources is.
struct Bindings {
    std::vector<Binding> buttons{};
    SDL_GameControllerAxis stick_x = SDL_CONTROLLER_AXIS_LEFTX;
    SDL_GameControllerAxis stick_y = SDL_CONTROLLER_AXIS_LEFTY;
    DeadZone dead_zone{};
    /// A half axis goes down at the first tilt and up below the second, so it does not chatter.
    double press_tilt = 0.5;
    double release_tilt = 0.35;

    /// Arrows or WASD, Space or Z, Shift or C, X or J, V or L; and the usual pad layout.
    static Bindings standard();

    /// Makes `source` drive `button` and no other. The button keeps its other sources.
    void bind(const Source& source, Button button);
    /// Takes away all of the button's sources.
    void unbind(Button button);
};

/// The event with a letter key moved to that letter's place on a US keyboard. Give it to Dear
/// ImGui's SDL back end, which up to 1.86 goes by place, so that Ctrl+Z undoes on QWERTZ and
/// AZERTY. Keys of other alphabets keep their place.
SDL_Event by_letter(SDL_Event event);

}  // namespace hangtime::sdl
