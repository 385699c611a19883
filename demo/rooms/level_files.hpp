#pragma once

// Levels that come from files: the campaign, and the user's own with its images.

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <hangtime/io/level_file.hpp>
#include <hangtime/io/mapping_file.hpp>
#include <hangtime/stage/recording.hpp>

#include "platform/image.hpp"
#include "rooms/rooms.hpp"

namespace hangtime {
struct PackedLevel;
}

namespace demo {

/// A level's own pictures, ready to draw.
struct Art {
    static constexpr std::size_t max_pixels = std::size_t{1} << 27;  ///< Over all its images.

    hangtime::LevelArt layout;
    /// One for each of `layout.images`; null if it could not be read.
    std::vector<std::shared_ptr<Image>> images{};
    bool complete = true;  ///< None is null.
};

/// One of the demo's own game levels. It needs the moves that it lists, so any preset can play it.
Place make_own_place(std::string name, hangtime::Level level);

/// The game's levels in the order of play, which is that of their names in `assets/levels`.
std::vector<std::filesystem::path> campaign_files();

/// Reads one of them. `number` counts from 1.
hangtime::Result<Place> load_campaign_level(const std::filesystem::path& file, int number);
hangtime::Result<std::vector<Place>> load_campaign();

/// The game's second part, and what `--room` calls it.
inline constexpr const char* game_world_name = "world";
std::filesystem::path game_world_file();
hangtime::Result<Place> load_game_world();

/// A level to open: a file, and how to read it.
struct LevelRequest {
    std::filesystem::path path{};
    hangtime::LevelOptions options{};
    bool from_world = false;  ///< `options.level` is a room of a world that was in play.
};

/// How one room of the user's level was read.
struct Reading {
    hangtime::LevelFile file;       ///< Only its `name`, `layers`, `decisions` and `index`.
    std::filesystem::path mapping;  ///< The mapping file that has the last word on it.
};

/// The user's own level or world, and what reading it showed.
struct UserLevel {
    LevelRequest request;
    Place place;
    std::string name;                ///< Of the level that was picked from an LDtk project.
    std::vector<std::string> names;  ///< Of all in the project.
    hangtime::Warnings warnings;
    std::vector<std::filesystem::path> sources;              ///< With its images.
    std::shared_ptr<const hangtime::Recording> recording{};  ///< Null unless the file is a replay.
    /// Takes an index in the atlas of the game in play, and reads each room once. It gives null for
    /// a replay, or a room that does not load.
    std::function<std::shared_ptr<const Reading>(std::size_t room)> reading = [](std::size_t) {
        return nullptr;
    };
    /// The images of a world's rooms, which join this list as the rooms come into view.
    std::shared_ptr<std::vector<std::filesystem::path>> late_sources{};
    /// The whole Tiled map of an edited level, which needs no side file and may be in no file.
    /// Otherwise null. Of a world, it is the last room that was edited, as a level alone.
    std::shared_ptr<const std::string> text{};

    /// A file named `*.replay` gives the level that it was recorded in.
    static hangtime::Result<UserLevel> open(LevelRequest request);
    /// Refuses one that the demo cannot play.
    static hangtime::Result<UserLevel> of_replay(LevelRequest request,
                                                 hangtime::Recording recording);
    /// The level of the playtest in `file`. It has no sources, and nothing is read from the disk.
    static hangtime::Result<UserLevel> unpack(const std::filesystem::path& file,
                                              const hangtime::PackedLevel& level);
};

/// Whether it is a playtest file, or a folder, which is taken for one of runs.
bool is_playtest(const std::filesystem::path& path);
/// The text of a `.txt` file that holds a link and is no level.
std::optional<std::string> link_saved_in(const std::filesystem::path& path);
/// Gets a recording ready in the level that it holds.
hangtime::Result<hangtime::Playback> play_alone(hangtime::Recording recording);
/// Its world, or its level as an atlas of one.
hangtime::Atlas atlas_of(const Place& place);

/// The files that opening a level reads or misses, even if it is then refused.
std::vector<std::filesystem::path> files_needed(LevelRequest request);

}  // namespace demo
