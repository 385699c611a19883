#pragma once

// The sections of a replay file that hold its level, and the other rooms of a world.

#include <string>
#include <string_view>

#include <hangtime/stage/recording.hpp>

#include "io/replay_container.hpp"

namespace hangtime::replay {

/// All of a level but its warnings and its details.
std::string write_level(const Level& level);
Result<Level> read_level(std::string_view bytes);

/// What a game may read of a level, but a `Stage` never does.
std::string write_details(const Level& level, bool with_terrain);
bool read_details(Reader in, Recording& recording);

/// Every room's place, and the levels of those that are loaded; of a small world, all. The start's
/// is the recording's own level, which must be read first.
std::string write_rooms(const Atlas& atlas);
bool read_rooms(Reader in, Recording& recording);

}  // namespace hangtime::replay
