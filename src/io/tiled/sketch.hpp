#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/map/map.hpp"
#include "io/tiled/budget.hpp"
#include "io/tiled/node.hpp"
#include "io/tiled/properties.hpp"
#include "io/tiled/tileset.hpp"

namespace hangtime::tiled {

/// A tile of a tileset, as a cell or an object shows it.
struct TileRef {
    const Tileset* tileset = nullptr;
    std::uint32_t id = 0;
    map::Flips flips{};
};

/// An object before it is put anywhere, which is also what a template holds.
struct Sketch {
    std::string name{};
    std::string kind{};
    Properties properties{};
    map::Figure figure = map::Figure::rectangle;
    std::vector<Vec2> points{};  ///< Of a polygon or polyline.
    Vec2 size{};
    double rotation = 0;  ///< Degrees clockwise.
    bool visible = true;
    std::optional<TileRef> tile{};
    double opacity = 1;
};

/// What `node` says, over what `base` does. The caller looks up the node's `gid`.
Sketch read_sketch(const Node& node, const Sketch& base, PropertyReader& properties,
                   Budget& budget);

/// The object with its origin at `origin`, without its id and its tile's class and properties.
/// A rectangle, ellipse, capsule or text gets the four corners of its box, clockwise from the top
/// left. A rectangle with no size becomes a point.
map::Object place(Sketch sketch, Vec2 origin);

/// Refuses the map at `where` if the point is further out than `map::max_pixels`.
void check_reach(Vec2 point, const Node& where);

}  // namespace hangtime::tiled
