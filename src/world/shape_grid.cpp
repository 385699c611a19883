// Polygons run counter-clockwise, so how many of them hold a point changes by one at each side that
// a path crosses. Each block knows the count at its corner, and `solid_at` walks in from there.
#include "world/shape_grid.hpp"

#include <algorithm>
#include <utility>

#include "world/geometry.hpp"

namespace hangtime {
namespace {

/// 1 if going right from `from` to x = `to` enters the edge's polygon, -1 if it leaves, or else 0.
int crossing_rightward(Vec2 a, Vec2 b, Vec2 from, double to) {
    if ((a.y > from.y) == (b.y > from.y)) return 0;
    const double x = a.x + (b.x - a.x) * (from.y - a.y) / (b.y - a.y);
    if (x <= from.x || x > to) return 0;
    return b.y < a.y ? 1 : -1;
}

/// The same, going down from `from` to y = `to`.
int crossing_downward(const Edge& edge, Vec2 from, double to) {
    const auto turned = [](Vec2 point) { return Vec2{-point.y, point.x}; };
    return crossing_rightward(turned(edge.a), turned(edge.b), turned(from), -to);
}

bool shape_overlaps(const Shape& shape, const Box& box) {
    const Hull hull{box.feet(), box.size()};
    const std::vector<Vec2>& points = shape.points;
    for (std::size_t i = shape.closed ? 0 : 1; i < points.size(); ++i) {
        if (penetrates(hull, {points[i == 0 ? points.size() - 1 : i - 1], points[i]})) return true;
    }
    return shape.closed && shape.contains(box.center());
}

}  // namespace

ShapeWorld::Grid::Grid(std::vector<Shape> all_shapes, std::vector<SensorArea> all_areas,
                       const Box& bounds)
    : shapes{std::move(all_shapes)},
      areas{std::move(all_areas)},
      // Odd, so that no corner that a person would draw lies on a block's border.
      origin_{bounds.min - Vec2{0.3183098861837907, 0.3678794411714423}} {
    const Vec2 size = bounds.max - origin_;
    for (;; scale_ /= 2) {
        columns_ = static_cast<int>(size.x * scale_ / EdgeBlock::side) + 1;
        rows_ = static_cast<int>(size.y * scale_ / EdgeBlock::side) + 1;
        if (1.0 * columns_ * rows_ <= 1 << 15) break;
    }
    blocks_.resize(block_index(0, rows_));
}

bool ShapeWorld::Grid::fill() {
    std::size_t entries = 0;
    const auto sort_in = [&](const Box& bounds, auto add) {
        for_each_block(cells(bounds), [&](int column, int row, const CellRange&) {
            const Vec2 corner = Vec2{column + 0.0, row + 0.0} * EdgeBlock::side;
            add(blocks_[block_index(column, row)], in_cells(bounds).moved(-corner));
            ++entries;
        });
        return entries <= max_entries;
    };
    for (const Shape& shape : shapes) {
        const auto style = static_cast<std::uint32_t>(styles_.size());
        styles_.push_back({.id = style + 1,
                           .layers = shape.layers,
                           .one_way = shape.one_way,
                           .material = shape.material});
        for (const Surface& side : shape.surfaces()) {
            const auto add = [&](Block& block, const Box& local) {
                block.edges.add({side.a, side.b, style}, local);
            };
            if (!sort_in(side.bounds(), add)) return false;
        }
    }
    for (std::uint32_t i = 0; i < areas.size(); ++i) {
        if (!sort_in(areas[i].shape.bounds(),
                     [&](Block& block, const Box&) { block.areas.push_back(i); })) {
            return false;
        }
    }
    measure_corners();
    return true;
}

void ShapeWorld::Grid::measure_corners() {
    constexpr int last = EdgeBlock::side - 1;
    for (int row = 0; row < rows_; ++row) {
        std::vector<Depth> depths;
        for (int column = 0; column < columns_; ++column) {
            Block& block = blocks_[block_index(column, row)];
            block.corner_depths = depths;
            block.edges.for_each({-1, last, last + 1, last + 1}, [&](const Edge& edge) {
                const Shape& shape = shapes[edge.style];
                if (!shape.solid()) return;
                auto depth = std::find_if(depths.begin(), depths.end(), [&](const Depth& known) {
                    return known.layers == shape.layers;
                });
                if (depth == depths.end()) depth = depths.insert(depth, {shape.layers});
                depth->count += crossing_rightward(edge.a, edge.b, top_left(column, row),
                                                   top_left(column + 1, row).x);
                if (depth->count == 0) depths.erase(depth);
            });
        }
    }
}

bool ShapeWorld::Grid::reports(int column, int row, const Box& thing,
                               const CellRange& asked) const {
    if (asked.left >= 0 && asked.bottom >= 0) return true;
    const CellRange own = cells(thing);
    return (asked.left >= 0 || column == 0 || own.left >= column * EdgeBlock::side) &&
           (asked.bottom >= 0 || row == 0 || own.bottom >= row * EdgeBlock::side);
}

void ShapeWorld::Grid::gather(const Box& area, SurfaceList& surfaces) const {
    for_each_block(cells(area.grown(1e-6)), [&](int column, int row, const CellRange& local) {
        blocks_[block_index(column, row)].edges.for_each(local, [&](const Edge& edge) {
            if (touches(edge, area) && reports(column, row, Box::around(edge.a, edge.b), local)) {
                surfaces.add_still(edge.a, edge.b, styles_[edge.style]);
            }
        });
    });
}

bool ShapeWorld::Grid::solid_at(Vec2 point, Layers mask) const {
    int count = 0;
    for_each_block(cells({point, point}), [&](int column, int row, const CellRange& local) {
        constexpr int last = EdgeBlock::side - 1;
        const Block& block = blocks_[block_index(column, row)];
        const Vec2 corner = top_left(column, row);
        const auto counts = [&](const Edge& edge) {
            return (shapes[edge.style].layers & mask) != 0 && shapes[edge.style].solid();
        };
        for (const Depth& depth : block.corner_depths)
            count += (depth.layers & mask) != 0 ? depth.count : 0;
        block.edges.for_each({-1, last, local.right, last + 1}, [&](const Edge& edge) {
            if (counts(edge)) count += crossing_rightward(edge.a, edge.b, corner, point.x);
        });
        block.edges.for_each({local.left, local.bottom, local.right, last + 1},
                             [&](const Edge& edge) {
                                 if (counts(edge))
                                     count += crossing_downward(edge, {point.x, corner.y}, point.y);
                             });
    });
    return count != 0;
}

void ShapeWorld::Grid::sense(const Box& area, Layers mask, SensorList& sensors) const {
    for_each_block(cells(area), [&](int column, int row, const CellRange& local) {
        for (const std::uint32_t index : blocks_[block_index(column, row)].areas) {
            const Shape& shape = areas[index].shape;
            const Box bounds = shape.bounds();
            if ((shape.layers & mask) == 0 || !bounds.overlaps(area)) continue;
            if (!reports(column, row, bounds, local) || !shape_overlaps(shape, area)) continue;
            sensors.push({index + 1, areas[index].kind, bounds});
        }
    });
}

}  // namespace hangtime
