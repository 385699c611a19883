#pragma once

namespace demo {

/// Whether the OpenGL in use has no GPU behind it, as in most virtual machines. It is false if the
/// user has chosen a driver with `SDL_RENDER_DRIVER`.
bool on_emulated_opengl();

}  // namespace demo
