#pragma once

#include <hangtime/io/level_art.hpp>

#include "map.hpp"

namespace hangtime::map {

/// The pictures of a map's visible layers, in the level's coordinates.
LevelArt make_art(const Map& map, const Scale& scale);

}  // namespace hangtime::map
