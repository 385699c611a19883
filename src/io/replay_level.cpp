#include "io/replay_level.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace hangtime::replay {
namespace {

/// A world of up to so many rooms is stored whole, so that a run can be played on from its end.
constexpr std::size_t whole_world_rooms = 64;

constexpr Range any_position{-1e9, 1e9};
constexpr Range any_speed{-1e4, 1e4};
constexpr Range any_number{std::numeric_limits<double>::lowest(),
                           std::numeric_limits<double>::max()};
constexpr std::size_t first_custom_tile = static_cast<std::size_t>(Tile::goal) + 1;

struct PlatformParts {
    Shape shape;
    PlatformPath path;
};

/// What the classes in a level are built from.
struct LevelParts {
    int width = 0;
    int height = 0;
    std::vector<TileType> custom_tiles;
    std::vector<Tile> cells;
    std::vector<Shape> shapes;
    std::vector<SensorArea> areas;
    std::vector<PlatformParts> platforms;
};

/// The layout of each thing in a level, for a `Writer` or a `Reader`.
template <class Stream>
struct LevelLayout {
    Stream& stream;

    template <class... Parts>
    void all(Parts&... parts) {
        (one(parts), ...);
    }

    template <class T>
    void one(std::vector<T>& items) {
        stream.list(items, [this](T& item) { this->one(item); });
    }
    template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
    void one(T& number) { stream.varint(number); }
    void one(std::string& text) { stream.text(text); }
    void one(Vec2& point, Range legal = any_position) {
        stream.real(point.x, legal);
        stream.real(point.y, legal);
    }
    void one(Box& box) { all(box.min, box.max); }
    void one(Material& material) {
        auto& [grip, bounce, conveyor] = material;
        stream.real(grip, {0, 100});
        stream.real(bounce, {0, 10});
        stream.real(conveyor, any_speed);
    }
    void one(Shape& shape) {
        auto& [points, closed, one_way, material, layers] = shape;
        all(points, closed, one_way, material, layers);
    }
    void one(TileType& type) { all(type.shapes, type.sensor, type.sensor_area); }
    void one(SensorArea& area) { all(area.shape, area.kind); }
    void one(PlatformParts& platform) {
        auto& [offset, speed, returns, spin, points, loops, wait, easing] = platform.path;
        all(platform.shape, offset, returns);
        stream.real(speed, any_speed);
        stream.real(spin, any_speed);
    }
    /// What a path has beyond a shuttle's. It follows the level, unless every path is a shuttle's.
    void one(PlatformPath& path) {
        all(path.points, path.loops, path.easing);
        stream.real(path.wait, any_position);
    }
    void one(Springboard& spring) {
        one(spring.bounds);
        stream.real(spring.height, {0, 1e4});
    }
    void one(TuningOverride& change) {
        all(change.key, change.scales);
        stream.real(change.value, any_number);
    }
    void one(Zone& zone) {
        all(zone.shape, zone.overrides);
        one(zone.push, any_speed);
    }
    void one(Property& property) { all(property.name, property.value); }
    void one(Pickup& pickup) { all(pickup.bounds, pickup.name, pickup.properties); }
    void one(LevelObject& object) {
        all(object.name, object.kind, object.layer, object.shape, object.properties);
    }

    void one(detail::TerrainProperties::Cell& cell) { all(cell.row, cell.column, cell.set); }
    void one(detail::TerrainProperties::Grid& grid) { all(grid.origin, grid.step, grid.cells); }
    void one(std::pair<std::uint32_t, std::uint32_t>& pair) { all(pair.first, pair.second); }

    void one(RoomInfo& room) {
        auto& [name, position, size, plane, id, abilities] = room;
        bool listed = abilities.has_value();
        all(name, position, size, plane, id, listed);
        if (listed) one(abilities ? *abilities : abilities.emplace());
    }

    void details_layout(Level& level, detail::TerrainProperties& terrain) {
        for (LevelObject& object : level.objects) {
            auto& [list, index, count] = object.part;
            all(object.id, object.meaning, list, index, count);
            for (Property& property : object.properties) all(property.type, property.room);
            auto& [flags, room, to, is_destination] = object.links;
            all(flags, room, to, is_destination);
        }
        one(level.room);
        auto& [sets, grids, by_id] = terrain;
        all(sets, grids, by_id);
    }

    void level_layout(LevelParts& parts, Level& level) {
        // A structured binding makes a field that is added but not stored a compile error.
        auto& [tiles, shapes, platforms, springs, zones, size, spawn, warnings, checkpoints,
               pickups, camera_rooms, objects, properties, in_details, also_in_details] = level;
        all(parts.width, parts.height, parts.custom_tiles, parts.cells, parts.shapes, parts.areas,
            parts.platforms);
        all(springs, zones, size, spawn, checkpoints, pickups, camera_rooms, objects, properties);
    }
};

LevelParts split_level(const Level& level) {
    const TileMap& map = level.tiles;
    LevelParts parts;
    parts.width = map.width();
    parts.height = map.height();
    for (std::size_t tile = first_custom_tile; tile <= 0xFFFF; ++tile) {
        const TileType& type = map.type(static_cast<Tile>(tile));
        if (&type == &map.type(Tile::empty)) break;  // a map returns this for an undefined tile
        parts.custom_tiles.push_back(type);
    }
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) parts.cells.push_back(map.at(x, y));
    }
    parts.shapes.assign(level.shapes.shapes().begin(), level.shapes.shapes().end());
    parts.areas.assign(level.shapes.areas().begin(), level.shapes.areas().end());
    for (const Platform& platform : level.platforms)
        parts.platforms.push_back({platform.shape(), platform.path()});
    return parts;
}

Result<> assemble_level(LevelParts parts, Level& level) {
    for (TileType& type : parts.custom_tiles) {
        if (const Result<Tile> tile = level.tiles.define(std::move(type)); !tile)
            return tile.error();
    }
    if (std::int64_t{parts.width} * parts.height != std::ssize(parts.cells))
        return Problem{"the level's cells do not fill its map"};
    Result<> filled = level.tiles.assign(parts.width, parts.height, std::move(parts.cells));
    if (!filled) return filled;
    const Result<ShapeWorld> shapes =
        ShapeWorld::from(std::move(parts.shapes), std::move(parts.areas));
    if (!shapes) return shapes.error();
    level.shapes = *shapes;
    for (PlatformParts& platform : parts.platforms) {
        if (platform.path.easing < Ease::linear || platform.path.easing > Ease::bounce_in_out)
            return Problem{"a platform has an unknown easing"};
        level.platforms.emplace_back(std::move(platform.shape), platform.path);
    }
    return {};
}

bool is_shuttle(const PlatformParts& platform) {
    const PlatformPath& path = platform.path;
    return path.points.empty() && !path.loops && path.wait == 0 && path.easing == Ease::linear;
}

template <class Stream>
void paths_layout(Stream& stream, LevelParts& parts) {
    for (PlatformParts& platform : parts.platforms) LevelLayout<Stream>{stream}.one(platform.path);
}

void put_details(Writer& out, Level& level, bool with_terrain) {
    detail::TerrainProperties terrain;
    if (with_terrain && level.terrain_properties) terrain = *level.terrain_properties;
    LevelLayout<Writer>{out}.details_layout(level, terrain);
}

bool take_details(Reader& in, Level& level) {
    detail::TerrainProperties terrain;
    LevelLayout<Reader>{in}.details_layout(level, terrain);
    for (const auto& [id, set] : terrain.by_id) in.require(set < terrain.sets.size());
    for (const auto& grid : terrain.grids) {
        in.require(grid.step.x != 0 && grid.step.y != 0);
        for (const auto& cell : grid.cells) in.require(cell.set < terrain.sets.size());
    }
    if (!terrain.sets.empty())
        level.terrain_properties = std::make_shared<detail::TerrainProperties>(std::move(terrain));
    return in.ok();
}

void put_room(Writer& out, Level level) {
    LevelParts parts = split_level(level);
    LevelLayout<Writer>{out}.level_layout(parts, level);
    paths_layout(out, parts);
    put_details(out, level, true);
}

/// All rooms come through one reader, whose limit on memory they share.
bool take_room(Reader& in, Level& level) {
    LevelParts parts;
    LevelLayout<Reader>{in}.level_layout(parts, level);
    paths_layout(in, parts);
    return take_details(in, level) && assemble_level(std::move(parts), level).ok();
}

}  // namespace

std::string write_level(const Level& level) {
    LevelParts parts = split_level(level);
    Level copy = level;
    Writer out;
    LevelLayout<Writer>{out}.level_layout(parts, copy);
    if (!std::all_of(parts.platforms.begin(), parts.platforms.end(), is_shuttle)) {
        for (PlatformParts& platform : parts.platforms) LevelLayout<Writer>{out}.one(platform.path);
    }
    return std::move(out.bytes);
}

Result<Level> read_level(std::string_view bytes) {
    LevelParts parts;
    Level level;
    Reader in{bytes};
    LevelLayout<Reader>{in}.level_layout(parts, level);
    if (!in.at_end()) {
        for (PlatformParts& platform : parts.platforms) LevelLayout<Reader>{in}.one(platform.path);
    }
    if (!in.ok()) return Problem{"the level is incomplete, or has a number that is out of range"};
    if (const Result<> built = assemble_level(std::move(parts), level); !built)
        return built.error();
    return level;
}

std::string write_details(const Level& level, bool with_terrain) {
    Level copy = level;
    Writer out;
    put_details(out, copy, with_terrain);
    return std::move(out.bytes);
}

bool read_details(Reader in, Recording& recording) {
    if (!recording.level) return false;
    Level level = *recording.level;
    if (!take_details(in, level)) return false;
    recording.level = std::make_shared<const Level>(std::move(level));
    return true;
}

std::string write_rooms(const Atlas& atlas) {
    std::vector<RoomInfo> rooms{atlas.rooms().begin(), atlas.rooms().end()};
    Writer out;
    LevelLayout<Writer>{out}.one(rooms);
    out.varint(atlas.start());
    for (std::size_t room = 0; room < rooms.size(); ++room) {
        if (room == atlas.start()) continue;
        const bool stored =
            rooms.size() <= whole_world_rooms ? atlas.level(room).ok() : atlas.loaded(room);
        out.varint(stored);
        if (stored) put_room(out, *atlas.level(room).value());
    }
    return std::move(out.bytes);
}

bool read_rooms(Reader in, Recording& recording) {
    std::vector<RoomInfo> rooms;
    std::size_t start = 0;
    LevelLayout<Reader>{in}.one(rooms);
    in.varint(start);
    if (!in.require(recording.level && start < rooms.size() && rooms.size() <= Atlas::max_rooms))
        return false;
    const auto levels = std::make_shared<std::map<std::size_t, Level>>();
    levels->emplace(start, *recording.level);
    for (std::size_t room = 0; room < rooms.size(); ++room) {
        bool stored = false;
        if (room != start) in.varint(stored);
        if (stored && !take_room(in, (*levels)[room])) return false;
    }
    const auto load = [levels](std::size_t room) -> Result<Level> {
        auto entry = levels->extract(room);
        if (entry.empty()) return Problem{"the replay holds only the rooms that its run came near"};
        return std::move(entry.mapped());
    };
    Result<Atlas> atlas = Atlas::from(std::move(rooms), load, start);
    if (!atlas || !in.ok()) return false;
    // Once loaded, they are all kept if the recording is saved again.
    while (!levels->empty()) atlas->level(levels->begin()->first).value();
    recording.atlas = std::move(*atlas);
    return true;
}

}  // namespace hangtime::replay
