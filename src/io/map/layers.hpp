#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "io/map/evidence.hpp"
#include "io/map/map.hpp"
#include "io/map/mapping.hpp"

namespace hangtime::map {

/// What a layer, and the layers around it, imply for the tiles and objects that say nothing.
struct Role {
    /// `Topic::backdrop` for any scenery; `Topic::unknown` if nothing speaks for the layer.
    Topic topic = Topic::unknown;
    Classification suggests{};
    /// Nothing in it is terrain, however that is marked: it has parallax, or the mapping says so.
    bool excluded = false;
    /// Another layer holds its collision, so it is only the picture of that.
    bool drawn_over = false;
    bool by_property = false;  ///< A property of the layer gave its meaning.

    bool is_solid() const { return suggests.meaning == Meaning::solid; }
};

/// Its class, its name, and then its groups' classes and names from the innermost.
std::vector<std::string_view> names_of(const Layer& layer);

/// One for each layer of the map.
std::vector<Role> assign_roles(const Map& map, const LevelMapping& mapping,
                               const Vocabulary& words);

}  // namespace hangtime::map
