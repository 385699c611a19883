#pragma once

#include <hangtime/io/level_file.hpp>

#include "io/map/interpreter.hpp"
#include "io/map/map.hpp"
#include "io/map/mapping.hpp"

namespace hangtime::map {

/// Builds the level from a map. Fills in all of the result but `sources`; problems name no file.
Result<LevelFile> build_level(const Map& map, const LevelMapping& mapping, bool with_art);

/// The pictures of a map's visible layers, in the level's coordinates.
LevelArt make_art(const Map& map, const Scale& scale, const Interpreter& interpreter);

/// Adds objects, each with its `meaning` set, to a level that has only tiles. Of those that are
/// terrain, only hazards are built.
Result<> add_objects(Level& level, std::vector<LevelObject> objects);

}  // namespace hangtime::map
