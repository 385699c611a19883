#pragma once

#include <filesystem>
#include <string_view>

#include <hangtime/io/level_file.hpp>

#include "io/map/map.hpp"

namespace hangtime::map {

// `text` is the file at `path`, as UTF-8. `read` gives side files in the same form. Problems name
// the file that they are in.

/// A TMX or JSON map. With `project` empty, the nearest Tiled project on the disk is used.
Result<Map> read_tiled(std::string_view text, const std::filesystem::path& path,
                       const FileReader& read, const std::filesystem::path& project = {});

/// One level of a project, by name as in `LevelOptions`; or a level file on its own.
Result<Map> read_ldtk(std::string_view text, const std::filesystem::path& path,
                      const FileReader& read, std::string_view level);

/// How surely an object with this class or name is the spawn: from 3 down to 1, or 0 for not.
int spawn_rank(std::string_view name);

}  // namespace hangtime::map
