#pragma once

#include <algorithm>
#include <array>
#include <cmath>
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

/// The cells that a tile with no shapes fills, counted from its own, which is (0, 0) to (1, 1).
struct Footprint {
    Box cells;
    bool doubtful;  ///< Its picture is larger than a cell, and far from a whole number of them.
};

inline Footprint footprint_of(const TileInfo& tile, Flips flips, Vec2 cell_size) {
    const auto in_cells = [&](Vec2 pixels) {
        return Vec2{pixels.x / cell_size.x, pixels.y / cell_size.y};
    };
    // Halves go toward zero: what reaches half way into the next cell is an overhang.
    const auto nearest = [](double cells) {
        return std::copysign(std::ceil(std::abs(cells) - 0.5), cells);
    };
    const Vec2 drawn = in_cells(flips.diagonal ? Vec2{tile.size.y, tile.size.x} : tile.size);
    const Vec2 size{std::max(nearest(drawn.x), 1.0), std::max(nearest(drawn.y), 1.0)};
    Vec2 offset = in_cells(tile.offset);
    if (size != drawn || size == Vec2{1, 1}) offset = {nearest(offset.x), nearest(offset.y)};
    const Vec2 top_left = offset + Vec2{0, 1 - size.y};
    const auto is_off = [](double exact, double whole) {
        return exact > 1 && std::abs(exact - whole) > 0.25;
    };
    return {{top_left, top_left + size}, is_off(drawn.x, size.x) || is_off(drawn.y, size.y)};
}

}  // namespace hangtime::map
