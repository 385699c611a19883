// Makes what an `Adventure` plays from a level and its things.
#include "things/room.hpp"

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include <hangtime/base/hash.hpp>

#include "things/touch.hpp"

namespace hangtime::detail {
namespace {

/// The longest time that a thing may have. In ticks it fits the state at any rate.
constexpr double longest_thing_seconds = 100'000;

bool is_playable(Vec2 point) {
    return Box{}.grown(ShapeWorld::max_coordinate).contains(point);
}
bool is_playable(const Box& box) {
    return is_playable(box.min) && is_playable(box.max) && box.contains(box.min);
}
bool is_playable(const std::vector<Vec2>& points) {
    return std::all_of(points.begin(), points.end(), [](Vec2 one) { return is_playable(one); });
}
bool is_duration(double seconds) {
    return seconds >= 0 && seconds <= longest_thing_seconds;
}
bool is_playable(const Switch& one) {
    return is_playable(one.bounds) && is_duration(one.seconds);
}
bool is_playable(const Crumble& block) {
    return is_playable(block.bounds) && is_duration(block.delay) && is_duration(block.returns);
}
bool is_playable(const Mover& mover) {
    const PlatformPath& path = mover.path;
    return is_playable(mover.shape.points) && is_playable(path.points) &&
           is_playable(path.offset) && is_playable(Vec2{path.speed, path.spin}) &&
           is_duration(path.wait);
}
bool is_playable(const Portal& portal) {
    return is_playable(portal.bounds) && is_playable(portal.to);
}
bool is_playable(const Rope& rope) {
    return is_playable(rope.anchor) && is_playable(Vec2{0, rope.length}) && rope.length >= 0;
}
template <class Thing>
bool is_playable(const Thing& thing) {
    return is_playable(thing.bounds);
}

Result<> check_numbers(const Things& things) {
    Result<> result;
    const auto check = [&](const std::string& kind, const auto& list) {
        for (std::size_t i = 0; result && i < list.size(); ++i) {
            if (is_playable(list[i])) continue;
            result = Problem{kind + ' ' + std::to_string(i + 1) +
                             " of the level has a number out of range: places and speeds are "
                             "within a million tiles, sizes are not negative, and times are from "
                             "0 to 100,000 seconds"};
        }
    };
    check("key", things.keys);
    check("switch", things.switches);
    check("door", things.doors);
    check("ability", things.abilities);
    check("crumbling block", things.crumbles);
    check("mover", things.movers);
    check("portal", things.portals);
    check("rope", things.ropes);
    check("pool", things.pools);
    check("crate", things.crates);
    return result;
}

/// The indices in one of the level's lists that the things replace, highest first.
std::vector<std::uint32_t> replaced_in(const Things& things, LevelPart::List list,
                                       std::size_t size) {
    std::vector<std::uint32_t> indices;
    for (const LevelPart& part : things.replaced) {
        if (part.list == list && part.index < size) indices.push_back(part.index);
    }
    std::sort(indices.rbegin(), indices.rend());
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
    return indices;
}

template <class Part>
void erase_parts(std::vector<Part>& parts, const std::vector<std::uint32_t>& highest_first) {
    for (const std::uint32_t index : highest_first)
        parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(index));
}

/// Puts a part in the lowest vacant place, or else at the end, and returns its index.
template <class Part>
std::uint32_t place_part(std::vector<Part>& parts, std::vector<std::uint32_t>& vacant, Part part) {
    if (vacant.empty()) {
        parts.push_back(std::move(part));
        return static_cast<std::uint32_t>(parts.size() - 1);
    }
    const std::uint32_t index = vacant.back();
    vacant.pop_back();
    parts[index] = std::move(part);
    return index;
}

/// Replaced shapes and areas are left empty, as the ids of the others are their indices.
Result<> take_out_shapes(Level& level, const Things& things) {
    const ShapeWorld& old = level.shapes;
    const auto old_shapes = replaced_in(things, LevelPart::List::shapes, old.shapes().size());
    const auto old_areas = replaced_in(things, LevelPart::List::areas, old.areas().size());
    if (old_shapes.empty() && old_areas.empty()) return {};
    std::vector<Shape> shapes{old.shapes().begin(), old.shapes().end()};
    std::vector<SensorArea> areas{old.areas().begin(), old.areas().end()};
    for (const std::uint32_t index : old_shapes) shapes[index] = {};
    for (const std::uint32_t index : old_areas) areas[index] = {{}, SensorKind::none};
    Result<ShapeWorld> world = ShapeWorld::from(std::move(shapes), std::move(areas));
    if (!world) return world.error();
    level.shapes = std::move(*world);
    return {};
}

void add_prizes(Room& room, Level& level) {
    const Things& things = room.things;
    auto vacant = replaced_in(things, LevelPart::List::pickups, level.pickups.size());
    const auto add = [&](Pickup pickup, Prize prize) {
        const std::uint32_t index = place_part(level.pickups, vacant, std::move(pickup));
        room.prize_pickups.push_back(index);
        room.prizes.resize(level.pickups.size());
        room.prizes[index] = prize;
    };
    for (std::uint32_t i = 0; i < things.keys.size(); ++i)
        add({things.keys[i].bounds, "key"}, {PrizeKind::key, i});
    for (std::uint32_t i = 0; i < things.abilities.size(); ++i) {
        add({things.abilities[i].bounds, things.abilities[i].name}, {PrizeKind::ability, i});
        room.abilities = room.abilities | things.abilities[i].moves;
    }
    erase_parts(level.pickups, vacant);
    room.prizes.resize(level.pickups.size());
}

/// A platform that runs for ever needs no state, and so joins the level's own.
void add_movers(Room& room, Level& level) {
    for (const std::uint32_t index :
         replaced_in(room.things, LevelPart::List::platforms, level.platforms.size()))
        level.platforms[index] = {{}, {}};
    std::vector<Mover> clocked;
    for (const Mover& mover : room.things.movers) {
        if (mover.hazard || mover.flag != FlagId::none ||
            !(mover.path.returns || mover.path.loops)) {
            room.mover_places.push_back({true, static_cast<std::uint32_t>(clocked.size())});
            clocked.push_back(mover);
        } else {
            room.mover_places.push_back(
                {false, static_cast<std::uint32_t>(level.platforms.size())});
            level.platforms.emplace_back(mover.shape, mover.path);
        }
    }
    room.movers = Movers{clocked};
}

/// Of the places of all that the state knows by its index.
std::uint64_t layout_of(const Things& things, const Level& level) {
    Hasher hasher;
    const auto add = [&](const auto& list, const auto& place) {
        hasher.add(std::uint64_t{list.size()});
        for (const auto& thing : list) hasher.add(std::invoke(place, thing));
    };
    add(level.pickups, &Pickup::bounds);
    add(things.keys, &Key::flag);
    add(things.abilities, [](const Ability& ability) { return ability.moves.bits(); });
    add(things.doors, &Door::bounds);
    add(things.crumbles, &Crumble::bounds);
    add(things.movers, [](const Mover& mover) { return mover.shape.bounds(); });
    add(things.movers, &Mover::flag);
    add(things.movers, &Mover::hazard);
    add(things.movers, [](const Mover& mover) { return mover.path.returns || mover.path.loops; });
    add(things.crates, std::identity{});
    add(things.actors, &ActorSpawn::feet);
    add(things.actors, &ActorSpawn::kind);
    add(things.ropes, &Rope::anchor);
    hasher.add(things.solid_players);
    return hasher.value();
}

/// All that can change under a crate, or that it acts on by being there.
BoxIndex wake_zones_of(const Room& room) {
    // Tiles within which a platform can press a character against a crate.
    constexpr double body_room = 4;
    const Things& things = room.things;
    std::vector<Box> places = bounds_of(things.doors);
    for (const Switch& one : things.switches) places.push_back(one.bounds);
    for (const Crumble& block : things.crumbles) places.push_back(block.bounds);
    for (const Platform& platform : room.level->platforms)
        places.push_back(platform.reach().grown(body_room));
    for (std::size_t i = 0; i < room.movers.size(); ++i)
        places.push_back(room.movers.platform(i).reach().grown(body_room));
    return BoxIndex{places};
}

Box reach_of(const Room& room) {
    const Level& level = *room.level;
    const Things& things = room.things;
    const Vec2 grid{1.0 * level.tiles.width(), 1.0 * level.tiles.height()};
    Box reach = Box{{}, level.size}.joined({{}, grid});
    const auto add = [&](const auto& list, const auto& place) {
        for (const auto& thing : list) reach = reach.joined(std::invoke(place, thing));
    };
    const auto outline = [](const Shape& shape) {
        return shape.points.empty() ? Box{} : shape.bounds();
    };
    const auto track = [](const Platform& platform) {
        return platform.shape().points.empty() ? Box{} : platform.reach();
    };
    add(level.shapes.shapes(), outline);
    add(level.shapes.areas(), [&](const SensorArea& area) { return outline(area.shape); });
    add(level.zones, [&](const Zone& zone) { return outline(zone.shape); });
    add(level.platforms, track);
    add(level.springs, &Springboard::bounds);
    add(level.pickups, &Pickup::bounds);
    add(level.checkpoints, std::identity{});
    add(things.doors, &Door::bounds);
    add(things.switches, &Switch::bounds);
    add(things.crumbles, &Crumble::bounds);
    add(things.portals, &Portal::bounds);
    for (std::size_t i = 0; i < room.movers.size(); ++i)
        reach = reach.joined(track(room.movers.platform(i)));
    return reach;
}

/// What other rooms need to know of it.
void survey(Room& room) {
    const Level& level = *room.level;
    room.reach = reach_of(room);
    room.has_things = !room.things.empty();
    room.only_terrain = !room.has_things && level.platforms.empty() && level.springs.empty() &&
                        level.zones.empty() && level.pickups.empty() && level.checkpoints.empty();
    room.at_rest.movers.resize(room.movers.clock_count());
}

}  // namespace

Result<std::shared_ptr<const Room>> Room::from(std::shared_ptr<const Level> source, Things things) {
    if (const Result<> checked = check_numbers(things); !checked) return checked.error();
    const auto room = std::make_shared<Room>();
    room->level = room->source = std::move(source);
    room->things = std::move(things);
    const Things& all = room->things;
    if (all.empty()) {
        survey(*room);
        return std::shared_ptr<const Room>{room};
    }

    Level level = *room->source;
    if (const Result<> taken = take_out_shapes(level, all); !taken) return taken.error();
    erase_parts(level.springs, replaced_in(all, LevelPart::List::springs, level.springs.size()));
    erase_parts(level.checkpoints,
                replaced_in(all, LevelPart::List::checkpoints, level.checkpoints.size()));
    add_prizes(*room, level);
    add_movers(*room, level);
    level.zones.insert(level.zones.end(), all.zones.begin(), all.zones.end());
    room->level = std::make_shared<const Level>(std::move(level));

    room->layout = layout_of(all, *room->level);
    room->gates = Gates{all};
    room->ropes_and_water = {all.ropes, all.pools};
    if (!all.crates.empty()) room->wake_zones = wake_zones_of(*room);
    room->portals = BoxIndex{bounds_of(all.portals)};
    room->flips = FlipZones{all.flips};
    survey(*room);
    return std::shared_ptr<const Room>{room};
}

}  // namespace hangtime::detail
