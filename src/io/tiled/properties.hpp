#pragma once

#include <hangtime/stage/level_object.hpp>

#include "io/tiled/budget.hpp"
#include "io/tiled/node.hpp"

namespace hangtime::tiled {

/// Reads a `<properties>` element, a JSON array of properties, or an old JSON object of values.
Properties read_properties(const Node& holder, Budget& budget);

/// Adds the properties of `base` whose names `own` lacks.
void inherit(Properties& own, const Properties& base, Budget& budget, const Node& where);

}  // namespace hangtime::tiled
