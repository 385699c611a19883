#include "app/stand_in.hpp"

#include <SDL.h>

namespace demo {

hangtime::Result<> StandIn::tap(const hangtime::sdl::Source& source) {
    if (const auto* code = std::get_if<SDL_Scancode>(&source)) {
        for (const SDL_EventType type : {SDL_KEYDOWN, SDL_KEYUP}) {
            SDL_Event event{};
            event.key.type = type;
            event.key.keysym.scancode = *code;
            event.key.keysym.sym = SDL_GetKeyFromScancode(*code);
            SDL_PushEvent(&event);
        }
        return {};
    }
    if (hangtime::Result<> plugged = plug_in(); !plugged) return plugged;
    for (const bool down : {true, false}) {
        if (const auto* button = std::get_if<SDL_GameControllerButton>(&source))
            SDL_JoystickSetVirtualButton(pad_, *button, down ? SDL_PRESSED : SDL_RELEASED);
        if (const auto* trigger = std::get_if<hangtime::sdl::HalfAxis>(&source))
            SDL_JoystickSetVirtualAxis(pad_, trigger->axis, down ? INT16_MAX : INT16_MIN);
        SDL_JoystickUpdate();
    }
    return {};
}

hangtime::Result<> StandIn::plug_in() {
    if (pad_) return {};
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) {
        const int index =
            SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                      SDL_CONTROLLER_BUTTON_MAX, 0);
        pad_ = SDL_GameControllerGetJoystick(SDL_GameControllerOpen(index));
    }
    if (!pad_)
        return hangtime::Problem{std::string{"cannot make a virtual pad: "} + SDL_GetError()};
    for (const int trigger : {SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_TRIGGERRIGHT})
        SDL_JoystickSetVirtualAxis(pad_, trigger, INT16_MIN);
    SDL_JoystickUpdate();
    return {};
}

}  // namespace demo
