#pragma once

namespace demo {

/// Dresses ImGui in the game's palette.
void apply_theme();

/// Shows the text while the mouse is over the last item.
void hover_help(const char* text);

}  // namespace demo
