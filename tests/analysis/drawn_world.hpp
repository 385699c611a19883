#pragma once

// Levels and worlds with things, drawn as text. Besides the tiles there are:
//
//     k D   a red key, and its door      b B   a blue key, and its door     C   a checkpoint
//     d w   the dash, and the wall jump  s     a red switch, for a second   X   a crate
//     o     a pickup                     c     a block that crumbles for good
//     f     a ferry, which goes 8 tiles to the right and back

#include <gtest/gtest.h>

#include <hangtime/analysis/level_check.hpp>
#include <hangtime/analysis/progress_check.hpp>
#include <hangtime/things/adventure.hpp>
#include <hangtime/things/things.hpp>

namespace hangtime::testing_worlds {

using Drawing = std::vector<std::string_view>;

/// False if the letter is a tile.
inline bool place_letter(Level& level, char letter, const Box& cell) {
    const auto add = [&](const char* kind, const Properties& properties) {
        level.objects.push_back(
            {.kind = kind, .shape = Shape::box(cell), .properties = properties});
    };
    switch (letter) {
        case 'k': add("key", {{"flag", "red"}}); break;
        case 'D': add("door", {{"flag", "red"}}); break;
        case 'b': add("key", {{"flag", "blue"}}); break;
        case 'B': add("door", {{"flag", "blue"}}); break;
        case 's': add("switch", {{"flag", "red"}, {"seconds", "1"}}); break;
        case 'd': add("ability", {{"move", "dash"}}); break;
        case 'w': add("ability", {{"move", "wall"}}); break;
        case 'X': add("crate", {}); break;
        case 'f': add("moving_platform", {{"dx", "8"}, {"speed", "3"}}); break;
        case 'c': add("crumble", {{"returns", "0"}}); break;
        case 'C': level.checkpoints.push_back(cell); break;
        case 'o': level.pickups.push_back({cell}); break;
        default: return false;
    }
    return true;
}

inline Level level_of(const Drawing& drawing) {
    Level level;
    std::vector<std::string> rows{drawing.begin(), drawing.end()};
    for (std::size_t y = 0; y < rows.size(); ++y) {
        for (std::size_t x = 0; x < rows[y].size(); ++x) {
            const Vec2 corner{static_cast<double>(x), static_cast<double>(rows.size() - 1 - y)};
            if (rows[y][x] == 'P') level.spawn = corner + Vec2{0.5, 0};
            if (rows[y][x] == 'P' || place_letter(level, rows[y][x], {corner, corner + Vec2{1, 1}}))
                rows[y][x] = '.';
        }
    }
    level.tiles = TileMap::from_rows(Drawing{rows.begin(), rows.end()}).value();
    level.size = {1.0 * level.tiles.width(), 1.0 * level.tiles.height()};
    return level;
}

inline AnyGame lone_game(const Drawing& drawing, const Tuning& tuning = {}) {
    const auto level = std::make_shared<const Level>(level_of(drawing));
    return stock_game(Stage::from(level, tuning, 60).value()).value();
}

struct DrawnRoom {
    Vec2 position{};
    Drawing drawing{};
    Properties properties{};
};

/// Play starts in the first room. Each is named by its index.
inline AnyGame world_game(const std::vector<DrawnRoom>& drawn, const Tuning& tuning = {}) {
    std::vector<RoomInfo> rooms;
    std::vector<Level> levels;
    for (const DrawnRoom& room : drawn) {
        const std::string name = std::to_string(rooms.size());
        levels.push_back(level_of(room.drawing));
        levels.back().properties = room.properties;
        rooms.push_back({name, room.position, levels.back().size, 0, name});
    }
    link_rooms(rooms, levels);
    const auto load = [levels](std::size_t room) -> Result<Level> { return levels[room]; };
    return Adventure::from(Atlas::from(rooms, load).value(), tuning, 60).value();
}

inline AnyState played(const AnyGame& game, const Script& script) {
    AnyState state = game.start();
    for (const Input& input : to_inputs(script)) game->step(state.get(), {&input, 1});
    return state;
}

/// A `ParallelFor` with the least likely order.
inline void backwards(std::size_t count, const std::function<void(std::size_t)>& task) {
    while (count > 0) task(--count);
}

/// In all but `ticks_played`.
inline void expect_same(const ProgressCheck& one, const ProgressCheck& other) {
    const auto summary = [](const ProgressCheck& check) {
        Hasher hasher;
        const SearchResult& search = check.search;
        hasher.add(search.verdict, search.witness, search.states, search.ticks,
                   search.missed_pickups, check.soft_locks, check.soft_locks_known, check.needs,
                   check.order, check.gates, check.gates_known, check.stopped_by);
        return hasher.value();
    };
    EXPECT_EQ(one.search.verdict, other.search.verdict);
    EXPECT_EQ(one.soft_locks.size(), other.soft_locks.size());
    EXPECT_EQ(summary(one), summary(other));
}

}  // namespace hangtime::testing_worlds
