#pragma once

#include <cstdint>

#include <hangtime/base/params.hpp>
#include <hangtime/motion/coyote.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {

/// Sliding down walls, and jumping off them.
struct WallParams {
    bool enabled = false;
    double slide_speed = 4;        ///< Tiles/s, the most while pushing against a wall.
    double slide_start_speed = 4;  ///< Tiles/s at first, if there is a ramp.
    double slide_ramp_time = 0;    ///< Seconds from the one to the other.
    double jump_height = 2.5;      ///< Tiles.
    double jump_speed = 9;         ///< Tiles/s away from the wall.
    double reach = 0.2;            ///< Tiles from a wall at which a jump still finds it.
    double coyote_time = 0.1;
    double buffer_time = 0.1;
    double lock_time = 0.15;  ///< Seconds after a jump for which it keeps running away.
};

void describe(ParamTable& table, WallParams& wall);

struct WallState {
    Coyote coyote{};
    Ticks slide_ticks = 0;  ///< Spent sliding since the last ground or jump.
    Ticks lock_ticks = 0;
    std::int8_t side = 0;  ///< Where the last wall was: -1 or 1.
};

}  // namespace hangtime
