#pragma once

#include <cstdint>
#include <map>

#include "io/map/map.hpp"
#include "io/tiled/node.hpp"

namespace hangtime::tiled {

/// The image of a tileset, a tile or an image layer.
map::Picture read_picture(const Node& owner);

/// A tileset, of which only the tiles that a map uses are read in full.
class Tileset {
public:
    /// `grid` is the size of the map's cells. A missing node gives plain tiles of that size.
    Tileset(const Node& node, Vec2 grid);

    /// What the tileset says of one tile; missing nodes if it says nothing.
    struct Entry {
        Node tile{};
        Node properties{};
    };
    Entry entry(std::uint32_t id) const;
    map::Picture picture(std::uint32_t id) const;
    /// The tile whose picture an animated tile starts with; otherwise `id`.
    std::uint32_t first_frame(std::uint32_t id) const;
    /// In pixels, unscaled.
    Vec2 size(std::uint32_t id) const;
    /// The size of the box that the tile is given in a cell.
    Vec2 size_in_cell(std::uint32_t id) const { return fills_cell_ ? grid_ : size(id); }
    /// Where the tile's picture goes when it is given `box`.
    Box drawn_in(const Box& box, std::uint32_t id) const;
    /// Where a tile object's position is in its box, from (0, 0) at the top left to (1, 1).
    Vec2 anchor() const { return anchor_; }

private:
    Vec2 grid_;
    Vec2 tile_size_;
    Vec2 offset_;
    Vec2 anchor_;
    double margin_;
    double spacing_;
    bool fills_cell_;
    bool keeps_aspect_;
    map::Picture sheet_;
    std::uint32_t columns_ = 0;
    std::map<std::uint32_t, Entry> entries_;
    std::map<std::uint32_t, map::Picture> pictures_;  ///< Of tiles with an image of their own.
};

}  // namespace hangtime::tiled
