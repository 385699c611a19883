#pragma once

#include "sim/survey.hpp"
#include "view/canvas.hpp"

namespace demo {

/// What can be reached, traps, missed pickups and the route. An outdated survey is dimmed.
void draw_survey(const Canvas& world, const Survey& survey, bool outdated);

}  // namespace demo
