#pragma once

#include <hangtime/base/params.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {

/// Holding on to walls with the grab button. Speeds are in tiles/s.
struct ClimbParams {
    bool enabled = false;
    double up_speed = 4;
    double down_speed = 8;
    double stamina = 100;    ///< Full again on the ground.
    double climb_cost = 40;  ///< Per second of going up.
    double hold_cost = 10;   ///< Per second of holding still.
    double jump_cost = 25;
};

void describe(ParamTable& table, ClimbParams& climb);

/// Effort is counted in whole ticks and jumps; `stamina_left` prices it.
struct ClimbState {
    Ticks climb_ticks = 0;
    Ticks hold_ticks = 0;
    int jumps = 0;
};

double stamina_left(const ClimbState& state, const ClimbParams& params, int tick_rate);

}  // namespace hangtime
