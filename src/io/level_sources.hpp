#pragma once

// What `load_level_file` and `load_world` share.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/io/level_file.hpp>
#include <hangtime/io/world_file.hpp>

#include "io/map/mapping.hpp"
#include "io/reading.hpp"

namespace hangtime {

/// Reads the files of a level or a world as text, each once, and remembers which they were.
class SourceFiles {
public:
    explicit SourceFiles(FileReader read, FolderLister list = list_folder)
        : read_{std::move(read)}, list_{std::move(list)} {}
    SourceFiles(const SourceFiles&) = delete;
    SourceFiles& operator=(const SourceFiles&) = delete;

    const Result<std::string>& text_of(const std::filesystem::path& path);
    bool has(const std::filesystem::path& path);
    /// For the readers of maps. It lasts as long as this does.
    const FileReader& reader() const { return reader_; }
    const FolderLister& lister() const { return list_; }

    void watch(const std::filesystem::path& path);
    const std::vector<std::filesystem::path>& paths() const { return paths_; }

    /// From here on no file is read, and one that was not is missing.
    void close();

private:
    Result<std::string> read(const std::filesystem::path& path);

    FileReader read_;
    FolderLister list_;
    FileReader reader_ = [this](const std::filesystem::path& path) { return text_of(path); };
    std::map<std::filesystem::path, Result<std::string>> texts_;
    std::vector<std::filesystem::path> paths_;
    std::set<std::filesystem::path> watched_;
    std::size_t bytes_read_ = 0;
    bool closed_ = false;
};

enum class LevelFormat : std::uint8_t { text, tiled, tiled_world, ldtk };

LevelFormat format_of_level(std::string_view text, const std::filesystem::path& path);

/// The mapping in `given`, or else the one beside the level, if any. Its `project` is made a path
/// that is ready to open.
Result<LevelMapping> load_mapping(const std::filesystem::path& level,
                                  const std::filesystem::path& given, SourceFiles& files,
                                  Warnings& warnings);

/// What `load_level_file` does, with `files` in place of `options.read`.
Result<LevelFile> read_level_file(const std::filesystem::path& path, const LevelOptions& options,
                                  SourceFiles& files);

/// The same for `load_world`.
Result<WorldFile> read_world(const std::filesystem::path& path, const LevelOptions& options,
                             std::shared_ptr<SourceFiles> files);

/// One map of a Tiled `.world`, alone: the one that the options name, or else the start.
Result<LevelFile> read_map_of_world(const std::filesystem::path& path, const LevelOptions& options,
                                    SourceFiles& files);

}  // namespace hangtime
