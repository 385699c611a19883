#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <hangtime/io/level_file.hpp>

#include "io/map/map.hpp"
#include "io/tiled/node.hpp"
#include "io/tiled/properties.hpp"

namespace hangtime::tiled {

/// A global tile id without its four flag bits.
constexpr std::uint32_t without_flags(std::uint32_t gid) {
    return gid & 0x0FFFFFFFU;
}

constexpr map::Flips flips_of(std::uint32_t gid) {
    return {(gid & 0x80000000U) != 0, (gid & 0x40000000U) != 0, (gid & 0x20000000U) != 0};
}

/// The image of a tileset, a tile or an image layer.
map::Picture read_picture(const Node& owner);

/// A tileset, of which only the tiles that a map uses are read in full.
class Tileset {
public:
    /// `grid` is the size of the map's cells. A missing node gives plain tiles of that size.
    Tileset(const Node& node, Vec2 grid);

    /// One tile's nodes, which are missing if the tileset does not list it.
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
    std::string_view name() const { return name_; }

private:
    std::string name_;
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

/// A tile of a tileset, as a cell or an object shows it.
struct TileRef {
    const Tileset* tileset = nullptr;
    std::uint32_t id = 0;
    map::Flips flips{};
};

/// An object without its position, as a template holds it.
struct ObjectData {
    std::string name{};
    std::string kind{};
    Properties properties{};
    map::Figure figure = map::Figure::rectangle;
    std::vector<Vec2> points{};  ///< Of a polygon or polyline.
    Vec2 size{};
    double rotation = 0;  ///< Degrees clockwise.
    bool visible = true;
    std::optional<TileRef> tile{};
    double opacity = 1;
};

/// Throws for `where` if the point is further out than `map::max_pixels`.
void check_in_range(Vec2 point, const Node& where);

/// The tilesets and templates of one map. Each file is read once, and each tile is added to
/// `Map::tiles` when it is first used.
class Catalog {
public:
    /// `root` is the map's node, and `grid` the size of its cells.
    Catalog(const Node& root, Vec2 grid, const FileReader& read, SharedFiles& shared,
            PropertyReader& properties, Budget& budget, map::Map& map);

    /// The index in `Map::tiles` of the tile with this global id.
    std::uint32_t tile(std::uint32_t gid, const Node& where);
    /// An object of a layer that is moved by `offset`.
    map::Object object(const Node& node, Vec2 offset);

private:
    /// By first global id. A template has its own.
    using Tilesets = std::map<std::uint32_t, const Tileset*>;

    Node open(const Node& from, const char* key, std::string_view wanted);
    const Tileset& tileset(const Node& entry);
    Tilesets tilesets_of(const Node& owner);
    TileRef find(std::uint32_t gid, const Tilesets& tilesets, const Node& where);
    ObjectData read_with_tile(const Node& node, const ObjectData& base, const Tilesets& tilesets);
    const ObjectData& template_of(const Node& object);
    map::Object placed(const Node& node, ObjectData data, Vec2 offset);
    std::uint32_t use(const TileRef& tile, const Node& where);
    map::TileInfo describe(const TileRef& tile);

    Vec2 grid_;
    const FileReader& read_;
    PropertyReader& properties_;
    Budget& budget_;
    map::Map& map_;
    SharedFiles& shared_;
    std::deque<Tileset> tilesets_;  ///< Those that are embedded.
    Tileset plain_;                 ///< For global ids that no tileset covers.
    bool warned_of_plain_ = false;
    ObjectData blank_;
    std::map<std::filesystem::path, ObjectData> templates_;
    Tilesets listed_;
    std::map<const Tileset*, std::uint32_t> first_gids_;
    std::map<std::pair<const Tileset*, std::uint32_t>, std::uint32_t> indices_;
    /// For each of `Map::tiles`, how many of its properties come before its class's defaults.
    std::vector<std::size_t> own_properties_;
};

}  // namespace hangtime::tiled
