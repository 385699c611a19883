#pragma once

// The ways in which games write a door to another room.

#include <filesystem>
#include <span>
#include <vector>

#include <hangtime/stage/atlas.hpp>
#include <hangtime/stage/level.hpp>

#include "io/world/layout.hpp"

namespace hangtime::map {

/// The map files that the doors of the Tiled map at `path` name. They need not exist.
std::vector<std::filesystem::path> maps_named_by(const Level& level,
                                                 const std::filesystem::path& path);

/// A room while its world is linked. Of its level it has the objects, size, spawn and warnings.
struct DoorRooms {
    std::span<const Placement> places;
    std::span<Level> levels;
    std::vector<bool> has_spawn;
};

/// Makes a portal of each object that leads to another room, and gives it its destination unless a
/// reference does. A door that leads nowhere is added to its level's warnings.
void find_doors(const DoorRooms& rooms);

/// After `link_rooms`: an exit at which a door arrives does not end the game.
void open_arrivals(std::span<Level> levels);

}  // namespace hangtime::map
