// How long the route search takes to decide.
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <benchmark/benchmark.h>

#include <hangtime/analysis/route_search.hpp>

#include "bench/arena.hpp"

namespace hangtime::bench {
namespace {

/// One screen. The way to the goal leads over nearly all of it; `sealed` walls the goal in.
Level one_screen(bool sealed) {
    return Level::from_rows({"########################################",
                             sealed ? "#...#..................................#"
                                    : "#......................................#",
                             sealed ? "#.G.#..................................#"
                                    : "#.G....................................#",
                             "######..####..=====..#######...........#",
                             "#.............................###......#",
                             "#......................................#",
                             "#..................................====#",
                             "#......................................#",
                             "#......................................#",
                             "#............####....###....####...#####",
                             "#......===.............................#",
                             "#......................................#",
                             "####...................................#",
                             "#......................................#",
                             "#.....####.............................#",
                             "#.............###...====...###.........#",
                             "#................................###...#",
                             "#......................................#",
                             "#....................................###",
                             "#................................/######",
                             "#............/##\\.........#...../#######",
                             "#.P........./####\\...^^...#..../########",
                             "########################################"})
        .value();
}

/// One screen. The goal is in the open, but too far from any foothold under every preset.
Level out_of_reach() {
    return Level::from_rows({"########################################",
                             "#......................................G",
                             "#.......................................",
                             "#.......................................",
                             "####....................................",
                             "#.......................................",
                             "#.....==................................",
                             "#.......................................",
                             "####....................................",
                             "#.......###.............................",
                             "#.......................................",
                             "#...===.................................",
                             "#...........###.........................",
                             "#.......................................",
                             "####...####.............................",
                             "#................===....................",
                             "#............##.........................",
                             "#....===..............###...............",
                             "#.......................................",
                             "###......###....====.......==..........#",
                             "#...................#...........##.....#",
                             "#.P....^^..........###....#.....##.....#",
                             "########################################"})
        .value();
}

/// 250 by 48 tiles: along the floor, up the steps at the far end, and back to a goal above the
/// start. Running and jumping are enough, and no move gets from the floor to the way back.
Level there_and_back() {
    constexpr std::size_t width = 250;
    constexpr std::size_t way_back = 42;
    std::vector<std::string> rows(48, std::string(width, '.'));
    const auto draw = [&](std::size_t x, std::size_t y, std::string_view tiles) {
        rows[rows.size() - 1 - y].replace(x, tiles.size(), tiles);
    };
    for (std::size_t x = 0; x < width; x += 10) {
        const std::size_t stretch = x / 10;
        for (std::size_t y = 0; y <= stretch % 3; ++y) draw(x, y, "#######");
        if (stretch % 2 == 1) draw(x + 2, 5 + stretch % 5, stretch % 4 == 1 ? "====" : "###");
        if (x + 10 < width) draw(x, way_back, "#######");
    }
    for (std::size_t y = 2; y <= way_back; y += 2) draw(width - 8, y, "=====");
    draw(1, 1, "P");
    draw(1, way_back + 1, "G");
    return Level::from_rows(std::vector<std::string_view>(rows.begin(), rows.end())).value();
}

Tuning with_walls_and_dash() {
    Tuning tuning;
    tuning.wall.enabled = tuning.dash.enabled = true;
    return tuning;
}

Tuning from_preset(std::string_view name) {
    Tuning tuning;
    apply_preset(tuning, name).value();
    return tuning;
}

void route(benchmark::State& state, const Level& level, const Tuning& tuning, RouteVerdict expected,
           bool whole_map = false) {
    const Stage stage = Stage::from(std::make_shared<Level>(level), tuning, 60).value();
    while (state.KeepRunning()) {
        const SearchResult result = find_route(stage, {.whole_map = whole_map}).value();
        if (result.verdict != expected) return state.SkipWithError("the verdict is wrong");
        state.counters["states"] = static_cast<double>(result.states);
        state.counters["megabytes"] = static_cast<double>(result.bytes) / 1e6;
        state.counters["ticks"] = static_cast<double>(result.ticks);
    }
}

void route_across_arena(benchmark::State& state) {
    route(state, with_goal(*arena(), {253, 2}).value(), {}, RouteVerdict::beatable);
}

constexpr auto found = RouteVerdict::beatable;
constexpr auto none = RouteVerdict::no_route;
constexpr auto milliseconds = benchmark::kMillisecond;
BENCHMARK_CAPTURE(route, room, one_screen(false), {}, found)->Unit(milliseconds);
BENCHMARK_CAPTURE(route, sealed_room, one_screen(true), {}, none)->Unit(milliseconds);
BENCHMARK_CAPTURE(route, room_with_dash, one_screen(false), with_walls_and_dash(), found)
    ->Unit(milliseconds);
BENCHMARK_CAPTURE(route, sealed_room_with_dash, one_screen(true), with_walls_and_dash(), none)
    ->Unit(milliseconds);
BENCHMARK_CAPTURE(route, open_room, out_of_reach(), {}, none, true)->Unit(milliseconds);
BENCHMARK_CAPTURE(route, open_room_precise, out_of_reach(), from_preset("precise"), none, true)
    ->Unit(milliseconds);
BENCHMARK_CAPTURE(route, open_room_knight, out_of_reach(), from_preset("knight"), none, true)
    ->Unit(milliseconds);
BENCHMARK_CAPTURE(route, there_and_back_knight, there_and_back(), from_preset("knight"), found)
    ->Unit(milliseconds);
BENCHMARK(route_across_arena)->Name("route/arena")->Unit(milliseconds);

}  // namespace
}  // namespace hangtime::bench
