#include "io/ldtk/level.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <tuple>

#include <hangtime/base/text.hpp>

namespace hangtime::map::ldtk {
namespace {

/// Many tiles and fields can repeat one long name, so a small file could fill memory with copies.
constexpr std::size_t max_copied_bytes = std::size_t{256} << 20;

/// How much more of something a level may have.
struct Allowance {
    std::string_view what;
    std::size_t limit;
    std::uint64_t used = 0;
};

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

class LevelReader {
public:
    LevelReader(Document& document, const Definitions& definitions)
        : document_{document}, definitions_{definitions} {}

    Result<Map> read(Node level) && {
        const std::string place = "level '" + std::string{level["identifier"].name()} + "'";
        document_.enter(place);
        map_.editor = Editor::ldtk;
        map_.bounds.max = {1.0 * level.need("pxWid").count(), 1.0 * level.need("pxHei").count()};
        map_.background = read_color(level["__bgColor"].name());
        map_.properties = read_fields(level);
        add_backdrop(level);
        const Node layers = level.need("layerInstances");
        for (std::size_t i = layers.size(); i-- > 0 && !document_.problem();) {
            const Node layer = layers.item(i);
            document_.enter(place + ", layer '" + std::string{layer["__identifier"].name()} + "'");
            add_layer(layer);
        }
        map_.grid = main_grid(layers, definitions_.grid);
        if (const auto& problem = document_.problem()) return *problem;
        return std::move(map_);
    }

private:
    bool spend(Allowance& allowance, std::uint64_t amount) {
        allowance.used += amount;
        if (allowance.used <= allowance.limit) return true;
        document_.fail("the level has more than the limit of " + std::to_string(allowance.limit) +
                       " " + std::string{allowance.what});
        return false;
    }

    std::string copy(std::string_view text) {
        return std::string{spend(copies_, sizeof(std::string) + text.size()) ? text : ""};
    }

    Vec2 in_range(Vec2 pixel) {
        if (std::abs(pixel.x) <= max_pixels && std::abs(pixel.y) <= max_pixels) return pixel;
        document_.fail("something lies past the limit of " + format_number(max_pixels) + " pixels");
        return {};
    }

    std::uint32_t add_tile(TileInfo tile, const std::filesystem::path& image, const Box& source) {
        const auto parts = static_cast<std::size_t>(std::distance(image.begin(), image.end()));
        if (spend(copies_, sizeof tile + parts * sizeof image + 2 * image.native().size()))
            tile.picture = {image, source};
        map_.tiles.push_back(std::move(tile));
        return static_cast<std::uint32_t>(map_.tiles.size() - 1);
    }

    std::uint32_t add_tile(TileInfo tile, const TileRect& rect) {
        const Tileset& tileset = find_or_empty(definitions_.tilesets, rect.tileset);
        return add_tile(std::move(tile), tileset.image, rect.source);
    }

    void keep(Layer layer) {
        if (spend(layers_, 1)) map_.layers.push_back(std::move(layer));
    }

    /// An image layer cannot be scaled, so the level's background is a layer of one big tile.
    void add_backdrop(Node level) {
        const Node position = level["__bgPos"];
        const Node crop = position["cropRect"];
        const Vec2 corner{crop.item(0).number(), crop.item(1).number()};
        const Vec2 cropped{crop.item(2).number(), crop.item(3).number()};
        const Vec2 scale = position["scale"].pair();
        const Vec2 size = in_range({cropped.x * scale.x, cropped.y * scale.y});
        if (size.x < 1 || size.y < 1) return;
        const std::uint32_t tile =
            add_tile({.size = size}, level["bgRelPath"].path(definitions_.folder),
                     {corner, corner + cropped});
        keep({.name = "Background image",
              .offset = position["topLeftPx"].pair(),
              .cell_size = size,
              .cells = {{.tile = tile}}});
    }

    void add_layer(Node node) {
        const LayerDefinition& definition =
            find_or_empty(definitions_.layers, node["layerDefUid"].whole(-1));
        const double grid = node.need("__gridSize").count();
        const Layer blank{
            .name = std::string{node["__identifier"].name()},
            .visible = node["visible"].flag(true),
            .opacity = node["__opacity"].number(1),
            .offset = {node["__pxTotalOffsetX"].number(), node["__pxTotalOffsetY"].number()},
            .parallax = definition.parallax,
            .cell_size = {grid, grid}};
        const std::string_view type = node.need("__type").name();
        if (type == "Entities") {
            add_entities(node["entityInstances"], blank);
        } else if (type == "Tiles") {
            add_tiles(node, node["gridTiles"], definition.tile_pivot, blank);
        } else if (type == "AutoLayer") {
            add_tiles(node, node["autoLayerTiles"], {}, blank);
        } else if (type == "IntGrid") {
            add_values(node, definition, blank);
            if (const Node tiles = node["autoLayerTiles"]; tiles.size() > 0)
                add_tiles(node, tiles, {}, blank);
        } else if (spend(layers_, 1)) {
            map_.warnings.push_back({"the layer '" + blank.name + "' is left out: its type '" +
                                         std::string{type} + "' is unknown",
                                     document_.path().string()});
        }
    }

    void add_values(Node node, const LayerDefinition& definition, Layer layer) {
        layer.type = LayerType::values;
        const int width = node.need("__cWid").count();
        const int height = node.need("__cHei").count();
        const auto cells = static_cast<std::uint64_t>(std::int64_t{width} * height);
        if (!spend(cells_, cells)) return;
        in_range(layer.offset + Vec2{width * layer.cell_size.x, height * layer.cell_size.y});
        if (!node["intGridCsv"] && node["intGrid"])
            document_.fail("its IntGrid is in an old form; save it again in LDtk 0.8 or later");
        const Node values = node.need("intGridCsv");
        if (values.size() != cells) {
            document_.fail("there are " + std::to_string(values.size()) + " values for " +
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
                              .kind = copy(about.name),
                              .size = layer.cell_size};
                if (!about.group.empty()) tile.tags.push_back(copy(about.group));
                place->second = shows_icons && about.icon ? add_tile(std::move(tile), *about.icon)
                                                          : add_tile(std::move(tile), {}, {});
            }
            layer.cells.push_back({index % width, index / width, place->second});
        }
        keep(std::move(layer));
    }

    TileInfo describe(const Tileset& tileset, int id) {
        TileInfo tile{.number = static_cast<std::uint32_t>(id)};
        for (const std::string_view tag : find_or_empty(tileset.tags, id))
            tile.tags.push_back(copy(tag));
        if (const std::string& data = find_or_empty(tileset.data, id); !data.empty())
            tile.properties.push_back({"data", copy(data)});
        return tile;
    }

    void add_tiles(Node node, Node tiles, Vec2 pivot, Layer layer) {
        if (!spend(cells_, tiles.size())) return;
        const Tileset& tileset =
            find_or_empty(definitions_.tilesets, node["__tilesetDefUid"].whole(-1));
        const std::filesystem::path image = node["__tilesetRelPath"].path(definitions_.folder);
        const double grid = layer.cell_size.x;
        const double side = tileset.tile_size > 0 ? tileset.tile_size : grid;
        // A pivot of zero lines a tile up with its cell's top left corner, not the bottom left.
        const Vec2 anchor = in_range((grid - side) * (pivot - Vec2{0, 1}));
        std::map<std::tuple<int, double, double>, std::uint32_t> places;
        layer.cells.reserve(tiles.size());
        for (const Node item : tiles) {
            const Vec2 pixel = item.need("px").pair();
            in_range(layer.offset + pixel);
            const Vec2 cell{std::floor(pixel.x / grid + 0.5), std::floor(pixel.y / grid + 0.5)};
            const Vec2 off_grid = pixel - cell * grid;
            const Vec2 shift{std::trunc(std::fmod(off_grid.x, 128)),
                             std::trunc(std::fmod(off_grid.y, 128))};
            const Vec2 rest = off_grid - shift;  // what does not fit in a cell's own shift
            const int id = item.need("t").whole();
            const auto [place, added] = places.try_emplace({id, rest.x, rest.y});
            if (added) {
                TileInfo tile = describe(tileset, id);
                tile.size = {side, side};
                tile.offset = anchor + rest;
                const Box source{item["src"].pair(), item["src"].pair() + tile.size};
                place->second = add_tile(std::move(tile), image, source);
            }
            const int flips = item["f"].whole();
            layer.cells.push_back(
                {static_cast<std::int32_t>(cell.x),
                 static_cast<std::int32_t>(cell.y),
                 place->second,
                 {.horizontal = (flips & 1) != 0, .vertical = (flips & 2) != 0},
                 {static_cast<std::int8_t>(shift.x), static_cast<std::int8_t>(shift.y)}});
        }
        keep(std::move(layer));
    }

    void add_entities(Node entities, Layer layer) {
        layer.type = LayerType::objects;
        if (!spend(objects_, entities.size())) return;
        for (const Node entity : entities) {
            const Vec2 size{entity["width"].number(layer.cell_size.x),
                            entity["height"].number(layer.cell_size.y)};
            const Vec2 pivot = entity["__pivot"].pair();
            const Vec2 min = in_range(entity.need("px").pair() + layer.offset -
                                      Vec2{pivot.x * size.x, pivot.y * size.y});
            const Vec2 max = in_range(min + size);
            Object object{.id = ++last_id_,
                          .kind = std::string{entity["__identifier"].name()},
                          .properties = read_fields(entity),
                          .points = {min, {max.x, min.y}, max, {min.x, max.y}}};
            // Fields that refer to an entity give this.
            if (const Node iid = entity["iid"]) add_field("iid", iid, object.properties);
            for (const Node tag : entity["__tags"]) object.tags.push_back(copy(tag.name()));
            if (const auto rect = read_tile_rect(entity["__tile"]))
                object.tile = add_tile({.size = size}, *rect);
            layer.objects.push_back(std::move(object));
        }
        keep(std::move(layer));
    }

    Properties read_fields(Node owner) {
        Properties properties;
        for (const Node field : owner["fieldInstances"])
            add_field(std::string{field["__identifier"].name()}, field["__value"], properties);
        return properties;
    }

    void add_field(const std::string& name, Node value, Properties& properties, int depth = 0) {
        if (depth > max_depth)
            document_.fail("a field nests deeper than the limit of " + std::to_string(max_depth));
        if (!spend(copies_, sizeof(Property) + name.size()) || document_.problem()) return;
        if (value.is_list()) {
            for (std::size_t i = 0; i < value.size(); ++i)
                add_field(name + "." + std::to_string(i), value.item(i), properties, depth + 1);
        } else if (value.is_object()) {
            for (const Node member : value.members()) {
                if (document_.problem()) return;
                add_field(name + "." + std::string{member.key()}, member, properties, depth + 1);
            }
        } else if (value) {
            properties.push_back({name, value.to_text()});
        }
    }

    Document& document_;
    const Definitions& definitions_;
    Map map_;
    std::int64_t last_id_ = 0;
    Allowance cells_{"cells", max_cells};
    Allowance objects_{"entities", std::min(max_objects, max_points / 4)};
    Allowance layers_{"layers", max_layers};
    Allowance copies_{"bytes of fields and different tiles", max_copied_bytes};
};

}  // namespace

Result<Map> read_level(Node level, const Definitions& definitions) {
    return LevelReader{level.document(), definitions}.read(level);
}

}  // namespace hangtime::map::ldtk
