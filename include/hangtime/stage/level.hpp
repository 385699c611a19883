#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <hangtime/base/result.hpp>
#include <hangtime/world/platform.hpp>
#include <hangtime/world/shape_world.hpp>
#include <hangtime/world/tile_map.hpp>

namespace hangtime {

/// A place to play, as it is before play starts. (0, 0) is its bottom left corner.
struct Level {
    TileMap tiles{};
    ShapeWorld shapes{};  ///< All that is not on the grid.
    std::vector<Platform> platforms{};
    Vec2 size{};          ///< In tiles.
    Vec2 spawn{};         ///< Where the feet start.
    Warnings warnings{};  ///< What had to be guessed while reading it.

    /// Reads rows as `TileMap::from_rows` does, with the spawn at the bottom middle of `P`.
    static Result<Level> from_rows(std::span<const std::string_view> rows);
    static Result<Level> from_rows(std::initializer_list<std::string_view> rows);
};

}  // namespace hangtime
