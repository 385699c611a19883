#include "things/clearing.hpp"

#include <algorithm>
#include <optional>

#include <hangtime/world/box_index.hpp>
#include <hangtime/world/queries.hpp>

#include "world/collision.hpp"

namespace hangtime::detail {
namespace {

// In tiles.
constexpr double clearing_reach = 24;  ///< To either side of a spot.
constexpr double floor_search = 1;     ///< Above and below a spot.
constexpr double longest_drop = 32;    ///< From a spot in the air.
constexpr double clearing_margin = 4 * NearbySurfaces::margin;

/// Wherever something comes and goes, or turns a body over.
std::vector<Box> eventful_places(const Things& things, const Level& level) {
    std::vector<Box> places;
    for (const Door& door : things.doors) places.push_back(door.bounds);
    for (const Crumble& block : things.crumbles) places.push_back(block.bounds);
    for (const Shape& flip : things.flips) {
        if (!flip.points.empty()) places.push_back(flip.bounds());
    }
    for (const Platform& platform : level.platforms) places.push_back(platform.reach());
    for (const Mover& mover : things.movers)
        places.push_back(Platform{mover.shape, mover.path}.reach());
    return places;
}

std::vector<Surface> surfaces_in(const World& world, const Box& area) {
    std::vector<Surface> surfaces;
    NearbySurfaces{world, all_layers, 0}.for_each(
        area, [&](const Surface& surface) { surfaces.push_back(surface); });
    std::sort(surfaces.begin(), surfaces.end(), [](const Surface& a, const Surface& b) {
        return a.bounds().min.x < b.bounds().min.x;
    });
    return surfaces;
}

/// The highest level surface near the feet, or null.
const Surface* level_floor_at(Vec2 feet, std::span<const Surface> surfaces) {
    const Surface* floor = nullptr;
    for (const Surface& one : surfaces) {
        const Box near{feet - Vec2{0, floor_search}, feet + Vec2{0, floor_search / 2}};
        if (one.a.y == one.b.y && one.bounds().touches(near) && (!floor || one.a.y > floor->a.y))
            floor = &one;
    }
    return floor;
}

bool is_more_of(const Surface& floor, const Surface& one) {
    return one.a.y == floor.a.y && one.b.y == floor.a.y && one.id == floor.id &&
           one.one_way == floor.one_way && one.material == Material{} && one.layers != 0 &&
           one.slack == 0 && !one.loose;
}

/// The unbroken stretch of the floor that is under `x`. The surfaces are in order from the left.
Box stretch_of(const Surface& floor, double x, std::span<const Surface> surfaces) {
    Box stretch{{x, floor.a.y}, {x, floor.a.y}};
    bool begun = false;
    for (const Surface& one : surfaces) {
        if (!is_more_of(floor, one)) continue;
        if (begun && stretch.touches(one.bounds()))
            stretch = stretch.joined(one.bounds());
        else if (one.bounds().min.x <= x)
            stretch = one.bounds();
        begun = one.bounds().min.x <= x || begun;
    }
    return stretch;
}

Clearing clearing_at(Vec2 feet, double height, const World& world, std::span<const Box> places,
                     const BoxIndex& index) {
    const Box area{feet - Vec2{clearing_reach, 2 * floor_search},
                   feet + Vec2{clearing_reach, height + floor_search}};
    const std::vector<Surface> surfaces = surfaces_in(world, area);
    const Surface* floor = level_floor_at(feet, surfaces);
    if (floor == nullptr || !is_more_of(*floor, *floor)) return {};

    const Box stretch = stretch_of(*floor, feet.x, surfaces);
    Box air{{std::max(stretch.min.x, area.min.x) + clearing_margin, floor->a.y},
            {std::min(stretch.max.x, area.max.x) - clearing_margin, floor->a.y + height}};
    const auto keep_clear_of = [&](const Box& obstacle) {
        const Box box = obstacle.grown(clearing_margin);
        if (!box.touches(air)) return;
        if (box.center().x < feet.x)
            air.min.x = std::max(air.min.x, box.max.x);
        else
            air.max.x = std::min(air.max.x, box.min.x);
    };
    for (const Surface& one : surfaces) {
        if (!is_more_of(*floor, one)) keep_clear_of(one.bounds());
    }
    index.each(area, [&](std::uint32_t place) { keep_clear_of(places[place]); });
    // A world may tell of only the nearest of its hazards.
    for (Box asked; asked != air && air.size().x > 0;) {
        asked = air;
        for (const Sensor& sensor : sensors_in(world, asked, all_layers)) {
            if (sensor.kind == SensorKind::hazard) keep_clear_of(sensor.bounds);
        }
    }
    if (air.size().x <= 0 || world.solid_at(air.center(), all_layers)) return {};
    return {air, {.normal = {0, 1}, .id = floor->id, .one_way = floor->one_way}};
}

/// Where an actor that is placed there comes to stand.
Vec2 landing_under(Vec2 feet, const World& world) {
    const std::optional<Hit> ground =
        ray_cast(world, feet + Vec2{0, floor_search / 2}, {0, -longest_drop});
    return ground ? ground->contact.point : feet;
}

}  // namespace

std::vector<Clearing> find_clearings(const Things& things, const Level& level,
                                     std::span<const double> heights) {
    const std::vector<Box> places = eventful_places(things, level);
    const BoxIndex index{places};
    // Nothing that is left in a clearing depends on the time.
    const LevelView world{level, 0, 60};
    std::vector<Clearing> clearings;
    clearings.reserve(things.actors.size());
    for (const ActorSpawn& spot : things.actors) {
        const double height = heights[static_cast<std::size_t>(spot.kind)];
        clearings.push_back(
            clearing_at(landing_under(spot.feet, world), height, world, places, index));
    }
    return clearings;
}

}  // namespace hangtime::detail
