#pragma once

#include <hangtime/input/latch.hpp>

#include "sim/game.hpp"
#include "sound/speaker.hpp"

namespace demo {

/// Plays all that happened in a tick.
void play_sounds(const TickReport& report, Speaker& speaker);
/// A light rumble for the hero's events that are not impacts, which have their own.
hangtime::Rumble rumble_of(const hangtime::Events& events, double scale);

}  // namespace demo
