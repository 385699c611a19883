#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <utility>
#include <vector>

#include <hangtime/io/level_file.hpp>

#include "io/map/map.hpp"
#include "io/tiled/budget.hpp"
#include "io/tiled/node.hpp"
#include "io/tiled/sketch.hpp"
#include "io/tiled/tileset.hpp"

namespace hangtime::tiled {

/// The tilesets and templates of one map. Each file is read once, and each tile is added to
/// `Map::tiles` when it is first used.
class Catalog {
public:
    /// `root` is the map's node, and `grid` the size of its cells.
    Catalog(const Node& root, Vec2 grid, const FileReader& read, PropertyReader& properties,
            Budget& budget, map::Map& map);

    /// The place in `Map::tiles` of the tile with this global id.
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
    Sketch sketch_of(const Node& node, const Sketch& base, const Tilesets& tilesets);
    const Sketch& template_of(const Node& object);
    map::Object placed(const Node& node, Sketch sketch, Vec2 offset);
    std::uint32_t use(const TileRef& tile, const Node& where);
    map::TileInfo describe(const TileRef& tile);

    Vec2 grid_;
    const FileReader& read_;
    PropertyReader& properties_;
    Budget& budget_;
    map::Map& map_;
    std::deque<Document> documents_;
    std::deque<Tileset> tilesets_;
    Tileset plain_;  ///< For global ids that no tileset covers.
    bool warned_of_plain_ = false;
    Sketch blank_;
    std::map<std::filesystem::path, const Tileset*> tileset_files_;
    std::map<std::filesystem::path, Sketch> templates_;
    Tilesets listed_;
    std::map<const Tileset*, std::uint32_t> first_gids_;
    std::map<std::pair<const Tileset*, std::uint32_t>, std::uint32_t> places_;
    /// For each of `Map::tiles`, how many of its properties come before its class's defaults.
    std::vector<std::size_t> own_properties_;
};

}  // namespace hangtime::tiled
