#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <hangtime/world/shape.hpp>

namespace hangtime {

/// A value that a designer typed, as text: "true", "2.5", "red". The members of a nested value are
/// named "outer.inner", and the items of a list "list.0".
struct Property {
    std::string name{};
    std::string value{};

    friend bool operator==(const Property&, const Property&) = default;
};
using Properties = std::vector<Property>;

/// The value of the property with this name in any letter case, or null.
const std::string* find_property(const Properties& properties, std::string_view name);

/// Something placed in a level editor whose meaning is the game's business: an enemy, a door.
struct LevelObject {
    std::string name{};
    std::string kind{};   ///< Its class in Tiled, its entity identifier in LDtk.
    std::string layer{};  ///< The name of the layer that it is on.
    Shape shape{};        ///< In tiles. A point has one corner.
    Properties properties{};
};

}  // namespace hangtime
