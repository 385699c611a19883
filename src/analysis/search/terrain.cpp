#include "analysis/search/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include <hangtime/world/queries.hpp>

namespace hangtime::detail::search {
namespace {

// What things are worth, against a ledge.
constexpr double goal_worth = 3;
constexpr double floor_worth = 0.25;  ///< Away from its ends, or under a hazard.
constexpr double wall_worth = 0.5;    ///< For each tile of its height.
/// Tiles from a wall within which a body is at it.
constexpr double wall_depth = 0.05;

/// A larger space is not taken for an enclosure.
constexpr std::size_t max_enclosed_cells = 1024;

/// The floor of a cell that counts from its level.
std::optional<Hit> floor_in(const Level& level, const Box& cell) {
    const Box lid{{cell.min.x + 0.01, cell.max.y - 0.02}, cell.max - Vec2{0.01, 0.01}};
    const auto cast = [&](const World& world) { return box_cast(world, lid, {0, -0.99}); };
    const std::optional<Hit> tile = cast(level.tiles);
    return tile ? tile : cast(level.shapes);
}

bool fills_its_bounds(const Shape& shape) {
    const Box box = shape.bounds();
    return shape.points.size() == 4 &&
           std::all_of(shape.points.begin(), shape.points.end(), [&](Vec2 point) {
               return (point.x == box.min.x || point.x == box.max.x) &&
                      (point.y == box.min.y || point.y == box.max.y);
           });
}

/// Of its points.
Vec2 centroid_of(const Shape& shape) {
    Vec2 sum{};
    for (const Vec2 point : shape.points) sum += point;
    return sum / static_cast<double>(shape.points.size());
}

}  // namespace

double Aim::gap_from(const Box& body, bool grounded) const {
    constexpr double nearly = 1e-3;  // tiles
    if (!stand) {
        // The middle counts too, or a body that is flat against a wall could get no nearer.
        const Box middle{body.center(), body.center()};
        // An overlap that is only rounding triggers nothing, and must not end the attempts.
        return body.grown(-touch_depth).overlaps(box)
                   ? 0
                   : (gap_between(body, box) + gap_between(middle, box)) / 2 + nearly;
    }
    const double across = std::max({box.min.x - body.max.x, body.min.x - box.max.x, 0.0});
    const double short_by = box.min.y - body.min.y;
    if (grounded && across == 0 && std::abs(short_by) < 0.5) return 0;
    // Height to spare is no obstacle.
    return length({across, short_by > 0 ? short_by : short_by / 4}) + nearly;
}

Terrain::Cell Terrain::Cell::at(Vec2 point) {
    return {static_cast<std::int32_t>(std::floor(point.x)),
            static_cast<std::int32_t>(std::floor(point.y))};
}

std::uint64_t Terrain::Cell::key() const {
    return std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(y);
}

Terrain::Terrain(const Question& question, bool whole_map)
    : question_{question},
      whole_map_{whole_map},
      uses_walls_{((question.site.game.rules().enabled() & Moves{Move::wall_jump, Move::climb}) -
                   question.options.avoided)
                      .any()} {}

const Terrain::Content& Terrain::at(Cell cell) {
    const auto [entry, is_new] = cells_.try_emplace(cell.key());
    if (is_new) entry->second = survey(cell);
    return entry->second;
}

bool Terrain::goals_are_walled_in() {
    const Site& site = question_.site;
    const Tuning& tuning = site.game.rules().tuning();
    const double lowest =
        tuning.body.height * (tuning.crouch.enabled ? tuning.crouch.height_multiplier : 1);
    const Destination& destination = question_.destination;
    const bool can_tell = is_stock(site.game) && !destination.arrived &&
                          !destination.arrived_in_game && !site.goals.empty() &&
                          std::min(lowest, tuning.body.width) >= least_stopped_size;
    if (!can_tell) return false;

    std::set<Cell> enclosed;
    std::vector<Cell> open;
    for (const Box& goal : site.goals) {
        if (goal.size().x * goal.size().y > max_enclosed_cells) return false;
        for_each_cell(goal.grown(-touch_depth), [&](Cell cell) { open.push_back(cell); });
    }
    while (!open.empty() && enclosed.size() < max_enclosed_cells) {
        const Cell cell = open.back();
        open.pop_back();
        if (!site.extent.grown(1).contains(cell.bounds())) return false;
        if (at(cell).solid || !enclosed.insert(cell).second) continue;
        open.insert(open.end(), {{cell.x - 1, cell.y},
                                 {cell.x + 1, cell.y},
                                 {cell.x, cell.y - 1},
                                 {cell.x, cell.y + 1}});
    }

    // One that is put in a wall may come out on either side.
    const auto is_outside = [&](std::size_t room, Vec2 feet) {
        const Cell cell = Cell::at(site.origin_of(room) + feet + Vec2{0, lowest / 2});
        return !at(cell).solid && !enclosed.contains(cell);
    };
    bool shut = open.empty();
    for (const WorldLayout::Passage& portal : site.world.portals())
        shut = shut && is_outside(portal.to_room, portal.exit);
    for (const WorldLayout::Room& room : site.world.rooms()) {
        for (const Box& checkpoint : room.level->checkpoints)
            shut = shut && is_outside(site.world.start(), room.origin() + checkpoint.feet());
    }
    for (const Start& start : question_.starts) {
        const void* state = start.state.get();
        shut = shut && is_outside(site.game->room(state), site.game->hero(state, 0).body.position);
    }
    return shut &&
           is_outside(site.world.start(), site.world.rooms()[site.world.start()].level->spawn);
}

Terrain::Content Terrain::survey(Cell cell) {
    const Site& site = question_.site;
    const Box bounds = cell.bounds();
    if (!question_.scope.area.value_or(site.extent).grown(2).contains(bounds)) return {true};
    const std::size_t room = site.world.room_at(bounds.center());
    if (question_.scope.reads_room) question_.scope.reads_room(room);
    const Level& level = *site.world.rooms()[room].level;
    const Box local = bounds.moved(-site.origin_of(room));
    const auto is_solid = [&](Vec2 point) {
        return level.tiles.solid_at(point, all_layers) || level.shapes.solid_at(point, all_layers);
    };
    const Box inner = local.grown(-0.1);
    if (is_solid(inner.center()) && is_solid(inner.min) && is_solid(inner.max) &&
        is_solid({inner.min.x, inner.max.y}) && is_solid({inner.max.x, inner.min.y}))
        return {true};

    Content content;
    for (const Prize& prize : prizes_in(room)) {
        if (prize.aim.box.touches(bounds.grown(-touch_depth))) content.prizes.push_back(prize);
    }
    // To a hero who can jump off it or climb it, a wall is a foothold.
    for (const double way : {-1.0, 1.0}) {
        if (!uses_walls_ || !is_solid(local.center() + Vec2{way, 0})) continue;
        const double x = way < 0 ? bounds.min.x : bounds.max.x;
        const Box face{{x - wall_depth, bounds.min.y}, {x + wall_depth, bounds.max.y}};
        content.prizes.push_back({{face}, wall_worth});
    }
    if (const std::optional<Hit> floor = floor_in(level, local)) {
        const auto goes_on = [&](double way) {
            const Box beside = local.moved({way, 0});
            return is_solid(beside.center()) || floor_in(level, beside).has_value();
        };
        const SensorList sensors = sensors_in(level.tiles, local);
        const bool deadly = std::any_of(sensors.begin(), sensors.end(), [](const Sensor& sensor) {
            return sensor.kind == SensorKind::hazard;
        });
        const double y = bounds.max.y - 0.02 - 0.99 * floor->fraction;
        content.prizes.push_back({{{{bounds.min.x, y}, {bounds.max.x, y}}, true},
                                  deadly || (goes_on(-1) && goes_on(1)) ? floor_worth : 1});
    }
    return content;
}

const std::vector<Terrain::Prize>& Terrain::prizes_in(std::size_t room) {
    const auto [entry, is_new] = prizes_.try_emplace(room);
    std::vector<Prize>& prizes = entry->second;
    if (!is_new) return prizes;
    const Site& site = question_.site;
    const WorldLayout::Room& layout = site.world.rooms()[room];
    const Level& level = *layout.level;
    const auto add = [&](const Box& box, double worth) {
        prizes.push_back({{box.moved(layout.origin())}, worth});
    };
    for (const Box& goal : site.goals) prizes.push_back({{goal}, goal_worth});
    for (const Box& goal : find_goals(level)) add(goal, goal_worth);
    // A body can be within the bounds of a round or slanted goal, and still miss it.
    for (const SensorArea& area : level.shapes.areas()) {
        if (area.kind != SensorKind::goal || fills_its_bounds(area.shape)) continue;
        const Vec2 middle = centroid_of(area.shape);
        add({middle, middle}, goal_worth);
    }
    // Only a game of its own makes anything of a plain pickup.
    if (whole_map_ || !is_stock(site.game)) {
        for (const Pickup& pickup : level.pickups) add(pickup.bounds, goal_worth);
    }
    for (const Box& ladder : find_sensors(level, SensorKind::ladder)) add(ladder, floor_worth);
    for (const Springboard& spring : level.springs) add(spring.bounds, 1);
    for (const Platform& platform : level.platforms) add(platform.reach(), 1);
    for (const Zone& zone : level.zones) add(zone.shape.bounds(), 1);
    if (layout.things == nullptr) return prizes;
    const Things& things = *layout.things;
    const auto add_each = [&](const auto& list, double worth) {
        for (const auto& thing : list) add(thing.bounds, worth);
    };
    add_each(things.keys, goal_worth);
    add_each(things.abilities, goal_worth);
    add_each(things.switches, goal_worth);
    add_each(things.portals, goal_worth);
    const auto add_top = [&](const Box& box) {
        add({{box.min.x, box.max.y}, box.max + Vec2{0, 0.1}}, 1);
    };
    for (const Crumble& crumble : things.crumbles) add_top(crumble.bounds);
    for (const Door& door : things.doors) add_top(door.bounds);
    for (const Box& crate : things.crates) add_top(crate);
    for (const Mover& mover : things.movers) add(Platform{mover.shape, mover.path}.reach(), 1);
    for (const Rope& rope : things.ropes) add({rope.anchor - Vec2{0, rope.length}, rope.anchor}, 1);
    for (const Box& pool : things.pools) add(pool, 1);
    for (const Shape& flip : things.flips) add(flip.bounds(), 1);
    return prizes;
}

}  // namespace hangtime::detail::search
