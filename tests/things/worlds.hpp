#pragma once

// Small worlds of rooms, made in code.

#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include <hangtime/things/adventure.hpp>

namespace hangtime::test {

struct TestRoom {
    std::string name{};
    Vec2 position{};
    Level level{};
    int plane = 0;
};

inline Atlas atlas_of(const std::vector<TestRoom>& rooms, std::size_t start = 0) {
    std::vector<RoomInfo> infos;
    infos.reserve(rooms.size());
    for (const TestRoom& room : rooms)
        infos.push_back({room.name, room.position, room.level.size, room.plane});
    const auto load = [rooms](std::size_t room) -> Result<Level> { return rooms[room].level; };
    return Atlas::from(infos, load, start).value();
}

inline Adventure world_of(const std::vector<TestRoom>& rooms, std::size_t start = 0,
                          const Tuning& tuning = {}) {
    return Adventure::from(atlas_of(rooms, start), tuning, 60).value();
}

inline LevelObject thing(std::string kind, const Box& box, Properties properties = {}) {
    return {.kind = std::move(kind), .shape = Shape::box(box), .properties = std::move(properties)};
}

/// Ten tiles by four, open at both ends, with a floor at y = 1 and the spawn at x = 2.5.
inline Level hall(std::vector<LevelObject> objects = {}) {
    Level level =
        Level::from_rows({"..........", "..........", "..P.......", "##########"}).value();
    level.objects = std::move(objects);
    return level;
}

/// Halls from left to right, named "a", "b" and so on.
inline std::vector<TestRoom> in_a_row(const std::vector<Level>& levels) {
    std::vector<TestRoom> rooms;
    for (const Level& level : levels) {
        const std::size_t index = rooms.size();
        rooms.push_back({std::string(1, static_cast<char>('a' + index)),
                         {10.0 * static_cast<double>(index), 0},
                         level});
    }
    return rooms;
}

inline Vec2 world_feet(const Adventure& game, const AdventureState& state, std::size_t player = 0) {
    return state.stage.players[player].character.body.position +
           game.atlas().rooms()[state.room].position;
}

}  // namespace hangtime::test
