// How a tile map answers as a World.
#include <algorithm>
#include <cmath>

#include "world/tile_kind.hpp"

namespace hangtime {

void TileMap::gather(const Box& area, SurfaceList& surfaces) const {
    // An edge on a border belongs to the cell on either side of it.
    const CellRange cells = CellRange::touching(area.grown(1e-6), chunk_columns_ * Chunk::side,
                                                chunk_rows_ * Chunk::side);
    for_each_block(cells, [&](int column, int row, const CellRange& local) {
        const int index = row * chunk_columns_ + column;
        chunks_[static_cast<std::size_t>(index)].for_each(local, [&](const Edge& edge) {
            if (area.touches(Box::around(edge.a, edge.b)))
                add_edge(surfaces, edge, styles_[edge.style]);
        });
    });
}

bool TileMap::solid_at(Vec2 point, Layers mask) const {
    if (!(point.x >= 0 && point.x < width_ && point.y >= 0 && point.y < height_)) return false;
    const auto x = static_cast<int>(point.x);
    const auto y = static_cast<int>(point.y);
    const Tile tile = cells_[cell_index(x, y)];
    if (tile == Tile::empty) return false;
    const Vec2 local{point.x - x, point.y - y};
    const std::vector<Shape>& shapes = type(tile).shapes;
    return std::any_of(shapes.begin(), shapes.end(), [&](const Shape& shape) {
        return shape.solid() && (shape.layers & mask) != 0 && shape.contains(local);
    });
}

void TileMap::sense(const Box& area, Layers /*mask*/, SensorList& sensors) const {
    const std::size_t first = sensors.size();
    const auto distance = [&](const Box& box) {
        const Vec2 gap = box.center() - area.center();
        return dot(gap, gap);
    };
    const CellRange cells = CellRange::touching(area, width_, height_);
    for (int y = cells.bottom; y <= cells.top; ++y) {
        for (int x = cells.left; x <= cells.right; ++x) {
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
