#pragma once

#include <string>
#include <vector>

#include <hangtime/base/box.hpp>
#include <hangtime/character/character.hpp>

namespace demo {

struct Sign {
    hangtime::Vec2 at;  ///< The middle of its bottom edge.
    const char* title;
    const char* how;
};

/// The move is locked until the hero touches the area.
struct Pickup {
    hangtime::Box area;
    hangtime::Move move;
};

/// What a room has that a `Level` does not hold, as it is the game's own business.
struct Course {
    std::vector<std::string> needs{};  ///< The `enabled` keys of the moves that it takes.
    bool pogo_spikes = false;          ///< A downward strike bounces off them.
    std::vector<hangtime::Box> camera_rooms{};
    std::vector<Sign> signs{};
    std::vector<Pickup> pickups{};
    std::vector<hangtime::Box> burrs{};         ///< They hurt, but do not kill.
    std::vector<hangtime::Vec2> checkpoints{};  ///< From left to right.
};

}  // namespace demo
