#pragma once

#include <optional>
#include <string>

#include "rooms/user_level.hpp"
#include "view/scene.hpp"

namespace demo {

/// The user's file: its other levels, its warnings, and what each layer was taken to mean.
/// Returns the name of the level that was clicked, if one was.
std::optional<std::string> draw_level_panel(const UserLevel& level, ViewSettings& view);

}  // namespace demo
