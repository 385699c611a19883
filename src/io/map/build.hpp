#pragma once

#include <hangtime/io/level_file.hpp>

#include "io/map/map.hpp"
#include "io/map/mapping.hpp"

namespace hangtime::map {

/// Reads meaning into a map. Fills in all of the result but `sources`; problems name no file.
Result<LevelFile> build_level(const Map& map, const LevelMapping& mapping, bool with_art);

}  // namespace hangtime::map
