#include "platform/emulation.hpp"

#include <SDL.h>
#include <SDL_opengl.h>

namespace demo {

bool on_emulated_opengl() {
    if (SDL_GetHint(SDL_HINT_RENDER_DRIVER) || !SDL_GL_GetCurrentContext()) return false;
    const auto get_string =
        reinterpret_cast<decltype(&glGetString)>(SDL_GL_GetProcAddress("glGetString"));
    const auto* name =
        get_string ? reinterpret_cast<const char*>(get_string(GL_RENDERER)) : nullptr;
    return name && (SDL_strstr(name, "llvmpipe") || SDL_strstr(name, "softpipe"));
}

}  // namespace demo
