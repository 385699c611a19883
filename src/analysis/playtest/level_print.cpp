// Telling whether two runs are of one level, whichever game recorded them.
#include "analysis/playtest/level_print.hpp"

#include <algorithm>
#include <map>

#include <hangtime/analysis/level_hash.hpp>
#include <hangtime/analysis/playtest.hpp>
#include <hangtime/base/hash.hpp>
#include <hangtime/things/things.hpp>

namespace hangtime::playtest {
namespace {

/// By what each tile is made of, as a reader may number the kinds in any order.
void add_tiles(Hasher& hasher, const TileMap& map) {
    std::map<Tile, std::uint64_t> kinds;
    hasher.add(map.width(), map.height());
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) {
            const Tile tile = map.at(x, y);
            if (tile == Tile::empty) continue;
            const auto [kind, is_new] = kinds.try_emplace(tile);
            if (is_new) kind->second = Hasher{}.add(map.type(tile)).value();
            hasher.add(x, y, kind->second);
        }
    }
}

/// Whether `char` has a sign differs between platforms.
void add_text(Hasher& hasher, std::string_view text) {
    hasher.add(text.size());
    for (const char byte : text) hasher.add(static_cast<unsigned char>(byte));
}

/// Scenery is left out: a game may add its own to a recording's level.
void add_things(Hasher& hasher, const Level& level) {
    Level probe;
    for (const LevelObject& object : level.objects) {
        probe.objects.assign(1, object);
        probe.objects[0].part = {};
        if (read_things(probe).empty()) continue;
        add_text(hasher.add(object.shape), object.kind);
        for (const Property& property : object.properties) {
            add_text(hasher, property.name);
            add_text(hasher, property.value);
        }
    }
}

}  // namespace

LevelPrint::LevelPrint(const Atlas& atlas) : rooms_(atlas.rooms().size()) {
    Hasher layout;
    for (std::size_t room = 0; room < rooms_.size(); ++room) {
        const RoomInfo& info = atlas.rooms()[room];
        if (rooms_.size() > 1) layout.add(info.name, info.position, info.plane);
        if (room != atlas.start() && !atlas.loaded(room)) continue;
        if (const auto level = atlas.level(room)) rooms_[room] = level_hash(**level);
    }
    layout_ = layout.add(atlas.start()).value();
}

bool LevelPrint::matches(const LevelPrint& other) const {
    return layout_ == other.layout_ &&
           std::equal(rooms_.begin(), rooms_.end(), other.rooms_.begin(), other.rooms_.end(),
                      [](const auto& a, const auto& b) { return !a || !b || *a == *b; });
}

}  // namespace hangtime::playtest

namespace hangtime {

std::uint64_t level_hash(const Level& level) {
    Hasher hasher;
    playtest::add_tiles(hasher, level.tiles);
    for (const Shape& shape : level.shapes.shapes()) hasher.add(shape);
    for (const SensorArea& area : level.shapes.areas()) hasher.add(area);
    for (const Platform& platform : level.platforms) hasher.add(platform.shape(), platform.path());
    for (const Pickup& pickup : level.pickups) hasher.add(pickup.bounds);
    hasher.add(level.springs, level.zones, level.spawn, level.checkpoints,
               read_moves(level).locked);
    playtest::add_things(hasher, level);
    return hasher.value();
}

Atlas atlas_of(const Recording& recording) {
    if (recording.atlas) return *recording.atlas;
    return Atlas::of(recording.level ? recording.level : std::make_shared<const Level>());
}

bool same_level(const Atlas& one, const Atlas& other) {
    return playtest::LevelPrint{one}.matches(playtest::LevelPrint{other});
}

}  // namespace hangtime
