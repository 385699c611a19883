#pragma once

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
    bool all_moves = false;  ///< Turns on every move, and pogo off spikes.
    std::vector<hangtime::Box> camera_rooms{};
    std::vector<Sign> signs{};
    std::vector<Pickup> pickups{};
    std::vector<hangtime::Box> burrs{};         ///< They hurt, but do not kill.
    std::vector<hangtime::Vec2> checkpoints{};  ///< From left to right.
};

}  // namespace demo
