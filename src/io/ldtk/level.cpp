// One LDtk level: the project's definitions, then its IntGrid, tile and entity layers.
#include "io/ldtk/level.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>

#include <hangtime/base/text.hpp>
#include <hangtime/config/paths.hpp>

#include "io/json.hpp"
#include "io/map/map.hpp"

namespace hangtime::map::ldtk {
namespace {

/// The entry with this key, or else an empty one.
template <class T>
const T& find_or_empty(const std::map<int, T>& entries, int key) {
    static const T empty{};
    const auto found = entries.find(key);
    return found == entries.end() ? empty : found->second;
}

std::optional<TileRect> read_tile_rect(Node rect) {
    if (!rect) return std::nullopt;
    const Node list = rect["srcRect"];  // before LDtk 1.0
    const auto part = [&](std::size_t index, std::string_view key) {
        return (list ? list.item(index) : rect[key]).number();
    };
    const Vec2 corner{part(0, "x"), part(1, "y")};
    return TileRect{rect["tilesetUid"].integer(),
                    {corner, corner + Vec2{part(2, "w"), part(3, "h")}}};
}

Tileset read_tileset(Node node, const std::filesystem::path& folder) {
    Tileset tileset{node["relPath"].path(folder), node["tileGridSize"].integer()};
    for (const Node tag : node["enumTags"]) {
        const std::string_view name = tag["enumValueId"].name();
        for (const Node id : tag["tileIds"]) tileset.tags[id.integer()].push_back(name);
    }
    for (const Node entry : node["customData"])
        tileset.data[entry["tileId"].integer()] = entry["data"].to_text();
    return tileset;
}

LayerDefinition read_layer_definition(Node node) {
    // LDtk's factor is how far a layer lags behind the camera; ours is how far it follows.
    LayerDefinition layer{
        {1 - node["parallaxFactorX"].number(), 1 - node["parallaxFactorY"].number()},
        {node["tilePivotX"].number(), node["tilePivotY"].number()}};
    std::map<int, std::string_view> groups;
    for (const Node group : node["intGridValuesGroups"])
        groups[group["uid"].integer()] = group["identifier"].name();
    for (const Node value : node["intGridValues"]) {
        layer.values[value.required("value").integer()] = {
            value["identifier"].name(), find_or_empty(groups, value["groupUid"].integer()),
            read_tile_rect(value["tile"])};
    }
    layer.parallax_scales = node["parallaxScaling"].flag(true);
    return layer;
}

EntityDefinition read_entity_definition(Node node) {
    EntityDefinition entity{.opacity = std::clamp(node["tileOpacity"].number(1), 0.0, 1.0)};
    Fit& fit = entity.fit;
    const std::string_view mode = node["tileRenderMode"].name();
    if (mode == "FitInside") fit.mode = Fit::Mode::inside;
    if (mode == "Cover") fit.mode = Fit::Mode::cover;
    if (mode == "FullSizeCropped") fit.mode = Fit::Mode::cropped;
    if (mode == "FullSizeUncropped") fit.mode = Fit::Mode::uncropped;
    if (mode == "Repeat" || mode == "NineSlice") fit.mode = Fit::Mode::repeat;
    if (mode != "NineSlice") return entity;
    // They are listed clockwise from the top.
    const auto border = [&](std::size_t side) {
        return std::max(node["nineSliceBorders"].item(side).number(), 0.0);
    };
    fit.top_left = {border(3), border(0)};
    fit.bottom_right = {border(1), border(2)};
    return entity;
}

/// Many tiles and fields can repeat one long name, so a small file could fill memory with copies.
constexpr std::size_t max_copied_bytes = std::size_t{256} << 20;

/// A running total and its limit.
struct Quota {
    std::string_view what;
    std::size_t limit;
    std::uint64_t used = 0;
};

/// A level while it is read, kept within the limits. Going past one fails the document.
struct LevelReader {
    Document& document;
    const Definitions& definitions;
    std::string_view iid;
    Map map{};
    Quota cells{"cells", max_cells};
    Quota objects{"entities", std::min(max_objects, max_points / 4)};
    Quota layers{"layers", max_layers};
    Quota copies{"bytes of fields and different tiles", max_copied_bytes};

    bool spend(Quota& quota, std::uint64_t amount) const;
    std::string copy(std::string_view text);
    /// The same point, if it is within `max_pixels`.
    Vec2 in_range(Vec2 pixel) const;
    /// These give the tile a picture, and return its index in `Map::tiles`.
    std::uint32_t add_tile(TileInfo tile, const std::filesystem::path& image, const Box& source);
    std::uint32_t add_tile(TileInfo tile, const TileRect& rect);
    void push_layer(Layer layer);
};

bool LevelReader::spend(Quota& quota, std::uint64_t amount) const {
    quota.used += amount;
    if (quota.used <= quota.limit) return true;
    document.fail("the level has more than the limit of " + std::to_string(quota.limit) + " " +
                  std::string{quota.what});
    return false;
}

std::string LevelReader::copy(std::string_view text) {
    return std::string{spend(copies, sizeof(std::string) + text.size()) ? text : ""};
}

Vec2 LevelReader::in_range(Vec2 pixel) const {
    if (std::abs(pixel.x) <= max_pixels && std::abs(pixel.y) <= max_pixels) return pixel;
    document.fail("something lies past the limit of " + format_number(max_pixels) + " pixels");
    return {};
}

std::uint32_t LevelReader::add_tile(TileInfo tile, const std::filesystem::path& image,
                                    const Box& source) {
    const auto parts = static_cast<std::size_t>(std::distance(image.begin(), image.end()));
    if (spend(copies, sizeof tile + parts * sizeof image + 2 * image.native().size()))
        tile.picture = {image, source};
    map.tiles.push_back(std::move(tile));
    return static_cast<std::uint32_t>(map.tiles.size() - 1);
}

std::uint32_t LevelReader::add_tile(TileInfo tile, const TileRect& rect) {
    const Tileset& tileset = find_or_empty(definitions.tilesets, rect.tileset);
    return add_tile(std::move(tile), tileset.image, rect.source);
}

void LevelReader::push_layer(Layer layer) {
    if (spend(layers, 1)) map.layers.push_back(std::move(layer));
}

/// The property type of a string in a field of this `__type`.
PropertyType type_of_text(std::string_view type) {
    if (type == "Color" || type == "Array<Color>") return PropertyType::color;
    return type == "FilePath" || type == "Array<FilePath>" ? PropertyType::file
                                                           : PropertyType::text;
}

void add_field(LevelReader& reader, const std::string& name, Node value, Properties& properties,
               PropertyType text_type, int depth = 0) {
    if (depth > max_depth)
        reader.document.fail("a field nests deeper than the limit of " + std::to_string(max_depth));
    if (!reader.spend(reader.copies, sizeof(Property) + name.size()) || reader.document.problem())
        return;
    if (value.is_list()) {
        for (std::size_t i = 0; i < value.size(); ++i)
            add_field(reader, name + "." + std::to_string(i), value.item(i), properties, text_type,
                      depth + 1);
    } else if (value.is_object()) {
        if (const Node target = value["entityIid"]) {
            const std::size_t first = properties.size();
            add_field(reader, name, target, properties, PropertyType::object, depth + 1);
            const std::string_view level = value["levelIid"].name();
            if (properties.size() > first && level != reader.iid)
                properties[first].room = reader.copy(level);
        }
        for (const Node member : value.members()) {
            if (reader.document.problem()) return;
            add_field(reader, name + "." + std::string{member.key()}, member, properties, text_type,
                      depth + 1);
        }
    } else if (value) {
        const PropertyType other = value.is_number() ? PropertyType::number : PropertyType::boolean;
        properties.push_back({name, value.to_text(), value.is_text() ? text_type : other});
    }
}

/// The fields of an entity or a level. Those that are null are left out.
Properties read_fields(LevelReader& reader, Node owner) {
    Properties properties;
    for (const Node field : owner["fieldInstances"])
        add_field(reader, std::string{field["__identifier"].name()}, field["__value"], properties,
                  type_of_text(field["__type"].name()));
    return properties;
}

/// Fills `layer` with the list of entities, and adds it to the map.
void add_entities(LevelReader& reader, Node entities, Layer layer) {
    layer.type = LayerType::objects;
    if (!reader.spend(reader.objects, entities.size())) return;
    for (const Node entity : entities) {
        const Vec2 size{entity["width"].number(layer.cell_size.x),
                        entity["height"].number(layer.cell_size.y)};
        const Vec2 pivot = entity["__pivot"].pair();
        const Vec2 min = reader.in_range(entity.required("px").pair() + layer.offset -
                                         Vec2{pivot.x * size.x, pivot.y * size.y});
        const Vec2 max = reader.in_range(min + size);
        Object object{.id = std::string{entity["iid"].name()},
                      .kind = std::string{entity["__identifier"].name()},
                      .properties = read_fields(reader, entity),
                      .points = {min, {max.x, min.y}, max, {min.x, max.y}}};
        const EntityDefinition& definition =
            find_or_empty(reader.definitions.entities, entity["defUid"].integer(-1));
        object.opacity = definition.opacity;
        object.fit = definition.fit;
        object.fit.pivot = pivot;
        if (const Node iid = entity["iid"])
            add_field(reader, "iid", iid, object.properties, PropertyType::text);
        for (const Node tag : entity["__tags"]) object.tags.push_back(reader.copy(tag.name()));
        if (const auto rect = read_tile_rect(entity["__tile"]))
            object.tile = reader.add_tile({.size = size}, *rect);
        layer.objects.push_back(std::move(object));
    }
    reader.push_layer(std::move(layer));
}

std::optional<std::uint32_t> read_color(std::string_view text) {
    if (text.size() != 7 || text[0] != '#') return std::nullopt;
    std::uint32_t color = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, color, 16).ptr != end) return std::nullopt;
    return color;
}

/// Each layer has its own grid. The size of the most IntGrids wins, with ties broken by the number
/// of layers and then the project's default.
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
void add_background(LevelReader& reader, Node level) {
    const Node position = level["__bgPos"];
    const Node crop = position["cropRect"];
    const Vec2 corner{crop.item(0).number(), crop.item(1).number()};
    const Vec2 cropped{crop.item(2).number(), crop.item(3).number()};
    const Vec2 scale = position["scale"].pair();
    const Vec2 size = reader.in_range({cropped.x * scale.x, cropped.y * scale.y});
    if (size.x < 1 || size.y < 1) return;
    const std::uint32_t tile =
        reader.add_tile({.size = size}, level["bgRelPath"].path(reader.definitions.folder),
                        {corner, corner + cropped});
    reader.push_layer({.name = "Background image",
                       .offset = position["topLeftPx"].pair(),
                       .cell_size = size,
                       .cells = {{.tile = tile}}});
}

void add_values(LevelReader& reader, Node node, const LayerDefinition& definition, Layer layer) {
    layer.type = LayerType::values;
    const int width = node.required("__cWid").count();
    const int height = node.required("__cHei").count();
    const auto cells = static_cast<std::uint64_t>(std::int64_t{width} * height);
    reader.in_range(layer.offset + Vec2{width * layer.cell_size.x, height * layer.cell_size.y});
    if (!node["intGridCsv"] && node["intGrid"])
        reader.document.fail("its IntGrid is in an old form; save it again in LDtk 0.8 or later");
    const Node values = node.required("intGridCsv");
    if (values.size() != cells) {
        reader.document.fail("there are " + std::to_string(values.size()) + " values for " +
                             std::to_string(width) + " x " + std::to_string(height) + " cells");
    }
    const bool shows_icons = node["autoLayerTiles"].size() == 0;
    std::map<int, std::uint32_t> indices;
    int index = -1;
    for (const Node item : values) {
        ++index;
        if (item.integer() == 0) continue;
        const int value = item.count();
        const auto [known, added] = indices.try_emplace(value);
        if (added) {
            const GridValue& value_definition = find_or_empty(definition.values, value);
            TileInfo tile{.number = static_cast<std::uint32_t>(value),
                          .kind = reader.copy(value_definition.name),
                          .size = layer.cell_size};
            if (!value_definition.group.empty())
                tile.tags.push_back(reader.copy(value_definition.group));
            known->second = shows_icons && value_definition.icon
                                ? reader.add_tile(std::move(tile), *value_definition.icon)
                                : reader.add_tile(std::move(tile), {}, {});
        }
        layer.cells.push_back({index % width, index / width, known->second});
    }
    reader.push_layer(std::move(layer));
}

TileInfo describe(LevelReader& reader, const Tileset& tileset, int id) {
    TileInfo tile{.number = static_cast<std::uint32_t>(id)};
    for (const std::string_view tag : find_or_empty(tileset.tags, id))
        tile.tags.push_back(reader.copy(tag));
    if (const std::string& data = find_or_empty(tileset.data, id); !data.empty())
        tile.properties.push_back({"data", reader.copy(data)});
    return tile;
}

void add_tiles(LevelReader& reader, Node node, Node tiles, Vec2 pivot, Layer layer) {
    const Tileset& tileset =
        find_or_empty(reader.definitions.tilesets, node["__tilesetDefUid"].integer(-1));
    const std::filesystem::path image = node["__tilesetRelPath"].path(reader.definitions.folder);
    const double grid = layer.cell_size.x;
    const double side = tileset.tile_size > 0 ? tileset.tile_size : grid;
    // A pivot of zero lines a tile up with its cell's top left corner, not the bottom left.
    const Vec2 anchor = reader.in_range((grid - side) * (pivot - Vec2{0, 1}));
    std::map<std::tuple<int, double, double, double>, std::uint32_t> indices;
    layer.cells.reserve(tiles.size());
    for (const Node item : tiles) {
        const Vec2 pixel = item.required("px").pair();
        reader.in_range(layer.offset + pixel);
        const Vec2 cell{std::floor(pixel.x / grid + 0.5), std::floor(pixel.y / grid + 0.5)};
        const Vec2 off_grid = pixel - cell * grid;
        constexpr double shift_range = 128;  // Pixels that `Cell::shift` can hold.
        const Vec2 shift{std::trunc(std::fmod(off_grid.x, shift_range)),
                         std::trunc(std::fmod(off_grid.y, shift_range))};
        const Vec2 rest = off_grid - shift;  // what does not fit in a cell's own shift
        const int id = item.required("t").integer();
        const double opacity = std::clamp(item["a"].number(1), 0.0, 1.0);
        const auto [known, added] = indices.try_emplace({id, rest.x, rest.y, opacity});
        if (added) {
            TileInfo tile = describe(reader, tileset, id);
            tile.size = {side, side};
            tile.offset = anchor + rest;
            tile.opacity = opacity;
            const Box source{item["src"].pair(), item["src"].pair() + tile.size};
            known->second = reader.add_tile(std::move(tile), image, source);
        }
        const int flips = item["f"].integer();
        layer.cells.push_back(
            {static_cast<std::int32_t>(cell.x),
             static_cast<std::int32_t>(cell.y),
             known->second,
             {.horizontal = (flips & 1) != 0, .vertical = (flips & 2) != 0},
             {static_cast<std::int8_t>(shift.x), static_cast<std::int8_t>(shift.y)}});
    }
    reader.push_layer(std::move(layer));
}

/// Counts the cells of all layers before any is read, so that too many cost nothing.
void count_cells(LevelReader& reader, Node layers) {
    for (const Node layer : layers) {
        std::int64_t cells = 0;
        if (layer["__type"].name() == "IntGrid")
            cells = std::max<std::int64_t>(
                std::int64_t{layer["__cWid"].integer()} * layer["__cHei"].integer(), 0);
        reader.spend(reader.cells, static_cast<std::uint64_t>(cells) + layer["gridTiles"].size() +
                                       layer["autoLayerTiles"].size());
    }
}

void add_layer(LevelReader& reader, Node node) {
    const LayerDefinition& definition =
        find_or_empty(reader.definitions.layers, node["layerDefUid"].integer(-1));
    const double grid = node.required("__gridSize").count();
    constexpr double min_scale = 0.01;
    const Layer blank{
        .name = std::string{node["__identifier"].name()},
        .visible = node["visible"].flag(true),
        .opacity = node["__opacity"].number(1),
        .offset = {node["__pxTotalOffsetX"].number(), node["__pxTotalOffsetY"].number()},
        .parallax = definition.parallax,
        .cell_size = {grid, grid},
        // A scaled layer shrinks toward the top left. Any other is in place at the level's middle.
        .parallax_origin = definition.parallax_scales ? Vec2{} : reader.map.bounds.center(),
        .scale = definition.parallax_scales ? std::max(definition.parallax.x, min_scale) : 1};
    const std::string_view type = node.required("__type").name();
    if (type == "Entities") {
        add_entities(reader, node["entityInstances"], blank);
    } else if (type == "Tiles") {
        add_tiles(reader, node, node["gridTiles"], definition.tile_pivot, blank);
    } else if (type == "AutoLayer") {
        Layer drawn = blank;
        drawn.by_rules = true;
        add_tiles(reader, node, node["autoLayerTiles"], {}, drawn);
    } else if (type == "IntGrid") {
        add_values(reader, node, definition, blank);
        if (const Node tiles = node["autoLayerTiles"]; tiles.size() > 0)
            add_tiles(reader, node, tiles, {}, blank);
    } else if (reader.spend(reader.layers, 1)) {
        reader.map.warnings.push_back({"the layer " + quote(blank.name) +
                                           " is left out: its type " + quote(type) + " is unknown",
                                       to_utf8(reader.document.path())});
        reader.map.warnings.back().unread = true;
    }
}

/// Adds every identifier, enum value and IntGrid value in this part of a project.
void add_names(Node node, std::unordered_set<std::string>& names) {
    for (const char* key : {"identifier", "__identifier", "id", "value", "__value"}) {
        const Node name = node.is_object() ? node[key] : node;
        if (name.is_text() || name.is_number()) names.insert(lower_case(name.to_text()));
    }
    if (!node.is_object()) return;
    for (const char* key : {"layers", "entities", "enums", "externalEnums", "values", "tags",
                            "intGridValues", "intGridValuesGroups", "worlds", "levels",
                            "layerInstances", "entityInstances", "fieldInstances"}) {
        if (!node[key].is_list()) continue;
        for (const Node item : node[key]) add_names(item, names);
    }
}

}  // namespace

Definitions read_definitions(Document& project) {
    const Node root = project.root();
    Definitions definitions{project.path().parent_path()};
    if (const Node grid = root["defaultGridSize"]) definitions.grid = grid.count();
    for (const Node layer : root["defs"]["layers"])
        definitions.layers[layer["uid"].integer()] = read_layer_definition(layer);
    for (const Node tileset : root["defs"]["tilesets"])
        definitions.tilesets[tileset["uid"].integer()] = read_tileset(tileset, definitions.folder);
    for (const Node entity : root["defs"]["entities"])
        definitions.entities[entity["uid"].integer()] = read_entity_definition(entity);
    std::unordered_set<std::string> names;
    for (const Node part : {root, root["defs"]}) add_names(part, names);
    definitions.names = std::make_shared<std::unordered_set<std::string>>(std::move(names));
    return definitions;
}

Result<Map> read_level(Node level, const Definitions& definitions) {
    LevelReader reader{level.document(), definitions, level["iid"].name()};
    const std::string place = "level " + quote(level["identifier"].name());
    reader.document.enter(place);
    reader.map.editor = Editor::ldtk;
    reader.map.project_names = definitions.names;
    reader.map.bounds.max = {1.0 * level.required("pxWid").count(),
                             1.0 * level.required("pxHei").count()};
    reader.map.background = read_color(level["__bgColor"].name());
    reader.map.properties = read_fields(reader, level);
    add_background(reader, level);
    const Node layers = level.required("layerInstances");
    count_cells(reader, layers);
    for (std::size_t i = layers.size(); i-- > 0 && !reader.document.problem();) {
        const Node layer = layers.item(i);
        reader.document.enter(place + ", layer " + quote(layer["__identifier"].name()));
        add_layer(reader, layer);
    }
    reader.map.grid = main_grid(layers, reader.definitions.grid);
    if (const auto& problem = reader.document.problem()) return *problem;
    return std::move(reader.map);
}

}  // namespace hangtime::map::ldtk
