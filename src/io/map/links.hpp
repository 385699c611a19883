#pragma once

#include <span>
#include <vector>

#include <hangtime/stage/level.hpp>

#include "io/map/evidence.hpp"
#include "io/map/map.hpp"
#include "io/map/mapping.hpp"

namespace hangtime::map {

/// An object in the level's tiles, with what it is taken for.
struct PlacedObject {
    LevelObject object{};
    Classification is{};
    const Layer* layer = nullptr;
    const Object* source = nullptr;
};

/// Whether it has a `path`.
bool has_path(std::span<const Property> properties);
/// Whether it has a `path`, or a `dx` or `dy` that is not 0.
bool has_motion(std::span<const Property> properties);

/// For an object that something links to: if it only marks a place, it is not doubtful.
void settle_marker(PlacedObject& placed);

/// Gives the objects of a level the properties that `read_things` knows, for the paths and links
/// that the mapping gives or that the level writes in other ways. How an object is linked may
/// change what it is taken for: if the level `lacks_goal`, a lone portal or door is its end.
void link_objects(std::span<PlacedObject> objects, const Map& map, const LevelMapping& mapping,
                  const Scale& scale, bool lacks_goal);

}  // namespace hangtime::map
