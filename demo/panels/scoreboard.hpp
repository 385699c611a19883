#pragma once

#include <hangtime/stage/ghost.hpp>

#include "sim/game.hpp"

namespace demo {

/// The level's title, the gems, the time and the best time, in the top corners of `screen`. Only a
/// level of the game has one. `best` may be null.
void draw_scoreboard(const hangtime::Box& screen, const Game& game, const hangtime::Ghost* best);

}  // namespace demo
