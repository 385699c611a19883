#pragma once

// What the player knows of a world, for the map screen.

#include <cstdint>
#include <string>
#include <vector>

#include "sim/game.hpp"

namespace demo {

/// A room that the hero has been in.
struct MapRoom {
    hangtime::Box bounds{};
    Theme theme = Theme::meadow;
    bool secret = false;
    std::vector<hangtime::Box> ground{};
    std::vector<hangtime::Box> ledges{};  ///< One-way platforms, crumbling blocks and ladders.
    std::vector<hangtime::Box> hazards{};
    std::vector<hangtime::Box> water{};
};

struct MapMark {
    enum class Kind : std::uint8_t { gem, checkpoint, last_checkpoint, door, key, ability, goal };

    Kind kind{};
    hangtime::Vec2 at{};
    std::string name{};  ///< Of a door's or a key's flag, or of an ability's move.
};

/// The plane that the hero is in, in the world's tiles. What has been taken or opened has no mark.
struct WorldMap {
    std::string title{};  ///< Of the room in play.
    hangtime::Vec2 hero{};
    std::vector<MapRoom> rooms{};
    std::vector<hangtime::Box> unexplored{};  ///< The rooms next to those, secrets apart.
    std::vector<MapMark> marks{};
    std::vector<std::string> abilities{};  ///< Those that the hero has found.
    Tally tally{};
};

WorldMap chart(const Game& game);

}  // namespace demo
