#pragma once

// Where an editor's file puts its levels, and how each is read.

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/stage/atlas.hpp>

#include "io/map/map.hpp"
#include "io/reading.hpp"

namespace hangtime::map {

inline constexpr std::size_t max_rooms = Atlas::max_rooms;

struct Placement {
    std::string name{};
    std::string id{};
    std::filesystem::path file{};  ///< A Tiled map; empty for an LDtk level.
    Vec2 origin{};                 ///< Where its pixel (0, 0) is in the world; y down.
    Vec2 size{};                   ///< In pixels, if that is known before it is read.
    int plane = 0;
};

struct Layout {
    std::vector<Placement> rooms{};
    /// Reads an LDtk level. It keeps the parsed project, and is for one thread at a time.
    std::function<Result<Map>(std::size_t room)> read{};
    Warnings warnings{};
};

/// The levels of a project; none for a level file. `read` must outlive the result.
Result<Layout> read_ldtk_layout(std::string_view text, const std::filesystem::path& path,
                                const FileReader& read);

/// The maps of a Tiled `.world`: those listed, then those in its folder that its patterns match.
Result<Layout> read_tiled_layout(std::string_view text, const std::filesystem::path& path,
                                 const FolderLister& list);

bool has_map_extension(std::string_view file);

/// A Tiled map as a room of the world in `folder`.
Placement placement_of(const std::filesystem::path& map, const std::filesystem::path& folder);

/// Names each of the maps that have one stem by its path instead.
void make_names_unique(std::vector<Placement>& maps);

}  // namespace hangtime::map
