#include <hangtime/sdl/bindings.hpp>

namespace hangtime::sdl {

Bindings Bindings::standard() {
    Bindings bindings;
    const auto add = [&](Button button, auto... sources) { (bindings.bind(sources, button), ...); };
    add(Button::left, SDL_SCANCODE_LEFT, SDL_SCANCODE_A, SDL_CONTROLLER_BUTTON_DPAD_LEFT,
        HalfAxis{SDL_CONTROLLER_AXIS_LEFTX, -1});
    add(Button::right, SDL_SCANCODE_RIGHT, SDL_SCANCODE_D, SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
        HalfAxis{SDL_CONTROLLER_AXIS_LEFTX, 1});
    add(Button::up, SDL_SCANCODE_UP, SDL_SCANCODE_W, SDL_CONTROLLER_BUTTON_DPAD_UP,
        HalfAxis{SDL_CONTROLLER_AXIS_LEFTY, -1});
    add(Button::down, SDL_SCANCODE_DOWN, SDL_SCANCODE_S, SDL_CONTROLLER_BUTTON_DPAD_DOWN,
        HalfAxis{SDL_CONTROLLER_AXIS_LEFTY, 1});
    add(Button::jump, SDL_SCANCODE_SPACE, SDL_SCANCODE_Z, SDL_CONTROLLER_BUTTON_A);
    add(Button::dash, SDL_SCANCODE_LSHIFT, SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_B,
        HalfAxis{SDL_CONTROLLER_AXIS_TRIGGERRIGHT});
    add(Button::attack, SDL_SCANCODE_X, SDL_SCANCODE_J, SDL_CONTROLLER_BUTTON_X);
    add(Button::grab, SDL_SCANCODE_V, SDL_SCANCODE_L, SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
        HalfAxis{SDL_CONTROLLER_AXIS_TRIGGERLEFT});
    return bindings;
}

void Bindings::bind(const Source& source, Button button) {
    std::erase_if(buttons, [&](const Binding& binding) { return binding.source == source; });
    buttons.push_back({source, button});
}

void Bindings::unbind(Button button) {
    std::erase_if(buttons, [&](const Binding& binding) { return binding.button == button; });
}

SDL_Event by_letter(SDL_Event event) {
    if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return event;
    SDL_Keysym& key = event.key.keysym;
    const bool at_a_letter = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    if (key.sym >= SDLK_a && key.sym <= SDLK_z)
        key.scancode = static_cast<SDL_Scancode>(SDL_SCANCODE_A + (key.sym - SDLK_a));
    else if (at_a_letter && key.sym > SDLK_SPACE && key.sym < SDLK_DELETE)
        key.scancode = SDL_SCANCODE_UNKNOWN;  // punctuation, such as Dvorak's semicolon at Z
    return event;
}

}  // namespace hangtime::sdl
