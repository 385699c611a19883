#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/result.hpp>
#include <hangtime/base/vec2.hpp>

namespace hangtime {

/// What something drawn in a level editor is taken to be.
enum class Meaning : std::uint8_t {
    scenery,  ///< Nothing to the simulation. An object still reaches the game's code.
    solid,
    one_way,
    slope_up,    ///< A tile that rises to the right by its own height.
    slope_down,  ///< One that falls.
    ladder,
    hazard,
    goal,
    spawn,
    checkpoint,
    pickup,
    spring,
    camera_room,
    moving_platform,
};

/// The name that reports and mapping files use: "one_way".
std::string_view meaning_name(Meaning meaning);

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
};

/// Reads a mapping file's TOML. Problems name `file`; keys that it does not know are warnings.
Result<LevelMapping> parse_level_mapping(std::string_view text, std::string_view file,
                                         Warnings& warnings);

/// Where a level's mapping file is looked for: `cave.tmx` has `cave.hangtime.toml`.
std::filesystem::path mapping_path(const std::filesystem::path& level);

}  // namespace hangtime
