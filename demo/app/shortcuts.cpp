#include "app/shortcuts.hpp"

#include <cstdlib>

namespace demo {
namespace {

std::optional<Action> key_shortcut(const SDL_KeyboardEvent& event) {
    // By place, as the hero's keys are, so that no layout puts a shortcut on one of those.
    const SDL_Scancode key = event.keysym.scancode;
    const hangtime::Ticks stride = (event.keysym.mod & KMOD_SHIFT) ? 10 : 1;
    // Only these repeat, so that holding one scrubs.
    if (key == SDL_SCANCODE_COMMA) return Action{Verb::step, -stride};
    if (key == SDL_SCANCODE_PERIOD) return Action{Verb::step, stride};
    if (key == SDL_SCANCODE_N) return Action{Verb::step, 1};
    if (event.repeat) return std::nullopt;
    switch (key) {
        case SDL_SCANCODE_R: return Action{Verb::restart};
        case SDL_SCANCODE_M: return Action{Verb::next_room};
        case SDL_SCANCODE_PAGEDOWN: return Action{Verb::next_level};
        case SDL_SCANCODE_PAGEUP: return Action{Verb::previous_level};
        case SDL_SCANCODE_P: return Action{Verb::pause};
        case SDL_SCANCODE_Q: return Action{Verb::retry};
        case SDL_SCANCODE_K: return Action{Verb::loop};
        case SDL_SCANCODE_RETURN:
        case SDL_SCANCODE_KP_ENTER: return Action{Verb::resume};
        case SDL_SCANCODE_F5: return Action{Verb::save_recording};
        case SDL_SCANCODE_E: return Action{Verb::effects};
        case SDL_SCANCODE_T: return Action{Verb::arc};
        case SDL_SCANCODE_B: return Action{Verb::reach};
        case SDL_SCANCODE_U: return Action{Verb::watch};
        case SDL_SCANCODE_H: return Action{Verb::ghost};
        case SDL_SCANCODE_G: return Action{Verb::pixel_art};
        case SDL_SCANCODE_O: return Action{Verb::collision};
        case SDL_SCANCODE_F1: return Action{Verb::panels};
        case SDL_SCANCODE_F2: return Action{Verb::timeline};
        case SDL_SCANCODE_F3: return Action{Verb::next_tab};
        case SDL_SCANCODE_ESCAPE: return Action{.verb = Verb::menu, .key = "pause"};
        default: return std::nullopt;
    }
}

std::optional<Action> pad_shortcut(const SDL_ControllerButtonEvent& event) {
    switch (event.button) {
        case SDL_CONTROLLER_BUTTON_START: return Action{.verb = Verb::menu, .key = "pause"};
        case SDL_CONTROLLER_BUTTON_BACK: return Action{Verb::restart};
        case SDL_CONTROLLER_BUTTON_Y: return Action{Verb::effects};
        case SDL_CONTROLLER_BUTTON_LEFTSTICK: return Action{Verb::retry};
        case SDL_CONTROLLER_BUTTON_RIGHTSTICK: return Action{Verb::resume};
        default: return std::nullopt;
    }
}

}  // namespace

std::optional<Action> shortcut_for(const SDL_Event& event) {
    if (event.type == SDL_KEYDOWN) return key_shortcut(event.key);
    if (event.type == SDL_CONTROLLERBUTTONDOWN) return pad_shortcut(event.cbutton);
    if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE)
        return Action{Verb::quit};
    return std::nullopt;
}

bool is_any_key(const SDL_Event& event) {
    if (event.type == SDL_CONTROLLERAXISMOTION)
        return std::abs(event.caxis.value) > SDL_JOYSTICK_AXIS_MAX / 2;
    return event.type == SDL_CONTROLLERBUTTONDOWN ||
           (event.type == SDL_KEYDOWN && !event.key.repeat);
}

}  // namespace demo
