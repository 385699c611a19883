#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include <hangtime/stage/level.hpp>

#include "io/tiled/budget.hpp"
#include "io/tiled/node.hpp"
#include "io/tiled/project.hpp"

namespace hangtime::tiled {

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
    /// Appends the properties of `base` whose names `own` lacks.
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
