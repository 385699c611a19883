#pragma once

#include <optional>

#include <SDL.h>

#include "panels/action.hpp"

namespace demo {

/// What a key, a pad's button or the window's close button asks for, if anything.
std::optional<Action> shortcut_for(const SDL_Event& event);
/// A fresh press of a key or a pad's button, or a firm push of a stick.
bool is_any_key(const SDL_Event& event);

}  // namespace demo
