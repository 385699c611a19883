#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/io/level_file.hpp>

namespace hangtime {

/// One tile or object of a level, and what it was taken for.
struct Inspected {
    Decision decision{};  ///< For it and all like it in its layer.
    Box bounds{};         ///< In tiles.
    /// The key for this object alone, or for this tile of its tileset. Empty if it has no id.
    MappingKey own_key{};
};

/// The tiles and objects at a point, in tiles: scenery too, and the frontmost first. Layers with
/// parallax are left out. It is empty for a text level, or unless `LevelOptions::art` was set.
HANGTIME_API std::vector<Inspected> inspect(const LevelFile& file, Vec2 point);

/// Where one tile or object is.
struct Located {
    std::size_t decision = 0;  ///< An index in `LevelFile::decisions`.
    Box bounds{};              ///< In tiles.
    bool object = false;
};

/// All that `inspect` can find, from the back to the front.
HANGTIME_API std::vector<Located> locate_all(const LevelFile& file);

/// As a mapping file spells it: `names."Red Goo"`.
HANGTIME_API std::string to_string(const MappingKey& key);

/// Sets one key of a mapping file, which is created if need be. All else in the file is kept,
/// comments too. A file that cannot be read as a mapping is left alone.
HANGTIME_API Result<> set_mapping(const std::filesystem::path& mapping, const MappingKey& key,
                                  Meaning meaning);

/// A mapping file with every name in a map, or in all levels of a project unless `options` picks
/// one, the doubtful ones first. Each guess is a comment, so reading it changes nothing. It repeats
/// what the level's present mapping says, for a file that will be saved as `destination`.
HANGTIME_API Result<std::string> starter_mapping(const std::filesystem::path& level,
                                                 const LevelOptions& options = {},
                                                 const std::filesystem::path& destination = {});

}  // namespace hangtime
