#include "sim/world_map.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <hangtime/analysis/route_search.hpp>

namespace demo {
namespace {

using hangtime::Box;
using hangtime::Vec2;

/// The cells of a grid over the level at whose middle `test` holds, joined along each row.
std::vector<Box> runs_where(const hangtime::Level& level, Vec2 corner, const auto& test) {
    constexpr double most_cells = 128;  // along either side
    const double cell = std::ceil(std::max({level.size.x, level.size.y, 1.0}) / most_cells);
    std::vector<Box> runs;
    for (int row = 0; row * cell < level.size.y; ++row) {
        bool joins = false;
        for (int column = 0; column * cell < level.size.x; ++column) {
            const Vec2 min{column * cell, row * cell};
            const Vec2 max{std::min(min.x + cell, level.size.x),
                           std::min(min.y + cell, level.size.y)};
            const bool holds = test((min + max) / 2 - Vec2{0, 0.01});
            if (holds && joins) runs.back().max.x = corner.x + max.x;
            if (holds && !joins) runs.push_back({corner + min, corner + max});
            joins = holds;
        }
    }
    return runs;
}

MapRoom chart_room(const RoomView& room, const Box& bounds) {
    const hangtime::Level& level = room.level;
    MapRoom charted{bounds, room.look.theme, room.look.secret};
    charted.ground = runs_where(level, bounds.min, [&](Vec2 point) {
        return level.tiles.solid_at(point, hangtime::all_layers) ||
               level.shapes.solid_at(point, hangtime::all_layers);
    });
    const auto type_at = [&](Vec2 point) -> const hangtime::TileType& {
        return level.tiles.type(
            level.tiles.at(static_cast<int>(point.x), static_cast<int>(point.y)));
    };
    charted.hazards = runs_where(level, bounds.min, [&](Vec2 point) {
        return type_at(point).sensor == hangtime::SensorKind::hazard;
    });
    charted.ledges = runs_where(level, bounds.min, [&](Vec2 point) {
        const hangtime::TileType& type = type_at(point);
        return type.sensor == hangtime::SensorKind::ladder ||
               std::ranges::any_of(type.shapes, &hangtime::Shape::one_way);
    });
    for (const auto& block : room.things.crumbles)
        charted.ledges.push_back(block.bounds.moved(bounds.min));
    for (const Box& pool : room.things.pools) charted.water.push_back(pool.moved(bounds.min));
    return charted;
}

std::string flag_name(const hangtime::Things& things, hangtime::FlagId flag) {
    const auto found = std::ranges::find(things.flags, flag, hangtime::flag_id);
    return found == things.flags.end() ? "" : *found;
}

void add_marks(const RoomView& room, Vec2 corner, WorldMap& map) {
    using Kind = MapMark::Kind;
    const auto mark = [&](Kind kind, const Box& area, std::string name = {}) {
        map.marks.push_back({kind, corner + area.center(), std::move(name)});
    };
    const hangtime::Things& things = room.things;
    for (const Box& area : room.level.checkpoints) {
        mark(room.is_current(area) ? Kind::last_checkpoint : Kind::checkpoint,
             {area.feet(), area.feet()});
    }
    for (std::size_t index = 0; index < things.doors.size(); ++index) {
        const hangtime::Door& door = things.doors[index];
        if (!room.adventure.door_open(*room.state, index))
            mark(Kind::door, door.bounds, flag_name(things, door.flag));
    }
    for (std::size_t pickup = 0; pickup < room.level.pickups.size(); ++pickup) {
        const auto [kind, index] = room.prize(pickup);
        const Box& area = room.level.pickups[pickup].bounds;
        const bool taken = room.state->stage.taken.has(pickup);
        if (kind == hangtime::PrizeKind::ability) {
            const std::string& move = things.abilities[index].name;
            taken ? map.abilities.push_back(move) : mark(Kind::ability, area, move);
        } else if (kind == hangtime::PrizeKind::key && !taken) {
            mark(Kind::key, area, flag_name(things, things.keys[index].flag));
        } else if (!taken) {
            mark(Kind::gem, area);
        }
    }
    for (const Box& goal : find_goals(room.level)) mark(Kind::goal, goal);
}

}  // namespace

WorldMap chart(const Game& game) {
    const std::span<const hangtime::RoomInfo> infos = game.atlas().rooms();
    const hangtime::RoomInfo& current = infos[game.room_index()];
    const std::string& title = game.look(game.room_index()).title;
    WorldMap map{.title = title.empty() ? current.name : title,
                 .hero = game.origin() + game.hero().body.bounds().center(),
                 .tally = game.tally()};
    std::set<std::size_t> beside;
    for (const std::size_t index : game.visited()) {
        const std::optional<RoomView> room = game.room(index);
        if (!room) continue;
        const std::size_t marks = map.marks.size();
        add_marks(*room, infos[index].position, map);
        if (infos[index].plane != current.plane) {
            map.marks.resize(marks);  // only its abilities count
            continue;
        }
        map.rooms.push_back(chart_room(*room, infos[index].bounds()));
        for (const std::size_t other : game.atlas().neighbours(index)) beside.insert(other);
    }
    for (const std::size_t index : beside) {
        if (!game.adventure().visited(game.state().adventure, index) && !game.look(index).secret)
            map.unexplored.push_back(infos[index].bounds());
    }
    std::ranges::stable_sort(map.marks, {}, &MapMark::kind);
    return map;
}

}  // namespace demo
