#include "io/ldtk/definitions.hpp"

#include <algorithm>

namespace hangtime::map::ldtk {
namespace {

Tileset read_tileset(Node node, const std::filesystem::path& folder) {
    Tileset tileset{node["relPath"].path(folder), node["tileGridSize"].whole()};
    for (const Node tag : node["enumTags"]) {
        const std::string_view name = tag["enumValueId"].name();
        for (const Node id : tag["tileIds"]) tileset.tags[id.whole()].push_back(name);
    }
    for (const Node entry : node["customData"])
        tileset.data[entry["tileId"].whole()] = entry["data"].to_text();
    return tileset;
}

LayerDefinition read_layer_definition(Node node) {
    // LDtk's factor is how far a layer lags behind the camera; ours is how far it follows.
    LayerDefinition layer{
        {1 - node["parallaxFactorX"].number(), 1 - node["parallaxFactorY"].number()},
        {node["tilePivotX"].number(), node["tilePivotY"].number()}};
    std::map<int, std::string_view> groups;
    for (const Node group : node["intGridValuesGroups"])
        groups[group["uid"].whole()] = group["identifier"].name();
    for (const Node value : node["intGridValues"]) {
        layer.values[value.need("value").whole()] = {
            value["identifier"].name(), find_or_empty(groups, value["groupUid"].whole()),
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

}  // namespace

Definitions read_definitions(Document& project) {
    const Node root = project.root();
    Definitions definitions{project.path().parent_path()};
    if (const Node grid = root["defaultGridSize"]) definitions.grid = grid.count();
    for (const Node layer : root["defs"]["layers"])
        definitions.layers[layer["uid"].whole()] = read_layer_definition(layer);
    for (const Node tileset : root["defs"]["tilesets"])
        definitions.tilesets[tileset["uid"].whole()] = read_tileset(tileset, definitions.folder);
    for (const Node entity : root["defs"]["entities"])
        definitions.entities[entity["uid"].whole()] = read_entity_definition(entity);
    return definitions;
}

std::optional<TileRect> read_tile_rect(Node rect) {
    if (!rect) return std::nullopt;
    const Node list = rect["srcRect"];  // before LDtk 1.0
    const auto part = [&](std::size_t index, std::string_view key) {
        return (list ? list.item(index) : rect[key]).number();
    };
    const Vec2 corner{part(0, "x"), part(1, "y")};
    return TileRect{rect["tilesetUid"].whole(),
                    {corner, corner + Vec2{part(2, "w"), part(3, "h")}}};
}

}  // namespace hangtime::map::ldtk
