#pragma once

#include <vector>

#include <hangtime/world/tile_map.hpp>

#include "world/edge_block.hpp"

namespace hangtime {

/// A tile type, made ready for building outlines.
struct TileMap::Kind {
    /// An edge within the cell. It runs upward, or to the right if it is level.
    struct Side {
        Edge edge;
        int toward_x = 0;  ///< With `toward_y`: the neighbour whose border it lies on, if any.
        int toward_y = 0;
        Layers hides = 0;  ///< The layers on which it hides a neighbour's edge that it covers.
    };

    TileType type;
    std::vector<Side> sides;
    Layers fills = 0;  ///< The layers on which the whole cell is solid.
};

/// The outline of 16 by 16 cells.
struct TileMap::Chunk : EdgeBlock {};

inline const TileMap::Chunk& TileMap::chunk_at(int column, int row) const {
    const int index = row * chunk_columns_ + column;
    return chunks_[static_cast<std::size_t>(index)];
}

inline const TileMap::Kind& TileMap::kind_at(int x, int y) const {
    return kinds_[static_cast<std::size_t>(at(x, y))];
}

}  // namespace hangtime
