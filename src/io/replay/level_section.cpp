#include "io/replay/level_section.hpp"

#include <limits>

#include "io/replay/bytes.hpp"

namespace hangtime::replay {
namespace {

constexpr Range any_place{-1e9, 1e9};
constexpr Range any_speed{-1e4, 1e4};
constexpr Range any_number{std::numeric_limits<double>::lowest(),
                           std::numeric_limits<double>::max()};
constexpr std::size_t first_own_tile = static_cast<std::size_t>(Tile::goal) + 1;

struct PlatformParts {
    Shape shape;
    PlatformPath path;
};

/// What the classes in a level are built from.
struct LevelParts {
    int width = 0;
    int height = 0;
    std::vector<TileType> own_tiles;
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
    void one(T& number) { stream.whole(number); }
    void one(std::string& text) { stream.text(text); }
    void one(Vec2& point, Range legal = any_place) {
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
        auto& [offset, speed, returns, spin] = platform.path;
        all(platform.shape, offset, returns);
        stream.real(speed, any_speed);
        stream.real(spin, any_speed);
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

    void whole_level(LevelParts& parts, Level& level) {
        // Taking it apart by name makes a field that is added but not stored a compile error.
        auto& [tiles, shapes, platforms, springs, zones, size, spawn, warnings, checkpoints,
               pickups, camera_rooms, objects, properties] = level;
        all(parts.width, parts.height, parts.own_tiles, parts.cells, parts.shapes, parts.areas,
            parts.platforms);
        all(springs, zones, size, spawn, checkpoints, pickups, camera_rooms, objects, properties);
    }
};

LevelParts take_apart(const Level& level) {
    const TileMap& map = level.tiles;
    LevelParts parts;
    parts.width = map.width();
    parts.height = map.height();
    for (std::size_t tile = first_own_tile; tile <= 0xFFFF; ++tile) {
        const TileType& type = map.type(static_cast<Tile>(tile));
        if (&type == &map.type(Tile::empty)) break;  // what a map gives for a tile that it lacks
        parts.own_tiles.push_back(type);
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

Result<> put_together(LevelParts parts, Level& level) {
    for (TileType& type : parts.own_tiles) {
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
    for (PlatformParts& platform : parts.platforms)
        level.platforms.emplace_back(std::move(platform.shape), platform.path);
    return {};
}

}  // namespace

std::string write_level(const Level& level) {
    LevelParts parts = take_apart(level);
    Level copy = level;
    Writer out;
    LevelLayout<Writer>{out}.whole_level(parts, copy);
    return std::move(out.bytes);
}

Result<Level> read_level(std::string_view bytes) {
    LevelParts parts;
    Level level;
    Reader in{bytes};
    LevelLayout<Reader>{in}.whole_level(parts, level);
    if (!in.ok()) return Problem{"the level is incomplete, or has a number that is out of range"};
    if (const Result<> built = put_together(std::move(parts), level); !built) return built.error();
    return level;
}

}  // namespace hangtime::replay
