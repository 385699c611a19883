#pragma once

#include <hangtime/character/tuning.hpp>

#include "bench/workload.hpp"

namespace hangtime::bench {

/// The whole `step` on the arena's tile map.
RigMaker on_tiles(const Tuning& tuning = {});
/// `Stage::step` in the arena, with the default tuning and a state for each character.
RigMaker on_stage();
/// The whole `step` through the Box2D adapter, with a fixture for each tile. Box2D's own step is
/// left out: a game takes it anyway, once for all characters.
RigMaker on_box2d();
/// The whole `step`, with the characters spread over so many copies of the arena as polygons.
RigMaker on_polygons(int copies);

/// Dynamic Box2D bodies with fixed rotation and no friction, among merged chain loops.
RigMaker box2d_dynamic();
/// Boxes against tiles, one axis at a time, with no sweep. A slope is a whole block.
RigMaker bare_grid();

}  // namespace hangtime::bench
