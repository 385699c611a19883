#include "io/map/free_spot.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <hangtime/base/math.hpp>
#include <hangtime/stage/level.hpp>
#include <hangtime/world/queries.hpp>

namespace hangtime::map {
namespace {

constexpr Vec2 standing_size{0.75, 1};
/// These bound the work in a huge level that has nowhere to stand.
constexpr double max_columns = 4096;
constexpr int max_floors_tried = 20000;

/// The heights of what a ray down the whole level meets, the lowest first.
std::vector<double> floors_at(const World& world, double x, double top, int& budget) {
    std::vector<double> floors;
    for (double y = top; y > -1 && budget > 0; --budget) {
        const std::optional<Hit> hit = ray_cast(world, {x, y}, {0, -1 - y});
        if (!hit) break;
        y = math::lerp(y, -1, hit->fraction);
        if (hit->contact.normal.y > 0.7) floors.push_back(y);
        y -= 0.25;
    }
    return {floors.rbegin(), floors.rend()};
}

/// Where a body lands from just above this point of a floor, if it is safe there.
std::optional<Vec2> stand_on(const World& world, Vec2 floor) {
    Vec2 feet = floor;
    if (overlaps(world, Box::standing_at(feet, standing_size))) {
        const auto hit =
            box_cast(world, Box::standing_at(floor + Vec2{0, 0.5}, standing_size), {0, -0.5});
        if (!hit) return std::nullopt;
        feet.y += 0.5 * (1 - hit->fraction);
    }
    // Ray casts are a rounding error off, and whole numbers read better.
    if (std::abs(feet.y - std::round(feet.y)) < 1e-10) feet.y = std::round(feet.y);
    const Box body = Box::standing_at(feet, standing_size);
    if (overlaps(world, body)) return std::nullopt;
    for (const Sensor& sensor : sensors_in(world, body)) {
        if (sensor.kind == SensorKind::hazard || sensor.kind == SensorKind::goal)
            return std::nullopt;
    }
    return feet;
}

}  // namespace

std::optional<Vec2> find_free_spot(const Level& level) {
    const LevelView world{level, 0, 60};
    const double stride = std::max(std::ceil(level.size.x / max_columns), 1.0);
    std::optional<Vec2> cramped;
    int budget = max_floors_tried;
    for (int column = 0; column * stride < level.size.x && budget > 0; ++column) {
        const double x = column * stride + 0.5;
        for (const double y : floors_at(world, x, level.size.y + 1, budget)) {
            const std::optional<Vec2> feet = stand_on(world, {x, y});
            if (!feet) continue;
            const bool inside = feet->y + standing_size.y <= level.size.y;
            if (inside && !overlaps(world, {*feet + Vec2{-0.375, 0.6}, *feet + Vec2{2, 2}}))
                return feet;
            // The roof of the level is the last resort.
            if (!cramped || (inside && cramped->y + standing_size.y > level.size.y)) cramped = feet;
        }
    }
    return cramped;
}

}  // namespace hangtime::map
