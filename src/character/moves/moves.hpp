#pragma once

#include <hangtime/character/rules.hpp>

#include "character/move_schedule.hpp"

/// Each adds its move to the schedule, if the tuning has it on.
namespace hangtime::moves {

using detail::MoveSchedule;

void add_drop(MoveSchedule& schedule, const Rules& rules);
void add_jump(MoveSchedule& schedule, const Rules& rules);
void add_air_jump(MoveSchedule& schedule, const Rules& rules);

}  // namespace hangtime::moves
