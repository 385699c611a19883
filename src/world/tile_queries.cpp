// How a tile map answers as a World.
#include <algorithm>
#include <cmath>

#include "base/inlining.hpp"
#include "world/tile_kind.hpp"

namespace hangtime {

namespace {

HANGTIME_APART bool inside_shapes(const std::vector<Shape>& shapes, Vec2 point, Layers mask) {
    return std::any_of(shapes.begin(), shapes.end(), [&](const Shape& shape) {
        return shape.solid() && (shape.layers & mask) != 0 && shape.contains(point);
    });
}

inline void offer(const Edge& edge, const std::vector<Surface>& styles, const Box& area,
                  SurfaceList& surfaces) {
    if (touches(edge, area)) surfaces.add_still(edge.a, edge.b, styles[edge.style]);
}

}  // namespace

HANGTIME_HOT void TileMap::gather(const Box& area, SurfaceList& surfaces) const {
    // An edge on a border belongs to the cell on either side of it.
    const Vec2 low = area.min - Vec2{1e-6, 1e-6};
    if (!(low.x >= 0 && low.y >= 0 && area.max.x < width_ && area.max.y < height_))
        return gather_chunks(area, surfaces);
    const CellRange cells{static_cast<int>(low.x), static_cast<int>(low.y),
                          static_cast<int>(area.max.x), static_cast<int>(area.max.y)};
    // In one chunk, as most areas are, only the low four bits of the cells differ.
    static_assert(Chunk::side == 16);
    if (((cells.left ^ cells.right) | (cells.bottom ^ cells.top)) > 15)
        return gather_chunks(area, surfaces);
    chunk_at(cells.left >> 4, cells.bottom >> 4)
        .for_each_within({cells.left & 15, cells.bottom & 15, cells.right & 15, cells.top & 15},
                         [&](const Edge& edge) { offer(edge, styles_, area, surfaces); });
}

HANGTIME_APART void TileMap::gather_chunks(const Box& area, SurfaceList& surfaces) const {
    const CellRange cells = CellRange::touching(area.grown(1e-6), chunk_columns_ * Chunk::side,
                                                chunk_rows_ * Chunk::side);
    for_each_block(cells, [&](int column, int row, const CellRange& local) {
        chunk_at(column, row).for_each(local, [&](const Edge& edge) {
            offer(edge, styles_, area, surfaces);
        });
    });
}

bool TileMap::solid_at(Vec2 point, Layers mask) const {
    if (!(point.x >= 0 && point.x < width_ && point.y >= 0 && point.y < height_)) return false;
    const auto x = static_cast<int>(point.x);
    const auto y = static_cast<int>(point.y);
    const Tile tile = cells_[cell_index(x, y)];
    return tile != Tile::empty && inside_shapes(kinds_[static_cast<std::size_t>(tile)].type.shapes,
                                                {point.x - x, point.y - y}, mask);
}

bool TileMap::surely_empty(const Box& area) const {
    const Vec2 low = area.min - Vec2{1e-6, 1e-6};
    if (!(low.x >= 0 && low.y >= 0 && area.max.x < width_ && area.max.y < height_)) return false;
    const auto left = static_cast<std::ptrdiff_t>(low.x);
    const auto bottom = static_cast<std::ptrdiff_t>(low.y);
    const std::ptrdiff_t across = static_cast<std::ptrdiff_t>(area.max.x) - left;
    const std::ptrdiff_t up = static_cast<std::ptrdiff_t>(area.max.y) - bottom;
    if (static_cast<std::size_t>(across) > 2 || static_cast<std::size_t>(up) > 2) return false;
    // First, middle and last cover up to three cells each way, with no loop to mispredict.
    const Tile* corner = cells_.data() + bottom * width_ + left;
    const auto row = [&](std::ptrdiff_t y) {
        const Tile* first = corner + y * width_;
        return static_cast<unsigned>(first[0]) | static_cast<unsigned>(first[across >> 1]) |
               static_cast<unsigned>(first[across]);
    };
    return (row(0) | row(up >> 1) | row(up)) == 0;
}

void TileMap::sense(const Box& area, Layers /*mask*/, SensorList& sensors) const {
    if (TileMap::surely_empty(area)) return;
    const std::size_t first = sensors.size();
    const auto distance = [&](const Box& box) {
        const Vec2 gap = box.center() - area.center();
        return dot(gap, gap);
    };
    const CellRange cells = CellRange::touching(area, width_, height_);
    for (int y = std::max(cells.bottom, 0); y <= cells.top; ++y) {
        for (int x = std::max(cells.left, 0); x <= cells.right; ++x) {
            const TileType& tile = kind_at(x, y).type;
            if (tile.sensor == SensorKind::none) continue;
            const Sensor sensor{
                first_sensor_id + static_cast<std::uint32_t>(tile.sensor), tile.sensor,
                tile.sensor_area.moved({static_cast<double>(x), static_cast<double>(y)})};
            if (!sensor.bounds.overlaps(area)) continue;
            Sensor* known =
                std::find_if(sensors.begin() + first, sensors.end(),
                             [&](const Sensor& other) { return other.id == sensor.id; });
            if (known == sensors.end())
                sensors.push(sensor);
            else if (distance(sensor.bounds) < distance(known->bounds))
                *known = sensor;
        }
    }
}

}  // namespace hangtime
