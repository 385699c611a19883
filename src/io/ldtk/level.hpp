#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/json.hpp"
#include "io/map/map.hpp"
#include "io/reading.hpp"

namespace hangtime::map::ldtk {

using json::Document;
using json::Node;

/// Part of a tileset's image.
struct TileRect {
    int tileset = 0;
    Box source{};
};

struct Tileset {
    std::filesystem::path image{};
    int tile_size = 0;
    std::map<int, std::vector<std::string_view>> tags{};  ///< By tile id.
    std::map<int, std::string> data{};                    ///< By tile id.
};

struct GridValue {
    std::string_view name{};
    std::string_view group{};
    std::optional<TileRect> icon{};
};

struct LayerDefinition {
    Vec2 parallax{1, 1};
    Vec2 tile_pivot{};
    std::map<int, GridValue> values{};
    bool parallax_scales = true;
};

struct EntityDefinition {
    Fit fit{};
    double opacity = 1;
};

/// What the levels of a project share, by uid. It refers to text in the project's document.
struct Definitions {
    std::filesystem::path folder{};  ///< The project's, to which every path is relative.
    int grid = 16;
    std::map<int, LayerDefinition> layers{};
    std::map<int, Tileset> tilesets{};
    std::map<int, EntityDefinition> entities{};
    std::shared_ptr<const std::unordered_set<std::string>> names{};  ///< For `Map::project_names`.
};

Definitions read_definitions(Document& project);

/// Reads a level that has its layers. Its name is left to the caller.
Result<Map> read_level(Node level, const Definitions& definitions);

}  // namespace hangtime::map::ldtk
