#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "io/level_sources.hpp"
#include "io/map/build.hpp"
#include "io/tiled/shared_files.hpp"
#include "io/world/layout.hpp"

namespace hangtime::map {

/// What the world changes in one object of a room.
struct ObjectPatch {
    std::size_t index = 0;
    std::string meaning{};
    ObjectLinks links{};
};

/// What is kept of a room that is not loaded.
struct RoomRecord {
    std::optional<LevelMapping> mapping{};  ///< If it has a file of its own: that and the world's.
    RoomBuild build{};
    double tile_size = 0;
    bool has_goal = false;
    std::vector<ObjectPatch> patches{};
    Warnings warnings{};  ///< But for those of its doubts.
};

/// The room of that name or id; failing that, in any letter case or folder.
Result<std::size_t> find_map(const Layout& layout, const std::string& name);

/// The files of a world, and all else that building one of its rooms needs.
class RoomStore {
public:
    RoomStore(std::shared_ptr<SourceFiles> source_files, std::filesystem::path world_path)
        : files{std::move(source_files)}, path{std::move(world_path)} {}

    /// Takes the world's mapping. Its spawn is only for the start.
    Result<> open(const std::filesystem::path& given);
    Result<> open_mapping(std::size_t room);
    std::string file_of(std::size_t room) const;
    /// With no `context` it is a level on its own.
    Result<LevelFile> build(std::size_t room, RoomBuild* context, bool with_art) const;
    void name_files(std::size_t room, Warnings& warnings) const;
    /// Once the survey is over, on any thread.
    Result<LevelFile> load(std::size_t room, bool alone, bool with_art) const;

    std::shared_ptr<SourceFiles> files;
    std::filesystem::path path;
    Layout layout;
    LevelMapping mapping;
    std::optional<Vec2> spawn;
    std::vector<RoomRecord> records;
    std::optional<std::size_t> start;
    double tile_size = 0;  ///< 0 leaves it to each room.

private:
    Result<Map> read(std::size_t room, const LevelMapping& used) const;

    mutable tiled::SharedFiles shared_;
    mutable std::mutex mutex_;
};

}  // namespace hangtime::map
