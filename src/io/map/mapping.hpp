#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/io/level_file.hpp>

namespace hangtime {

inline constexpr int mapping_file_version = 1;

/// A key of one of a mapping's tables, in lower case, and what it means.
struct NamedMeaning {
    std::string name{};
    Meaning meaning = Meaning::scenery;
    /// For a tile that is given as a slope: its left and right heights, from 0 to 1.
    std::optional<Vec2> heights{};
};

/// A key of `[tiles]`: "17", "cave:16" or "cave:16-23".
struct TileRule {
    NamedMeaning entry{};
    std::string set{};  ///< If empty, the ids are global.
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

/// A key of `[properties]`, which is a name, a dot and a property.
struct PropertyRule {
    Property property{};       ///< Named by the whole key.
    std::vector<Vec2> path{};  ///< If the value is a list: offsets in tiles, y up.
};

/// Overrides what would be guessed about a Tiled or LDtk level. Its tables are sorted by key.
struct LevelMapping {
    double tile_size = 0;         ///< Pixels in one tile; 0 takes the grid's width.
    std::optional<Vec2> spawn{};  ///< In tiles.
    /// By the name of a layer or of a group around it. It stands in for what that name suggests.
    std::vector<NamedMeaning> layers{};
    /// By the class or name of an object or tile, an enum tag, or the identifier or number of an
    /// IntGrid value.
    std::vector<NamedMeaning> names{};
    std::string project{};  ///< A Tiled project, as a path from the mapping file's folder.
    std::string level{};    ///< The one of a project that opens, and where its world starts.
    bool tile_shapes = true;
    std::vector<NamedMeaning> objects{};  ///< By "id" or "level:id".
    std::vector<NamedMeaning> values{};   ///< By "property=value".
    std::vector<TileRule> tiles{};
    std::vector<PropertyRule> properties{};
    /// The edge at which a level ends: "left", "right", "top" or "bottom"; or "none".
    std::string exit{};
};

/// The entry of a sorted table for this name in any letter case, or null.
const NamedMeaning* find_entry(std::span<const NamedMeaning> table, std::string_view name);

/// A map's own mapping comes first, and its world's fills in the rest.
LevelMapping combined(LevelMapping own, const LevelMapping& world);

/// Reads a mapping file's TOML. Problems name `file`; keys that it does not know are warnings.
Result<LevelMapping> parse_level_mapping(std::string_view text, std::string_view file,
                                         Warnings& warnings);

}  // namespace hangtime
