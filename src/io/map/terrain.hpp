#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <hangtime/stage/level.hpp>

#include "io/map/pieces.hpp"

namespace hangtime::map {

/// Collects a level's solids and sensors, in tiles. What fits the grid goes there, because that is
/// the quickest to play in, and the rest becomes shapes.
class Terrain {
public:
    explicit Terrain(Vec2 size);

    /// The tile for these pieces, which are measured from a cell's bottom left corner; nothing if
    /// they do not fit in one.
    std::optional<Tile> tile_for(std::span<const Piece> pieces);
    /// Adds to what is in a cell. Returns false if the cell is not on the grid.
    bool put(double column, double row, Tile tile);
    void add(Piece piece, Vec2 offset = {});

    /// Counts the cells that a tile fills, before they are `put`.
    void count_covered(double cells) { covered_ += cells; }

    /// Whether it has passed a limit, so that `finish` will refuse it.
    bool overflowed() const { return points_ > max_points || covered_ > max_covered; }
    Result<> finish(Level& level) &&;

private:
    static constexpr std::size_t max_covered = 4 * max_cells;

    void keep(Shape shape, SensorKind sensor, Vec2 offset);
    bool cut_ladder_shafts();
    void spill(Tile tile, Vec2 cell);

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
