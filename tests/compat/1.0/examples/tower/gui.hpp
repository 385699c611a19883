#pragma once

#include <SDL.h>

/// The game's own Dear ImGui, drawn with SDL's renderer. Nothing here is Hangtime's.
class Gui {
public:
    Gui(SDL_Window* window, SDL_Renderer* renderer);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    static void handle(const SDL_Event& event);
    static void begin_frame();
    void end_frame() const;

private:
    SDL_Renderer* renderer_;
    SDL_Texture* font_;
};
