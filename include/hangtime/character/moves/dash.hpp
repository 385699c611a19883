#pragma once

#include <hangtime/base/params.hpp>
#include <hangtime/base/vec2.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {

enum class DashDirections { eight, two };

struct DashParams {
    bool enabled = false;
    double distance = 3;  ///< Tiles.
    double time = 0.15;   ///< Seconds.
    DashDirections directions = DashDirections::eight;
    double exit_speed = 8;   ///< Tiles/s once it is over.
    double freeze_time = 0;  ///< Seconds of standing still first. The direction is read after.
    double cooldown = 0.3;   ///< Seconds from the start of one dash to the start of the next.
    double buffer_time = 0.1;
    int charges = 1;             ///< Dashes until it has to touch the ground.
    double corner_nudge = 0.3;   ///< Tiles by which it slips past a corner, on any side.
    double one_way_nudge = 0.3;  ///< Tiles by which it pops up onto a one-way platform.
    double jump_multiplier = 1;  ///< Share of the dash's speed that a jump out of it keeps.
};

void describe(ParamTable& table, DashParams& dash);

struct DashState {
    Vec2 direction{};  ///< Of length 1 while it moves; otherwise zero.
    Ticks ticks = 0;   ///< Spent moving.
    Ticks cooldown = 0;
    int charges_used = 0;
};

}  // namespace hangtime
