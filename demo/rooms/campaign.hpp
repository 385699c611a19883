#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "rooms/rooms.hpp"

namespace demo {

/// The game's levels in the order of play, which is that of their names in `assets/levels`.
std::vector<std::filesystem::path> campaign_files();

/// Reads one of them. `number` counts from 1.
hangtime::Result<Place> load_campaign_level(const std::filesystem::path& file, int number);
hangtime::Result<std::vector<Place>> load_campaign();

/// Whether it was made for the game: its map has a `title` and a `theme`.
bool is_game_level(const hangtime::Level& level);
/// Makes a place of it, with its signs, enemies and locks. Mistakes join the level's warnings.
Place make_game_place(std::string name, hangtime::Level level);

}  // namespace demo
