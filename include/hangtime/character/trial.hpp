#pragma once

#include <functional>
#include <string>

#include <hangtime/character/character.hpp>
#include <hangtime/input/script.hpp>

namespace hangtime {

class Rules;

/// How a move is tried out for the move sheet.
struct Trial {
    enum class Until {
        landing,       ///< Gives height, time to apex, air time and distance.
        steady_speed,  ///< Gives the speed, and the time and distance that it took.
        move_ends,     ///< Gives time and distance.
    };
    /// Walls and ledges are on the right, touching the body.
    enum class From {
        standing,
        running,    ///< At top speed to the right.
        mid_air,    ///< With nothing below.
        high_wall,  ///< Beside a wall, with nothing below.
        low_wall,   ///< Beside a wall, only just off the floor.
        ledge,      ///< With the head level with a ledge, and nothing below.
        ladder,
    };

    std::string name{};
    Script script{};  ///< Its last controls stay held until the end.
    Until until = Until::landing;
    From from = From::standing;
    /// For what no button starts; called before the first tick.
    std::function<void(Character&, const Rules&)> setup{};
};

}  // namespace hangtime
