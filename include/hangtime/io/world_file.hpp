#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <hangtime/base/result.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/stage/atlas.hpp>
#include <hangtime/things/things.hpp>

namespace hangtime {

/// The levels of a file as the rooms of one world. Copies share the rooms.
struct WorldFile {
    Atlas atlas;
    std::string format{};  ///< "text", "tiled" or "ldtk".
    double tile_size = 0;  ///< Pixels in one tile, in every room; 0 for text.
    /// Whether it is a Tiled `.world`, or has levels that meet or are linked. If not, each room is
    /// just what `load_level` gives.
    bool is_world = false;
    /// Whether there are several levels, and each has its own spawn and goal.
    bool self_contained = false;
    std::vector<RoomLink> links{};  ///< Those that lead from one room to another.
    /// The files that it was read from, and where mapping files would be: those to watch.
    std::vector<std::filesystem::path> sources{};
    /// The world's own and its rooms', each said once. If it is no world, the start's.
    Warnings warnings{};

    /// Builds a room again, with its report and, if the options asked, its art.
    std::function<Result<LevelFile>(std::size_t room)> room{};
    /// The same as a level on its own, with no link to another room.
    std::function<Result<LevelFile>(std::size_t room)> room_alone{};
};

/// Reads any level file, or a Tiled `.world`. A lone level gives one room, as does a name in
/// `options.level`. Every file is read and checked once, here, and kept as text; a room is built
/// when it is first used, on any thread.
HANGTIME_API Result<WorldFile> load_world(const std::filesystem::path& path,
                                          const LevelOptions& options = {});

namespace detail {

/// Keeps the first of the warnings that differ only in their room and place, and adds their count.
HANGTIME_API Warnings merge_repeats(const Warnings& warnings);

}  // namespace detail
}  // namespace hangtime
