#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/io/level_file.hpp>

namespace hangtime {

/// A name from the editor, matched whole in any letter case, and what it means.
struct NamedMeaning {
    std::string name{};
    Meaning meaning = Meaning::scenery;
};

/// Overrides what would be guessed about a Tiled or LDtk level.
struct LevelMapping {
    double tile_size = 0;         ///< Pixels in one tile; 0 takes the grid's width.
    std::optional<Vec2> spawn{};  ///< In tiles.
    /// By the name of a layer or of a group around it. It stands in for what that name suggests.
    std::vector<NamedMeaning> layers{};
    /// By the class or name of an object or tile, an enum tag, or the identifier or number of an
    /// IntGrid value. It wins over all else.
    std::vector<NamedMeaning> names{};
    std::string project{};  ///< A Tiled project, as a path from the mapping file's folder.
};

/// Reads a mapping file's TOML. Problems name `file`; keys that it does not know are warnings.
Result<LevelMapping> parse_level_mapping(std::string_view text, std::string_view file,
                                         Warnings& warnings);

}  // namespace hangtime
