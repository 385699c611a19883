// A whole-game check of a row of rooms, with its soft locks: by the number of rooms, and from a
// cache.
#include <map>

#include <hangtime/analysis/progress_check.hpp>
#include <hangtime/things/adventure.hpp>
#include <hangtime/things/things.hpp>

#include "bench/workload.hpp"

namespace hangtime::bench {
namespace {

/// Each has a key for its own door, and ledges of its own, so that no two share a map.
Level room_with_key(int room, bool is_last, bool edited) {
    Random random{static_cast<std::uint64_t>(room)};
    std::vector<std::string> rows(12, '#' + std::string(30, '.') + '#');
    rows.front() = rows.back() = std::string(32, '#');
    const std::size_t ledge = 8 + random.next() % 8;
    rows[9].replace(ledge, 3, "===");
    std::fill_n(&rows[7][ledge + 4], 2 + random.next() % 3, '=');
    rows[1][1 + static_cast<std::size_t>(room) % 20] =
        rows[2][1 + static_cast<std::size_t>(room) / 20 % 20] = '#';
    rows[10][3] = 'P';
    rows[10][16] = edited ? '#' : '.';
    if (room > 0) rows[10].front() = '.';
    rows[10].back() = is_last ? 'G' : '.';
    Level level = Level::from_rows(std::vector<std::string_view>{rows.begin(), rows.end()}).value();
    const Properties flag{{"flag", "key" + std::to_string(room)}};
    const Vec2 key{static_cast<double>(ledge) + 4, 5};
    level.objects.push_back(
        {.kind = "key", .shape = Shape::box({key, key + Vec2{1, 1}}), .properties = flag});
    level.objects.push_back(
        {.kind = "door", .shape = Shape::box({{24, 1}, {25, 11}}), .properties = flag});
    return level;
}

AnyGame row_of_rooms(int count, std::optional<int> edited = {}) {
    std::vector<RoomInfo> rooms;
    std::vector<Level> levels;
    for (int room = 0; room < count; ++room) {
        levels.push_back(room_with_key(room, room == count - 1, room == edited));
        rooms.push_back({std::to_string(room), {32.0 * room, 0}, levels.back().size});
    }
    link_rooms(rooms, levels);
    const auto load = [levels](std::size_t room) -> Result<Level> { return levels[room]; };
    return Adventure::from(Atlas::from(rooms, load).value(), {}, tick_rate).value();
}

void time_check(benchmark::State& state, const AnyGame& game, const ProgressOptions& options) {
    while (state.KeepRunning()) {
        const ProgressCheck check = check_progress(game, options).value();
        state.counters["ticks"] = static_cast<double>(check.ticks_played);
        if (check.search.verdict != RouteVerdict::beatable || !check.soft_locks_known)
            state.SkipWithError("the check was not decided");
    }
    state.SetItemsProcessed(state.iterations());
}

void check_rooms(benchmark::State& state) {
    time_check(state, row_of_rooms(static_cast<int>(state.range(0))), {.soft_locks = true});
}
BENCHMARK(check_rooms)
    ->Name("progress/rooms")
    ->Arg(3)
    ->Arg(27)
    ->Arg(270)
    ->Unit(benchmark::kMillisecond);

void check_after_an_edit(benchmark::State& state) {
    std::map<std::string, std::string, std::less<>> stored;
    ProgressOptions options{.soft_locks = true};
    options.cache.store = [&](std::string_view key, std::string_view bytes) {
        stored.emplace(key, bytes);
    };
    if (!check_progress(row_of_rooms(27), options)) return state.SkipWithError("it was refused");
    options.cache = {[&](std::string_view key) {
        const auto found = stored.find(key);
        return found != stored.end() ? std::optional{found->second} : std::nullopt;
    }};
    time_check(state, row_of_rooms(27, 13), options);
}
BENCHMARK(check_after_an_edit)->Name("progress/edited/27")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace hangtime::bench
