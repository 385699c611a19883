#include "app/shortcuts.hpp"

#include <cstdlib>

namespace demo {
namespace {

std::optional<Action> key_shortcut(const SDL_KeyboardEvent& event) {
    const SDL_Keycode key = event.keysym.sym;
    const hangtime::Ticks stride = (event.keysym.mod & KMOD_SHIFT) ? 10 : 1;
    // Only these repeat, so that holding one scrubs.
    if (key == SDLK_COMMA) return Action{Verb::step, -stride};
    if (key == SDLK_PERIOD) return Action{Verb::step, stride};
    if (key == SDLK_n) return Action{Verb::step, 1};
    if (event.repeat) return std::nullopt;
    switch (key) {
        case SDLK_r: return Action{Verb::restart};
        case SDLK_m: return Action{Verb::next_room};
        case SDLK_PAGEDOWN: return Action{Verb::next_level};
        case SDLK_PAGEUP: return Action{Verb::previous_level};
        case SDLK_p: return Action{Verb::pause};
        case SDLK_q: return Action{Verb::retry};
        case SDLK_k: return Action{Verb::loop};
        case SDLK_RETURN:
        case SDLK_KP_ENTER: return Action{Verb::resume};
        case SDLK_F5: return Action{Verb::save_recording};
        case SDLK_e: return Action{Verb::effects};
        case SDLK_t: return Action{Verb::arc};
        case SDLK_b: return Action{Verb::reach};
        case SDLK_u: return Action{Verb::watch};
        case SDLK_h: return Action{Verb::ghost};
        case SDLK_g: return Action{Verb::pixel_art};
        case SDLK_o: return Action{Verb::collision};
        case SDLK_F1: return Action{Verb::panels};
        case SDLK_F2: return Action{Verb::timeline};
        case SDLK_F3: return Action{Verb::next_tab};
        case SDLK_ESCAPE: return Action{.verb = Verb::menu, .key = "pause"};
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
