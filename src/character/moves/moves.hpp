#pragma once

#include <hangtime/character/step.hpp>

#include "character/move_schedule.hpp"
#include "motion/limits.hpp"

/// Each adds its move to the schedule, if the tuning has it on.
namespace hangtime::moves {

using detail::Cue;
using detail::MoveSchedule;
using From = Trial::From;
using Until = Trial::Until;

void add_air_jump(MoveSchedule& schedule, const Rules& rules);
void add_climb(MoveSchedule& schedule, const Rules& rules);
void add_crouch(MoveSchedule& schedule, const Rules& rules);
void add_dash(MoveSchedule& schedule, const Rules& rules);
void add_drop(MoveSchedule& schedule, const Rules& rules);
void add_fast_fall(MoveSchedule& schedule, const Rules& rules);
void add_jump(MoveSchedule& schedule, const Rules& rules);
void add_knockback(MoveSchedule& schedule, const Rules& rules);
void add_ladder(MoveSchedule& schedule, const Rules& rules);
void add_ledge_grab(MoveSchedule& schedule, const Rules& rules);
void add_platform_memory(MoveSchedule& schedule, const Rules& rules);
void add_wall_memory(MoveSchedule& schedule, const Rules& rules);
void add_strike(MoveSchedule& schedule, const Rules& rules);
void add_wall_jump(MoveSchedule& schedule, const Rules& rules);
void add_wall_slide(MoveSchedule& schedule, const Rules& rules);

}  // namespace hangtime::moves
