#include "analysis/search/question.hpp"

#include <algorithm>
#include <utility>

namespace hangtime::detail::search {
namespace {

/// With `all`.
Box bounds_of_things(const Things& things, Box all) {
    const auto take_each = [&](const auto& list) {
        for (const auto& thing : list) all = all.joined(thing.bounds);
    };
    take_each(things.switches);
    take_each(things.doors);
    take_each(things.crumbles);
    take_each(things.portals);
    for (const Portal& portal : things.portals) {
        if (portal.room.empty()) all = all.joined(Box::standing_at(portal.to, {1, 1}));
    }
    for (const Mover& mover : things.movers)
        all = all.joined(Platform{mover.shape, mover.path}.reach());
    for (const Rope& rope : things.ropes)
        all = all.joined(Box{rope.anchor, rope.anchor}.grown(rope.length));
    for (const Box& crate : things.crates) all = all.joined(crate);
    for (const Box& pool : things.pools) all = all.joined(pool);
    for (const Shape& flip : things.flips) all = all.joined(flip.bounds());
    return all;
}

/// A box around everything in a room, which may stick out past its edges. It counts from the room.
Box content_bounds(const AnyGame& game, const WorldLayout::Room& room) {
    const Level& level = *room.level;
    const Vec2 grid{1.0 * level.tiles.width(), 1.0 * level.tiles.height()};
    Box all = Box{{}, level.size}.joined({{}, grid}).joined({level.spawn, level.spawn});
    for (const Shape& shape : level.shapes.shapes()) all = all.joined(shape.bounds());
    for (const SensorArea& area : level.shapes.areas()) all = all.joined(area.shape.bounds());
    for (const Platform& platform : level.platforms) all = all.joined(platform.reach());
    for (const Springboard& spring : level.springs) all = all.joined(spring.bounds);
    for (const Zone& zone : level.zones) all = all.joined(zone.shape.bounds());
    for (const Pickup& pickup : level.pickups) all = all.joined(pickup.bounds);
    if (room.things != nullptr) all = bounds_of_things(*room.things, all);
    // Without a stage, a room stands for the game's bounds.
    if (game.facts().stage == nullptr) {
        for (const Box& area : level.camera_rooms) all = all.joined(area);
    }
    return all;
}

double playable_margin(const Rules& rules, const WorldLayout& world) {
    const Tuning& tuning = rules.tuning();
    return std::max(16 + 2 * tuning.jump.height,
                    2 * highest_spring(world) * tuning.springboard.height_multiplier);
}

}  // namespace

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

double gap_between(const Box& one, const Box& other) {
    return length({std::max({other.min.x - one.max.x, one.min.x - other.max.x, 0.0}),
                   std::max({other.min.y - one.max.y, one.min.y - other.max.y, 0.0})});
}

double highest_spring(const WorldLayout& world) {
    double highest = 0;
    for (const WorldLayout::Room& room : world.rooms()) {
        for (const Springboard& spring : room.level->springs)
            highest = std::max(highest, spring.height);
    }
    return highest;
}

Site::Site(AnyGame played, WorldLayout rooms, const Destination* destination)
    : game{std::move(played)},
      world{std::move(rooms)},
      margin{playable_margin(game.rules(), world)} {
    std::vector<Box> extents;
    for (const WorldLayout::Room& room : world.rooms()) {
        const Box placed = extents.emplace_back(content_bounds(game, room)).moved(room.origin());
        extent = extents.size() == 1 ? placed : extent.joined(placed);
    }
    if (destination == nullptr) return;
    const bool elsewhere = destination->arrived || destination->arrived_in_game;
    if (const std::optional<Vec2> place = elsewhere ? destination->place : game.facts().goal) {
        goals = {{*place, *place}};
        heuristic = {world, *place};
        return;
    }
    for (const WorldLayout::Room& room : world.rooms()) {
        for (const Box& goal : find_goals(*room.level)) goals.push_back(goal.moved(room.origin()));
    }
    heuristic = {world, extents};
}

bool Question::has_arrived(const Playhead& at) const {
    if (at.won() && !scope.destination_only) return true;
    if (at.dead()) return death_arrives;
    if (destination.arrived_in_game && destination.arrived_in_game(at.state())) return true;
    if (!destination.arrived) return false;
    const StageState* stage = site.game->stage_state(at.state().get());
    return stage != nullptr && destination.arrived(*stage);
}

}  // namespace hangtime::detail::search
