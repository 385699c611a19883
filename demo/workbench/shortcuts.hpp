#pragma once

// The keys that ask something of the demo, and the list of them.

#include <optional>
#include <span>

#include <SDL.h>

#include "panels/action.hpp"
#include "workbench/tool.hpp"

namespace demo {

/// What a key asks for, if anything.
std::optional<Action> key_shortcut(const SDL_KeyboardEvent& event);

/// Fills the current window with the demo's shortcuts and the tools'.
void draw_shortcuts(std::span<const std::unique_ptr<Tool>> tools);

}  // namespace demo
