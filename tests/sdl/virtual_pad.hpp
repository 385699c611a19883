#pragma once

#include <SDL.h>

namespace hangtime::test {

/// A controller that exists only inside SDL, plugged in for as long as this lives.
class VirtualPad {
public:
    Uint16 low_motor = 0;
    Uint16 high_motor = 0;

    VirtualPad() {
        SDL_VirtualJoystickDesc description{};
        description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
        description.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
        description.naxes = SDL_CONTROLLER_AXIS_MAX;
        description.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
        description.userdata = this;
        description.Rumble = [](void* pad, Uint16 low, Uint16 high) {
            static_cast<VirtualPad*>(pad)->low_motor = low;
            static_cast<VirtualPad*>(pad)->high_motor = high;
            return 0;
        };
        joystick_ = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
        // A trigger rests at the low end of its joystick axis.
        tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);
        tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
    }
    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;
    ~VirtualPad() {
        const SDL_JoystickID id = SDL_JoystickInstanceID(joystick_);
        for (int index = 0; index < SDL_NumJoysticks(); ++index) {
            if (SDL_JoystickGetDeviceInstanceID(index) == id) SDL_JoystickDetachVirtual(index);
        }
        SDL_JoystickClose(joystick_);
    }

    void hold(SDL_GameControllerButton button, bool down = true) {
        SDL_JoystickSetVirtualButton(joystick_, button, down);
    }
    void tilt(SDL_GameControllerAxis axis, double value) {
        SDL_JoystickSetVirtualAxis(joystick_, axis, static_cast<Sint16>(value * 32767));
    }

private:
    SDL_Joystick* joystick_;
};

}  // namespace hangtime::test
