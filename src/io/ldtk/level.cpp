#include "io/ldtk/level.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <tuple>

#include "io/ldtk/entities.hpp"

namespace hangtime::map::ldtk {
namespace {

std::optional<std::uint32_t> read_color(std::string_view text) {
    if (text.size() != 7 || text[0] != '#') return std::nullopt;
    std::uint32_t color = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, color, 16).ptr != end) return std::nullopt;
    return color;
}

/// Each layer has its own grid. IntGrids have the most say, then the number of layers, and then
/// the project's default.
int main_grid(Node layers, int preferred) {
    std::map<int, std::tuple<int, int, bool>> votes;
    for (const Node layer : layers) {
        const int grid = layer["__gridSize"].count();
        auto& [int_grids, all, is_preferred] = votes[grid];
        int_grids += layer["__type"].name() == "IntGrid" ? 1 : 0;
        ++all;
        is_preferred = grid == preferred;
    }
    const auto most = std::max_element(votes.begin(), votes.end(),
                                       [](auto& a, auto& b) { return a.second < b.second; });
    return most == votes.end() ? preferred : most->first;
}

/// An image layer cannot be scaled, so the level's background is a layer of one big tile.
void add_backdrop(Draft& draft, Node level) {
    const Node position = level["__bgPos"];
    const Node crop = position["cropRect"];
    const Vec2 corner{crop.item(0).number(), crop.item(1).number()};
    const Vec2 cropped{crop.item(2).number(), crop.item(3).number()};
    const Vec2 scale = position["scale"].pair();
    const Vec2 size = draft.in_range({cropped.x * scale.x, cropped.y * scale.y});
    if (size.x < 1 || size.y < 1) return;
    const std::uint32_t tile =
        draft.add_tile({.size = size}, level["bgRelPath"].path(draft.definitions.folder),
                       {corner, corner + cropped});
    draft.keep({.name = "Background image",
                .offset = position["topLeftPx"].pair(),
                .cell_size = size,
                .cells = {{.tile = tile}}});
}

void add_values(Draft& draft, Node node, const LayerDefinition& definition, Layer layer) {
    layer.type = LayerType::values;
    const int width = node.need("__cWid").count();
    const int height = node.need("__cHei").count();
    const auto cells = static_cast<std::uint64_t>(std::int64_t{width} * height);
    draft.in_range(layer.offset + Vec2{width * layer.cell_size.x, height * layer.cell_size.y});
    if (!node["intGridCsv"] && node["intGrid"])
        draft.document.fail("its IntGrid is in an old form; save it again in LDtk 0.8 or later");
    const Node values = node.need("intGridCsv");
    if (values.size() != cells) {
        draft.document.fail("there are " + std::to_string(values.size()) + " values for " +
                            std::to_string(width) + " x " + std::to_string(height) + " cells");
    }
    const bool shows_icons = node["autoLayerTiles"].size() == 0;
    std::map<int, std::uint32_t> places;
    int index = -1;
    for (const Node item : values) {
        ++index;
        if (item.whole() == 0) continue;
        const int value = item.count();
        const auto [place, added] = places.try_emplace(value);
        if (added) {
            const GridValue& about = find_or_empty(definition.values, value);
            TileInfo tile{.number = static_cast<std::uint32_t>(value),
                          .kind = draft.copy(about.name),
                          .size = layer.cell_size};
            if (!about.group.empty()) tile.tags.push_back(draft.copy(about.group));
            place->second = shows_icons && about.icon ? draft.add_tile(std::move(tile), *about.icon)
                                                      : draft.add_tile(std::move(tile), {}, {});
        }
        layer.cells.push_back({index % width, index / width, place->second});
    }
    draft.keep(std::move(layer));
}

TileInfo describe(Draft& draft, const Tileset& tileset, int id) {
    TileInfo tile{.number = static_cast<std::uint32_t>(id)};
    for (const std::string_view tag : find_or_empty(tileset.tags, id))
        tile.tags.push_back(draft.copy(tag));
    if (const std::string& data = find_or_empty(tileset.data, id); !data.empty())
        tile.properties.push_back({"data", draft.copy(data)});
    return tile;
}

void add_tiles(Draft& draft, Node node, Node tiles, Vec2 pivot, Layer layer) {
    const Tileset& tileset =
        find_or_empty(draft.definitions.tilesets, node["__tilesetDefUid"].whole(-1));
    const std::filesystem::path image = node["__tilesetRelPath"].path(draft.definitions.folder);
    const double grid = layer.cell_size.x;
    const double side = tileset.tile_size > 0 ? tileset.tile_size : grid;
    // A pivot of zero lines a tile up with its cell's top left corner, not the bottom left.
    const Vec2 anchor = draft.in_range((grid - side) * (pivot - Vec2{0, 1}));
    std::map<std::tuple<int, double, double, double>, std::uint32_t> places;
    layer.cells.reserve(tiles.size());
    for (const Node item : tiles) {
        const Vec2 pixel = item.need("px").pair();
        draft.in_range(layer.offset + pixel);
        const Vec2 cell{std::floor(pixel.x / grid + 0.5), std::floor(pixel.y / grid + 0.5)};
        const Vec2 off_grid = pixel - cell * grid;
        const Vec2 shift{std::trunc(std::fmod(off_grid.x, 128)),
                         std::trunc(std::fmod(off_grid.y, 128))};
        const Vec2 rest = off_grid - shift;  // what does not fit in a cell's own shift
        const int id = item.need("t").whole();
        const double opacity = std::clamp(item["a"].number(1), 0.0, 1.0);
        const auto [place, added] = places.try_emplace({id, rest.x, rest.y, opacity});
        if (added) {
            TileInfo tile = describe(draft, tileset, id);
            tile.size = {side, side};
            tile.offset = anchor + rest;
            tile.opacity = opacity;
            const Box source{item["src"].pair(), item["src"].pair() + tile.size};
            place->second = draft.add_tile(std::move(tile), image, source);
        }
        const int flips = item["f"].whole();
        layer.cells.push_back(
            {static_cast<std::int32_t>(cell.x),
             static_cast<std::int32_t>(cell.y),
             place->second,
             {.horizontal = (flips & 1) != 0, .vertical = (flips & 2) != 0},
             {static_cast<std::int8_t>(shift.x), static_cast<std::int8_t>(shift.y)}});
    }
    draft.keep(std::move(layer));
}

/// Counts the cells of all layers before any is read, so that too many cost nothing.
void count_cells(Draft& draft, Node layers) {
    for (const Node layer : layers) {
        std::int64_t cells = 0;
        if (layer["__type"].name() == "IntGrid")
            cells = std::max<std::int64_t>(
                std::int64_t{layer["__cWid"].whole()} * layer["__cHei"].whole(), 0);
        draft.spend(draft.cells, static_cast<std::uint64_t>(cells) + layer["gridTiles"].size() +
                                     layer["autoLayerTiles"].size());
    }
}

void add_layer(Draft& draft, Node node) {
    const LayerDefinition& definition =
        find_or_empty(draft.definitions.layers, node["layerDefUid"].whole(-1));
    const double grid = node.need("__gridSize").count();
    const Layer blank{
        .name = std::string{node["__identifier"].name()},
        .visible = node["visible"].flag(true),
        .opacity = node["__opacity"].number(1),
        .offset = {node["__pxTotalOffsetX"].number(), node["__pxTotalOffsetY"].number()},
        .parallax = definition.parallax,
        .cell_size = {grid, grid},
        // A scaled layer shrinks toward the top left. Any other is in place at the level's middle.
        .parallax_origin = definition.parallax_scales ? Vec2{} : draft.map.bounds.center(),
        .scale = definition.parallax_scales ? std::max(definition.parallax.x, 0.01) : 1};
    const std::string_view type = node.need("__type").name();
    if (type == "Entities") {
        add_entities(draft, node["entityInstances"], blank);
    } else if (type == "Tiles") {
        add_tiles(draft, node, node["gridTiles"], definition.tile_pivot, blank);
    } else if (type == "AutoLayer") {
        add_tiles(draft, node, node["autoLayerTiles"], {}, blank);
    } else if (type == "IntGrid") {
        add_values(draft, node, definition, blank);
        if (const Node tiles = node["autoLayerTiles"]; tiles.size() > 0)
            add_tiles(draft, node, tiles, {}, blank);
    } else if (draft.spend(draft.layers, 1)) {
        draft.map.warnings.push_back({"the layer '" + blank.name + "' is left out: its type '" +
                                          std::string{type} + "' is unknown",
                                      draft.document.path().string()});
        draft.map.warnings.back().unread = true;
    }
}

}  // namespace

Result<Map> read_level(Node level, const Definitions& definitions) {
    Draft draft{level.document(), definitions};
    const std::string place = "level '" + std::string{level["identifier"].name()} + "'";
    draft.document.enter(place);
    draft.map.editor = Editor::ldtk;
    draft.map.bounds.max = {1.0 * level.need("pxWid").count(), 1.0 * level.need("pxHei").count()};
    draft.map.background = read_color(level["__bgColor"].name());
    draft.map.properties = read_fields(draft, level);
    add_backdrop(draft, level);
    const Node layers = level.need("layerInstances");
    count_cells(draft, layers);
    for (std::size_t i = layers.size(); i-- > 0 && !draft.document.problem();) {
        const Node layer = layers.item(i);
        draft.document.enter(place + ", layer '" + std::string{layer["__identifier"].name()} + "'");
        add_layer(draft, layer);
    }
    draft.map.grid = main_grid(layers, draft.definitions.grid);
    if (const auto& problem = draft.document.problem()) return *problem;
    return std::move(draft.map);
}

}  // namespace hangtime::map::ldtk
