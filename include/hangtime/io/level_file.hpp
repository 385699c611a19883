#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/result.hpp>
#include <hangtime/io/level_art.hpp>
#include <hangtime/io/level_mapping.hpp>
#include <hangtime/stage/level.hpp>

namespace hangtime {

/// Of each file that a level is read from.
inline constexpr std::size_t max_level_file_bytes = std::size_t{128} << 20;

/// Gives the bytes of a file, or says why not.
using FileReader = std::function<Result<std::string>(const std::filesystem::path& path)>;

struct LevelOptions {
    /// Which level of an LDtk project: "Cave" or "World/Cave". Left empty, the first with a spawn.
    std::string level{};
    /// A mapping file. Left empty, the one at `mapping_path` is used if it is there.
    std::filesystem::path mapping{};
    bool art = false;  ///< Whether to fill in `LevelFile::art`.
    /// For levels kept in an archive. Left empty, files come from the disk. A Tiled project is
    /// only looked for on the disk, so in an archive the mapping file must name it.
    FileReader read{};
};

/// Tiles or objects of one layer that were taken to mean one thing, for one reason.
struct Finding {
    Meaning meaning = Meaning::scenery;
    std::size_t count = 0;
    std::string why{};  ///< "its class is 'Spike'"
};

struct LayerReport {
    std::string name{};  ///< After those of its groups: "outer > inner > Collision".
    std::string type{};  ///< "tiles", "objects", "values" (an IntGrid) or "image".
    std::vector<Finding> findings{};
};

/// A level, and all else that reading it showed.
struct LevelFile {
    Level level{};
    std::string format{};               ///< "text", "tiled" or "ldtk".
    double tile_size = 0;               ///< Pixels in one tile; 0 for text.
    std::string name{};                 ///< Of the level that was picked from an LDtk project.
    std::vector<std::string> names{};   ///< Of all in the project, as `LevelOptions` takes them.
    std::vector<LayerReport> layers{};  ///< From the back to the front.
    LevelArt art{};
    /// The files that it was read from, and where its mapping file would be: those to watch.
    std::vector<std::filesystem::path> sources{};
};

/// Reads a text level, a Tiled map or an LDtk project, whichever the content is.
Result<LevelFile> load_level_file(const std::filesystem::path& path,
                                  const LevelOptions& options = {});

/// The same, for the level alone. What had to be guessed is in its `warnings`.
Result<Level> load_level(const std::filesystem::path& path, const LevelOptions& options = {});

/// Reads a text level from memory, in any encoding that `decode_text` takes. Problems name `file`.
Result<Level> parse_text_level(std::string_view text, std::string_view file = {});

}  // namespace hangtime
