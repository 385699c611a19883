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

/// What a room has that a `Level` does not hold, as it is the game's own business.
struct Course {
    std::vector<std::string> needs{};  ///< The `enabled` keys of the moves that it takes.
    bool pogo_spikes = false;          ///< A downward strike bounces off them.
    std::vector<Sign> signs{};
    /// One for each of the level's first pickups. The move is locked until that is taken.
    std::vector<hangtime::Move> unlocks{};
    std::vector<hangtime::Box> burrs{};  ///< They hurt, but do not kill.
};

}  // namespace demo
