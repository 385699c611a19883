#pragma once

#include <memory>
#include <vector>

#include <hangtime/stage/level.hpp>

namespace hangtime::bench {

/// A closed room of 256 by 64 tiles, with hills, ledges and one-way platforms.
const std::shared_ptr<const Level>& arena();

/// The outlines of a map's solid tiles, each with the solid on its left, and with no corner that
/// is not a turn.
std::vector<Shape> solid_outlines(const TileMap& map);
/// A line along each run of one-way tiles.
std::vector<Shape> one_way_lines(const TileMap& map);

/// Where a copy of the arena lies in `polygon_arenas`.
Vec2 arena_origin(int copy);
/// So many copies of the arena, as polygons.
ShapeWorld polygon_arenas(int copies);

}  // namespace hangtime::bench
