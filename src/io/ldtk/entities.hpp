#pragma once

#include "io/ldtk/draft.hpp"

namespace hangtime::map::ldtk {

/// Fills `layer` with the list of entities, and adds it to the draft.
void add_entities(Draft& draft, Node entities, Layer layer);

/// The fields of an entity or a level. Those that are null are left out.
Properties read_fields(Draft& draft, Node owner);

}  // namespace hangtime::map::ldtk
