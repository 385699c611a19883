#pragma once

#include <string>
#include <string_view>

#include "sim/game.hpp"

namespace demo {

/// Why a key of the tuning does nothing in the game as it stands, or empty: its move is locked, its
/// effect is switched off, or the room has nothing that reads it.
std::string why_unused_here(const Game& game, std::string_view key);

}  // namespace demo
