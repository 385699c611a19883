#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "world/shape_grid.hpp"

namespace hangtime {

Result<ShapeWorld> ShapeWorld::from(std::vector<Shape> shapes, std::vector<SensorArea> areas) {
    std::optional<Box> bounds;
    const auto include = [&](const Shape& shape) {
        bounds = bounds.value_or(shape.bounds()).joined(shape.bounds());
        return std::all_of(shape.points.begin(), shape.points.end(),
                           [](Vec2 point) { return Box{}.grown(max_coordinate).contains(point); });
    };
    if (!std::all_of(shapes.begin(), shapes.end(), include) ||
        !std::all_of(areas.begin(), areas.end(),
                     [&](const SensorArea& area) { return include(area.shape); })) {
        return Problem{"a shape has a point that is not within a million tiles of the origin"};
    }
    ShapeWorld world;
    if (!bounds) return world;
    const auto grid = std::make_shared<Grid>(std::move(shapes), std::move(areas), *bounds);
    if (!grid->fill()) {
        return Problem{"the shapes have too many long sides: the limit is " +
                       std::to_string(max_entries) +
                       " entries, at one for each 16 by 16 tiles that a side's bounds reach"};
    }
    world.grid_ = grid;
    return world;
}

std::span<const Shape> ShapeWorld::shapes() const {
    return grid_ ? grid_->shapes : std::span<const Shape>{};
}

std::span<const SensorArea> ShapeWorld::areas() const {
    return grid_ ? grid_->areas : std::span<const SensorArea>{};
}

void ShapeWorld::gather(const Box& area, SurfaceList& surfaces) const {
    if (grid_) grid_->gather(area, surfaces);
}

bool ShapeWorld::solid_at(Vec2 point, Layers mask) const {
    return grid_ && grid_->solid_at(point, mask);
}

void ShapeWorld::sense(const Box& area, Layers mask, SensorList& sensors) const {
    if (grid_) grid_->sense(area, mask, sensors);
}

}  // namespace hangtime
