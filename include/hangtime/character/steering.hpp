#pragma once

#include <hangtime/motion/gravity.hpp>
#include <hangtime/motion/run.hpp>
#include <hangtime/world/mover.hpp>

namespace hangtime {

/// How the body is to move this tick. It starts as plain running and falling, and moves edit it.
struct Steering {
    double direction = 0;  ///< Where to run, from -1 to 1.
    double control = 1;    ///< Multiplies the rates of running.
    double drag = 0;       ///< Tiles/s² at which speed taken from a platform fades in the air.
    RunParams run{};
    Gravity gravity{};
    MoverRules mover{};
    /// Seconds at the start of the tick for which the velocity is simply kept.
    double coast_seconds = 0;
    Vec2 after_coast{};  ///< The velocity once that time is up.
};

}  // namespace hangtime
