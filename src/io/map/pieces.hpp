#pragma once

#include <vector>

#include "io/map/frame.hpp"
#include "io/map/marking.hpp"

namespace hangtime::map {

/// An outline with a meaning. Its points are in the editor's pixels until they are scaled.
struct Piece {
    Shape shape{};
    Meaning meaning = Meaning::solid;
};

/// The outline of an object as it was drawn. An ellipse gets 24 sides.
Shape outline_of(const Object& object);

/// What a tile amounts to: its own shapes laid on `picture`, or else a slope or a box on `cell`.
std::vector<Piece> pieces_of(const TileInfo& tile, Meaning meaning, const Frame& picture,
                             const Frame& cell);

/// The same outline in tiles.
Shape scaled(Shape shape, const Scale& scale, const Material& material = {});

/// Whether the outline is a rectangle with upright sides.
bool is_box(const Shape& shape);

}  // namespace hangtime::map
