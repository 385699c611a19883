#pragma once

// Aids drawn over a level: the jump arc, collision, and what can be reached.

#include <hangtime/stage/level.hpp>

#include "sim/game.hpp"
#include "sim/survey.hpp"
#include "view/canvas.hpp"

namespace demo {

/// The path that a held jump would take from here, found by running the real tick ahead.
void draw_jump_arc(const Canvas& world, const Game& game, double alpha);

/// What blocks and what senses, as tints that leave the art under them to be seen.
void draw_collision(const Canvas& world, const hangtime::Level& level);
/// The things and the other objects that are no terrain, each with its name.
void draw_objects(const Canvas& world, const hangtime::Level& level);

/// What can be reached, traps, missed pickups and the route. An outdated survey is dimmed.
void draw_survey(const Canvas& world, const Survey& survey, bool outdated);

}  // namespace demo
