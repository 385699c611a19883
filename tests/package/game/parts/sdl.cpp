#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <hangtime/sdl/input_mapper.hpp>

int main() {
    hangtime::sdl::InputMapper mapper;
    SDL_Event event{};
    event.type = SDL_KEYDOWN;
    event.key.state = SDL_PRESSED;
    event.key.keysym.scancode = SDL_GetScancodeFromName("Space");
    mapper.handle(event);
    return mapper.take().held.has(hangtime::Button::jump) ? 0 : 1;
}
