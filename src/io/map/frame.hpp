#pragma once

#include <array>
#include <utility>

#include "io/map/map.hpp"

namespace hangtime::map {

/// Where a picture's top left, top right, bottom right and bottom left corners are.
using Frame = std::array<Vec2, 4>;

/// A picture that fills `area`, which is in pixels with y down.
inline Frame frame_in(const Box& area, Flips flips = {}) {
    Frame corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    for (Vec2& corner : corners) {
        if (flips.diagonal) std::swap(corner.x, corner.y);
        if (flips.horizontal) corner.x = 1 - corner.x;
        if (flips.vertical) corner.y = 1 - corner.y;
        corner = area.min + Vec2{corner.x * area.size().x, corner.y * area.size().y};
    }
    return corners;
}

/// A tile in a cell whose top left corner is `cell`. They share their bottom left corners.
inline Frame frame_in_cell(const TileInfo& tile, Flips flips, Vec2 cell, Vec2 cell_size) {
    const Vec2 size = flips.diagonal ? Vec2{tile.size.y, tile.size.x} : tile.size;
    const Vec2 top_left = cell + tile.offset + Vec2{0, cell_size.y - size.y};
    return frame_in({top_left, top_left + size}, flips);
}

}  // namespace hangtime::map
