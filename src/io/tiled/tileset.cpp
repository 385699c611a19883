#include "io/tiled/tileset.hpp"

#include <algorithm>
#include <cmath>

namespace hangtime::tiled {
namespace {

Vec2 anchor_named(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") return {0, 1};
    Vec2 anchor{0.5, 0.5};
    if (alignment.ends_with("left")) anchor.x = 0;
    if (alignment.ends_with("right")) anchor.x = 1;
    if (alignment.starts_with("top")) anchor.y = 0;
    if (alignment.starts_with("bottom")) anchor.y = 1;
    return anchor;
}

Vec2 size_or(Vec2 size, Vec2 fallback) {
    return size.x >= 1 && size.y >= 1 ? size : fallback;
}

/// A tile of an image collection may be a part of its image.
map::Picture own_picture(const Node& tile) {
    map::Picture picture = read_picture(tile);
    const Vec2 corner = tile.pair("x", "y");
    picture.source = {corner, corner + tile.pair("width", "height", picture.source.size())};
    return picture;
}

}  // namespace

map::Picture read_picture(const Node& owner) {
    if (!owner.is_xml()) {
        return {owner.path("image"),
                {{}, owner.pair("imagewidth", "imageheight")},
                owner.color("transparentcolor")};
    }
    const Node image = owner.child("image");
    return {image.path("source"), {{}, image.pair("width", "height")}, image.color("trans")};
}

Tileset::Tileset(const Node& node, Vec2 grid)
    : grid_{grid},
      tile_size_{size_or(node.pair("tilewidth", "tileheight"), grid)},
      offset_{node.child("tileoffset").pair("x", "y")},
      anchor_{anchor_named(node.text("objectalignment"))},
      margin_{std::max(node.number("margin").value_or(0), 0.0)},
      spacing_{std::max(node.number("spacing").value_or(0), 0.0)},
      fills_cell_{node.text("tilerendersize") == "grid"},
      keeps_aspect_{node.text("fillmode") == "preserve-aspect-fit"},
      sheet_{read_picture(node)} {
    double columns = node.number("columns").value_or(0);
    if (columns < 1)
        columns = (sheet_.source.max.x - margin_ + spacing_) / (tile_size_.x + spacing_);
    columns_ = static_cast<std::uint32_t>(std::max(columns, 0.0));

    // Before Tiled 1.2, JSON keyed the tiles by id and kept their properties apart.
    const auto id_in = [&](std::string_view key) {
        return static_cast<std::uint32_t>(std::abs(node.to_number(key, "tile id")));
    };
    if (node.child("tiles").is_object()) {
        for (const auto& [key, tile] : node.child("tiles").members())
            entries_[id_in(key)] = {tile, tile.child("properties")};
    } else {
        for (const Node& tile : node.list("tile", "tiles")) {
            const auto id = static_cast<std::uint32_t>(tile.whole("id", 0, INT32_MAX).value_or(0));
            entries_[id] = {tile, tile.child("properties")};
        }
    }
    for (const auto& [key, properties] : node.child("tileproperties").members())
        entries_[id_in(key)].properties = properties;
    for (const auto& [id, entry] : entries_) {
        if (entry.tile.child("image")) pictures_[id] = own_picture(entry.tile);
    }
}

Tileset::Entry Tileset::entry(std::uint32_t id) const {
    const auto found = entries_.find(id);
    return found != entries_.end() ? found->second : Entry{};
}

map::Picture Tileset::picture(std::uint32_t id) const {
    if (const auto own = pictures_.find(id); own != pictures_.end()) return own->second;
    if (sheet_.file.empty() || columns_ == 0) return {};
    const std::uint32_t row = id / columns_;
    const Vec2 corner{margin_ + (id % columns_) * (tile_size_.x + spacing_),
                      margin_ + row * (tile_size_.y + spacing_)};
    const double bottom = sheet_.source.max.y > 0 ? sheet_.source.max.y : map::max_pixels;
    if (corner.x >= map::max_pixels || corner.y >= bottom) return {};
    return {sheet_.file, {corner, corner + tile_size_}, sheet_.transparent};
}

std::uint32_t Tileset::first_frame(std::uint32_t id) const {
    const std::vector<Node> frames = entry(id).tile.child("animation").items();
    return frames.empty()
               ? id
               : static_cast<std::uint32_t>(frames[0].whole("tileid", 0, INT32_MAX).value_or(id));
}

Vec2 Tileset::size(std::uint32_t id) const {
    const auto own = pictures_.find(id);
    return own != pictures_.end() ? size_or(own->second.source.size(), tile_size_) : tile_size_;
}

Box Tileset::drawn_in(const Box& box, std::uint32_t id) const {
    const Vec2 own = size(id);
    Vec2 scale{box.size().x / own.x, box.size().y / own.y};
    Box drawn = box;
    if (keeps_aspect_) {
        scale.x = scale.y = std::min(scale.x, scale.y);
        drawn = {box.center() - own * scale.x / 2, box.center() + own * scale.x / 2};
    }
    return drawn.moved({offset_.x * scale.x, offset_.y * scale.y});
}

}  // namespace hangtime::tiled
