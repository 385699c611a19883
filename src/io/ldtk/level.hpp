#pragma once

#include "io/json/document.hpp"
#include "io/ldtk/definitions.hpp"
#include "io/map/map.hpp"

namespace hangtime::map::ldtk {

/// Reads a level that has its layers. Its name is left to the caller.
Result<Map> read_level(Node level, const Definitions& definitions);

}  // namespace hangtime::map::ldtk
