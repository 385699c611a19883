// One hero in a room alone, and in the middle of 1,000 such rooms.
#include <hangtime/things/adventure.hpp>

#include "bench/workload.hpp"

namespace hangtime::bench {
namespace {

constexpr std::size_t ticks_in_rooms = 3600;

/// A screen with a doorway in each wall, or with none.
Level bench_room(bool open) {
    std::vector<std::string> rows(18, '#' + std::string(30, '.') + '#');
    rows.front() = rows.back() = std::string(32, '#');
    rows[13].replace(6, 5, "=====").replace(20, 5, "#####");
    rows[16][16] = 'P';
    for (std::size_t row = 14; open && row < 17; ++row) rows[row].front() = rows[row].back() = '.';
    Level level = Level::from_rows(std::vector<std::string_view>{rows.begin(), rows.end()}).value();
    level.pickups.push_back({{{8, 6}, {9, 7}}});
    return level;
}

void time_world(benchmark::State& state, int columns, int rows, bool open) {
    std::vector<RoomInfo> rooms;
    for (int room = 0; room < columns * rows; ++room) {
        const int row = room / columns;
        rooms.push_back({std::to_string(room), {32.0 * (room % columns), 18.0 * row}, {32, 18}});
        rooms.back().abilities.emplace();
    }
    const auto load = [&](std::size_t) -> Result<Level> { return bench_room(open); };
    const int middle = rows / 2 * columns + columns / 2;
    const Adventure game =
        Adventure::from(Atlas::from(rooms, load, static_cast<std::size_t>(middle)).value(), {},
                        tick_rate)
            .value();

    Random random{2};
    const std::vector<Input> inputs = random_inputs(random, ticks_in_rooms);
    const AdventureState start = game.start();
    AdventureState now = start;
    while (state.KeepRunning()) {
        now = start;
        for (const Input& input : inputs) benchmark::DoNotOptimize(game.step(now, input));
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(inputs));
    state.counters["visited"] = static_cast<double>(now.visited.size());
    if (open && now.visited.size() < 2) state.SkipWithError("the hero never changed room");
}

void one_room(benchmark::State& state) {
    time_world(state, 1, 1, false);
}
BENCHMARK(one_room)->Name("rooms/1");

void many_rooms(benchmark::State& state) {
    time_world(state, 40, 25, false);
}
BENCHMARK(many_rooms)->Name("rooms/1000");

void many_open_rooms(benchmark::State& state) {
    time_world(state, 40, 25, true);
}
BENCHMARK(many_open_rooms)->Name("rooms/1000_open");

}  // namespace
}  // namespace hangtime::bench
