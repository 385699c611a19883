#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include <hangtime/io/level_file.hpp>
#include <hangtime/stage/level.hpp>

#include "io/tiled/node.hpp"

namespace hangtime::tiled {

/// The classes of the Tiled project that a map belongs to. A map leaves out every property that
/// has its class's default, and does not name its project. No file is read until a class is used.
class Project {
public:
    /// With `file` empty, the project is the one in the map's folder or the nearest above it.
    Project(std::filesystem::path map, std::filesystem::path file, const FileReader& read,
            SharedFiles& shared, Warnings& warnings);

    /// The members of a class, in the form of a list of properties. It is missing if there is no
    /// such class for this `use`: "map", "layer", "object", "tile" or "property".
    Node members(std::string_view name, std::string_view use);

private:
    Result<Node> open(const std::filesystem::path& file);
    Node find();
    void add_classes(const Node& root);
    void add_object_types(const std::filesystem::path& file);

    std::filesystem::path map_;
    std::filesystem::path file_;
    const FileReader& read_;
    SharedFiles& shared_;
    Warnings& warnings_;
    bool loaded_ = false;
    std::map<std::pair<std::string_view, std::string_view>, Node> members_;  ///< By name and use.
};

/// Without "." and "..", from the root.
std::filesystem::path full_path(const std::filesystem::path& path);

/// Reads the properties in a map and its side files. Nested values become "outer.inner" and
/// "list.0", and paths count from the map's folder.
class PropertyReader {
public:
    PropertyReader(const std::filesystem::path& map, Project& project, Budget& budget)
        : folder_{full_path(map).parent_path()}, project_{project}, budget_{budget} {}

    /// A `<properties>` element, a JSON array of properties, or an old JSON object of values.
    Properties read(const Node& holder);
    /// Appends the defaults of a class that `own` lacks. `use` is as for `Project::members`.
    void add_defaults(Properties& own, std::string_view kind, std::string_view use,
                      const Node& where);
    /// Appends the properties of `base` whose names `own` lacks, but no items of a list that it
    /// has.
    void inherit(Properties& own, std::span<const Property> base, const Node& where);

private:
    void add_all(const Node& holder, const std::string& prefix, Properties& found);
    void add(const Node& value, const Node& declared, const std::string& name, Properties& found);
    void complete_class(Properties& members, const Node& declared, const std::string& prefix);
    const Properties& defaults(std::string_view kind, std::string_view use);
    void set_type(Property& property, PropertyType type, const Node& where) const;

    std::filesystem::path folder_;
    Project& project_;
    Budget& budget_;
    int depth_ = 0;
    std::map<std::pair<std::string, std::string_view>, Properties>
        defaults_;  ///< By class and use.
};

}  // namespace hangtime::tiled
