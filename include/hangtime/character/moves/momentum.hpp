#pragma once

#include <hangtime/base/params.hpp>
#include <hangtime/base/vec2.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {

/// What a body takes with it from a moving platform or a conveyor.
struct PlatformParams {
    double air_drag = 0;  ///< Tiles/s² at which the platform's sideways speed fades in the air.
    double memory = 0;    ///< Seconds after a platform slows in which a jump still gets its speed.
    double max_side_speed = 10'000;  ///< Tiles/s that a jump may take from it.
    double max_up_speed = 10'000;
};

void describe(ParamTable& table, PlatformParams& platform);

/// Speed that is gone, but may come back.
struct MomentumState {
    Vec2 lift{};  ///< The platform's.
    Ticks lift_ticks = 0;
    double blocked_speed = 0;  ///< What a wall took.
    Ticks blocked_ticks = 0;
};

}  // namespace hangtime
