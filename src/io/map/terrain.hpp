#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <hangtime/base/geometry.hpp>
#include <hangtime/stage/level.hpp>

#include "io/map/evidence.hpp"
#include "io/map/map.hpp"

namespace hangtime::map {

/// An outline with a meaning. Its points are in the editor's pixels until they are scaled.
struct Piece {
    Shape shape{};
    Meaning meaning = Meaning::solid;
};

/// The outline of an object as it was drawn. An ellipse gets 24 sides.
Shape outline_of(const Object& object);

/// A tile's collision: its own shapes laid on `picture`, or else a slope or a box on `cell`.
std::vector<Piece> pieces_of(const TileInfo& tile, const Classification& is, const Frame& picture,
                             const Frame& cell);

/// The same outline in tiles.
Shape scaled(Shape shape, const Scale& scale, const Material& material = {});

/// Whether the outline is a rectangle with upright sides.
bool is_box(const Shape& shape);

struct Joins {
    bool across = true;
    bool down = true;
};

/// How the cells of a thing join into one: a pool's both ways, a rope's down, a crate's not at all.
constexpr Joins joins_of(Meaning meaning) {
    const bool block = meaning == Meaning::door || meaning == Meaning::portal ||
                       meaning == Meaning::water || meaning == Meaning::gravity_flip ||
                       meaning == Meaning::zone;
    return {block, block || meaning == Meaning::rope};
}

/// Covers the cells, given as (row, column), with few rectangles, which are measured in cells.
std::vector<Box> merge_cells(std::vector<std::pair<std::int32_t, std::int32_t>> cells, Joins joins);

/// Collects a level's solids and sensors, in tiles. What fits the tile grid goes there, because its
/// queries are the fastest, and the rest becomes shapes.
class Terrain {
public:
    explicit Terrain(Vec2 size);

    /// The tile for these pieces, which are measured from a cell's bottom left corner; nothing if
    /// they do not fit in one.
    std::optional<Tile> tile_for(std::span<const Piece> pieces);
    /// Adds to what is in a cell. Returns false if the cell is not on the grid.
    bool put(double column, double row, Tile tile);
    void add(Piece piece, Vec2 offset = {});
    /// The surface id of the shape that was added last; 0 if there is none.
    std::uint32_t last_id() const { return static_cast<std::uint32_t>(shapes_.size()); }

    std::uint32_t area_count() const { return static_cast<std::uint32_t>(areas_.size()); }

    /// Counts the cells that a tile fills, before they are `put`.
    void count_covered(double cells) { covered_ += cells; }

    /// Whether it has passed a limit, so that `finish` will refuse it.
    bool overflowed() const { return points_ > max_points || covered_ > max_covered; }
    Result<> finish(Level& level) &&;

private:
    static constexpr std::size_t max_covered = 4 * max_cells;

    void add_shape(Shape shape, SensorKind sensor, Vec2 offset);
    bool cut_ladder_shafts();
    void add_as_shapes(Tile tile, Vec2 cell);

    int width_ = 0;
    int height_ = 0;
    TileMap tiles_;
    std::vector<Tile> cells_;
    std::vector<Shape> shapes_;
    std::vector<SensorArea> areas_;
    std::size_t points_ = 0;
    double covered_ = 0;
};

}  // namespace hangtime::map
