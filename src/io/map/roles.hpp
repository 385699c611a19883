#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "io/map/map.hpp"
#include "io/map/mapping.hpp"
#include "io/map/marking.hpp"

namespace hangtime::map {

/// What a layer's own name and place among the others say about the things in it.
struct Role {
    std::optional<Reading> suggests{};  ///< For what has no marking of its own.
    bool scenery = false;               ///< No terrain comes from it, however that is marked.
    /// Set, to the reason, if nothing in it blocks because another layer does that job.
    std::optional<std::string> no_solids{};
    /// Its tile objects are marked one by one with `bodyType`, so those with none are pictures.
    bool marks_bodies = false;
    /// IntGrid values under which its tiles are never tagged as solid, though they are elsewhere.
    std::set<std::uint32_t> untagged_values{};
};

/// One for each layer of the map.
std::vector<Role> assign_roles(const Map& map, const LevelMapping& mapping);

}  // namespace hangtime::map
