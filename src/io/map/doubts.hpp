#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <hangtime/io/level_file.hpp>

#include "io/map/map.hpp"
#include "io/map/mapping.hpp"

namespace hangtime::map {

/// How the reason ends for a tile that is doubtful only by where it is used.
inline constexpr std::string_view thin_ledge_doubt =
    "it only forms thin ledges, which may be one-way";

/// Collects the doubtful decisions of a level, or of all the rooms of a world, and words them.
class Doubts {
public:
    /// `room` is empty for a level alone.
    void add(std::span<const Decision> decisions, std::string_view room = {});

    /// One for each reason, with the names and counts, and a line for the mapping file.
    Warnings warnings() const;

private:
    struct Group {
        std::vector<Decision> members{};
        std::map<std::string, std::size_t> by_key{};
        std::set<std::string, std::less<>> rooms{};
    };

    static std::string warning_for(const Group& group);

    std::vector<Group> groups_;
    std::map<std::tuple<std::string, Meaning, std::string>, std::size_t> by_reason_;
};

/// Their names, each with its count. Those with no name go by their layer's.
std::string list_names(std::span<const Decision> decisions);

/// As a mapping file has it: `names.Goo = "hazard"`.
std::string mapping_line(const MappingKey& key, Meaning meaning);

/// One for each key that names nothing in the map. A mapping serves every level of a project, so a
/// name need only be in one of them.
Warnings unused_keys(const Map& map, const LevelMapping& mapping);

}  // namespace hangtime::map
