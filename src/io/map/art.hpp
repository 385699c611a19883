#pragma once

#include <hangtime/io/level_file.hpp>

#include "io/map/interpreter.hpp"

namespace hangtime::map {

/// The pictures of a map's visible layers, in the level's coordinates.
LevelArt make_art(const Map& map, const Scale& scale, const Interpreter& interpreter);

}  // namespace hangtime::map
