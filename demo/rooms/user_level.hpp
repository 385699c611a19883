#pragma once

#include <hangtime/io/level_file.hpp>

#include "rooms/rooms.hpp"

namespace demo {

/// A level to open: a file, and how to read it.
struct LevelRequest {
    std::filesystem::path path{};
    hangtime::LevelOptions options{};
};

/// The user's own level, and what reading it showed.
struct UserLevel {
    LevelRequest request;
    Place place;
    std::string name;                ///< Of the level that was picked from an LDtk project.
    std::vector<std::string> names;  ///< Of all in the project.
    std::vector<hangtime::LayerReport> layers;
    hangtime::Warnings warnings;
    std::vector<std::filesystem::path> sources;  ///< With its images.

    static hangtime::Result<UserLevel> open(LevelRequest request);
};

/// The files that opening a level reads or misses, even if it is then refused.
std::vector<std::filesystem::path> files_needed(LevelRequest request);

}  // namespace demo
