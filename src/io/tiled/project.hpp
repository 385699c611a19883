#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include <hangtime/io/level_file.hpp>

#include "io/tiled/node.hpp"

namespace hangtime::tiled {

/// The classes of the Tiled project that a map belongs to. A map leaves out every property that
/// has its class's default, and does not name its project. No file is read until a class is used.
class Project {
public:
    /// With `file` empty, the project is the one in the map's folder or the nearest above it.
    Project(std::filesystem::path map, std::filesystem::path file, const FileReader& read,
            Warnings& warnings);

    /// The members of a class, in the form of a list of properties. It is missing if there is no
    /// such class for this `use`: "map", "layer", "object", "tile" or "property".
    Node members(std::string_view name, std::string_view use);

private:
    Node find();
    void add_classes(const Node& root);
    void add_object_types(const std::filesystem::path& file);

    std::filesystem::path map_;
    std::filesystem::path file_;
    const FileReader& read_;
    Warnings& warnings_;
    bool loaded_ = false;
    std::deque<Document> documents_;
    std::map<std::pair<std::string_view, std::string_view>, Node> members_;  ///< By name and use.
};

/// Without "." and "..", from the root.
std::filesystem::path full_path(const std::filesystem::path& path);

}  // namespace hangtime::tiled
