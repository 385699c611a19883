#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/world/shape.hpp>

namespace hangtime {

/// What a property's text stands for.
enum class PropertyType : std::uint8_t {
    text,
    boolean,
    number,
    color,
    file,    ///< A path from the folder of the Tiled map or LDtk project.
    object,  ///< The `id` of an object, for `find_object`.
    nested,  ///< A class or a list with nothing in it.
};

/// A value that a designer typed, as text: "true", "2.5", "red". The members of a nested value are
/// named "outer.inner", and the items of a list "list.0".
struct Property {
    std::string name{};
    std::string value{};
    PropertyType type = PropertyType::text;

    /// Compares names and values, but not types.
    friend bool operator==(const Property& a, const Property& b) {
        return a.name == b.name && a.value == b.value;
    }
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
    std::string id{};  ///< Its id in Tiled, its `iid` in LDtk; empty if it has none.
};

/// The object that a property of type `object` refers to. Null if the reference is not set or
/// leads to another level.
const LevelObject* find_object(std::span<const LevelObject> objects, std::string_view id);

}  // namespace hangtime
