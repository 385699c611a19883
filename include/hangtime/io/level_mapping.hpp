#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string_view>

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

inline constexpr std::size_t max_mapping_file_bytes = std::size_t{1} << 20;

/// Where a level's mapping file is looked for: `cave.tmx` has `cave.hangtime.toml`.
std::filesystem::path mapping_path(const std::filesystem::path& level);

}  // namespace hangtime
