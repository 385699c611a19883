// How long the route search takes to decide.
#include <memory>
#include <string>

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

void route(benchmark::State& state, const Level& level, bool walls_and_dash,
           RouteVerdict expected) {
    Tuning tuning;
    tuning.wall.enabled = tuning.dash.enabled = walls_and_dash;
    const Stage stage = Stage::from(std::make_shared<Level>(level), tuning, 60).value();
    while (state.KeepRunning()) {
        const SearchResult result = find_route(stage).value();
        if (result.verdict != expected) return state.SkipWithError("the verdict is wrong");
        state.counters["states"] = static_cast<double>(result.states);
        state.counters["megabytes"] = static_cast<double>(result.bytes) / 1e6;
    }
}

void route_across_arena(benchmark::State& state) {
    route(state, with_goal(*arena(), {253, 2}).value(), false, RouteVerdict::beatable);
}

constexpr auto found = RouteVerdict::beatable;
constexpr auto none = RouteVerdict::no_route;
constexpr auto milliseconds = benchmark::kMillisecond;
BENCHMARK_CAPTURE(route, room, one_screen(false), false, found)->Unit(milliseconds);
BENCHMARK_CAPTURE(route, sealed_room, one_screen(true), false, none)->Unit(milliseconds);
BENCHMARK_CAPTURE(route, room_with_dash, one_screen(false), true, found)->Unit(milliseconds);
BENCHMARK_CAPTURE(route, sealed_room_with_dash, one_screen(true), true, none)->Unit(milliseconds);
BENCHMARK(route_across_arena)->Name("route/arena")->Unit(milliseconds);

}  // namespace
}  // namespace hangtime::bench
