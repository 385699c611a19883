#pragma once

// On Windows the demo has no console of its own, so that a double click opens just the game.
// Elsewhere these do nothing.

#include <string>

namespace demo {

/// Prints from now on to the terminal that started the demo, unless its output goes elsewhere.
/// Lines end in "\n" alone, as on other systems.
void attach_console();

/// Shows why the demo has to stop in a message box, if nobody can have seen it printed.
void show_unseen_error(const std::string& message);

}  // namespace demo
