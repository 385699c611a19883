// What is where in a level.
#include "analysis/search/survey.hpp"

#include <utility>

#include <hangtime/analysis/route_search.hpp>

namespace hangtime {
namespace detail::search {

std::vector<Box> find_sensors(const Level& level, SensorKind kind) {
    std::vector<Box> found;
    for (int y = 0; y < level.tiles.height(); ++y) {
        for (int x = 0; x < level.tiles.width(); ++x) {
            const Tile tile = level.tiles.at(x, y);
            if (tile == Tile::empty || level.tiles.type(tile).sensor != kind) continue;
            const Box box = level.tiles.type(tile).sensor_area.moved({1.0 * x, 1.0 * y});
            if (level.tiles.at(x - 1, y) == tile)
                found.back() = found.back().joined(box);
            else
                found.push_back(box);
        }
    }
    for (const SensorArea& area : level.shapes.areas()) {
        if (area.kind == kind) found.push_back(area.shape.bounds());
    }
    return found;
}

Box track_of(const Platform& platform) {
    Box box = platform.shape().bounds();
    if (platform.path().spin != 0)
        box = Box{box.center(), box.center()}.grown(length(box.size()) / 2);
    return box.swept(platform.path().offset);
}

Box content_bounds(const Level& level) {
    const Vec2 grid{1.0 * level.tiles.width(), 1.0 * level.tiles.height()};
    Box all = Box{{}, level.size}.joined({{}, grid}).joined({level.spawn, level.spawn});
    for (const Shape& shape : level.shapes.shapes()) all = all.joined(shape.bounds());
    for (const SensorArea& area : level.shapes.areas()) all = all.joined(area.shape.bounds());
    for (const Platform& platform : level.platforms) all = all.joined(track_of(platform));
    for (const Springboard& spring : level.springs) all = all.joined(spring.bounds);
    for (const Zone& zone : level.zones) all = all.joined(zone.shape.bounds());
    for (const Pickup& pickup : level.pickups) all = all.joined(pickup.bounds);
    return all;
}

}  // namespace detail::search

std::vector<Box> find_goals(const Level& level) {
    return detail::search::find_sensors(level, SensorKind::goal);
}

Result<Level> with_goal(Level level, Vec2 feet) {
    for (int y = 0; y < level.tiles.height(); ++y) {
        for (int x = 0; x < level.tiles.width(); ++x) {
            if (level.tiles.type(level.tiles.at(x, y)).sensor != SensorKind::goal) continue;
            const std::vector<Shape> shapes = level.tiles.type(level.tiles.at(x, y)).shapes;
            const Result<Tile> plain = shapes.empty() ? Tile::empty : level.tiles.define({shapes});
            if (!plain) return plain.error();
            level.tiles.set(x, y, *plain);
        }
    }
    std::vector<SensorArea> areas;
    for (const SensorArea& area : level.shapes.areas()) {
        if (area.kind != SensorKind::goal) areas.push_back(area);
    }
    areas.push_back({Shape::box(Box::standing_at(feet, {1, 1})), SensorKind::goal});
    const std::span<const Shape> shapes = level.shapes.shapes();
    Result<ShapeWorld> world = ShapeWorld::from({shapes.begin(), shapes.end()}, std::move(areas));
    if (!world) return Problem{"the goal must be within a million tiles of the level"};
    level.shapes = std::move(world).value();
    return level;
}

}  // namespace hangtime
