#pragma once

#include <vector>

#include <hangtime/world/shapes.hpp>

#include "world/edge_block.hpp"

namespace hangtime {

/// The data of a ShapeWorld: blocks of edges over the bounds of all its shapes.
class ShapeWorld::Grid {
public:
    Grid(std::vector<Shape> all_shapes, std::vector<SensorArea> all_areas, const Box& bounds);

    /// Sorts everything into blocks; returns false if that takes too many entries.
    bool fill();

    void gather(const Box& area, SurfaceList& surfaces) const;
    bool solid_at(Vec2 point, Layers mask) const;
    void sense(const Box& area, Layers mask, SensorList& sensors) const;

    const std::vector<Shape> shapes;
    const std::vector<SensorArea> areas;

private:
    /// How many solids on these layers a point is inside.
    struct Depth {
        Layers layers = 0;
        int count = 0;
    };
    struct Block {
        EdgeBlock edges;
        std::vector<Depth> corner_depths;  ///< At its top left corner.
        std::vector<std::uint32_t> areas;
    };

    Box in_cells(const Box& box) const {
        return {(box.min - origin_) * scale_, (box.max - origin_) * scale_};
    }
    CellRange cells(const Box& box) const {
        return CellRange::touching(in_cells(box), columns_ * EdgeBlock::side,
                                   rows_ * EdgeBlock::side);
    }
    std::size_t block_index(int column, int row) const {
        const int index = row * columns_ + column;
        return static_cast<std::size_t>(index);
    }
    Vec2 top_left(int column, int row) const {
        return origin_ + Vec2{column + 0.0, row + 1.0} * (EdgeBlock::side / scale_);
    }
    /// Whether this block is the one that reports a thing which several blocks hold.
    bool reports(int column, int row, const Box& thing, const CellRange& asked) const;
    void measure_corners();

    Vec2 origin_;
    double scale_ = 1;  ///< Cells per tile.
    int columns_ = 0;
    int rows_ = 0;
    std::vector<Surface> styles_;  ///< One per shape.
    std::vector<Block> blocks_;
};

}  // namespace hangtime
