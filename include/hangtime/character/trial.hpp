#pragma once

#include <string>

#include <hangtime/input/script.hpp>

namespace hangtime {

/// How a move is tried out for the move sheet.
struct Trial {
    enum class Until {
        landing,       ///< Gives height, time to apex, air time and distance.
        steady_speed,  ///< Gives time, distance and speed.
    };

    std::string name{};
    Script script{};  ///< Its last controls stay held until the end.
    Until until = Until::landing;
    bool running = false;  ///< Starts at top speed to the right, instead of at rest.
};

}  // namespace hangtime
