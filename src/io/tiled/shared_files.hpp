#pragma once

#include <filesystem>
#include <map>
#include <tuple>
#include <vector>

#include "io/reading.hpp"
#include "io/tiled/catalog.hpp"
#include "io/tiled/node.hpp"

namespace hangtime::tiled {

/// The parsed side files of maps. A world has one for all, so that each file is parsed once.
struct SharedFiles {
    std::map<std::filesystem::path, Document> documents;
    /// By file, and the width and height of the map's cells.
    std::map<std::tuple<std::filesystem::path, double, double>, Tileset> tilesets;
    /// The project files nearest to a folder.
    std::map<std::filesystem::path, std::vector<std::filesystem::path>> projects;
    FolderLister list = list_folder;
};

}  // namespace hangtime::tiled
