// One move of a slider in the demo, in the level with the most enemies, and what its timeline
// holds.
#ifdef HANGTIME_ASSETS

#include <algorithm>
#include <filesystem>

#include <benchmark/benchmark.h>

#include <hangtime/config/param_file.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/io/script_file.hpp>

#include "bench/heap.hpp"
#include "bench/workload.hpp"
#include "sim/history.hpp"

namespace hangtime::bench {
namespace {

/// Version 1.0 held a state of 19,912 bytes, a moment and a judge for each tick of the minute.
constexpr double bytes_in_version_1 = 3601.0 * (19'912 + 96 + 64);

/// The hero follows the level's route, if it is `on_route`, and otherwise plays at random.
void demo_rewind(benchmark::State& timer, bool on_route) {
    constexpr Ticks minute = 60 * tick_rate;
    const std::filesystem::path assets = HANGTIME_ASSETS;
    Warnings warnings;
    const auto animator = demo::HeroAnimator::load(assets / "art/hero.json", warnings).value();
    Tuning tuning = demo::base_tuning();
    load_params(params_of(tuning), assets / "tuning.toml").value();
    const Level level = load_level(assets / "levels/7-paper-cuts.tmx").value();
    demo::Game game{animator, demo::make_place("busiest", level), tuning, {}, tick_rate};
    Random random{1};
    std::vector<Input> inputs = random_inputs(random, minute);
    if (on_route) {
        const auto route =
            to_inputs(load_script(assets / "routes/7-paper-cuts.input", tick_rate).value());
        std::copy_n(route.begin(), std::min(route.size(), inputs.size()), inputs.begin());
    }

    const std::size_t heap_before = heap_bytes();
    demo::History history{game};
    for (const Input& input : inputs) history.step(input);
    const Timeline& timeline = history.timeline();
    history.timeline().choose({0, minute}).value();

    const double height = tuning.jump.height;
    while (timer.KeepRunning()) {
        tuning.jump.height = height * (1 + 0.001 * random.integer(1, 200));
        game.retune(tuning, {}).value();
        history.retune();
    }
    const auto bytes = static_cast<double>(heap_bytes() - heap_before);
    int changed = 0;
    for (Ticks tick = 0; tick <= minute; ++tick)
        changed += timeline.moment(tick).feet != timeline.played(tick).feet;
    if (changed < minute / 10) timer.SkipWithError("the minute was not played again");
    if (bytes > bytes_in_version_1 / 2) timer.SkipWithError("it holds over half of what 1.0 did");
    timer.SetItemsProcessed(minute * timer.iterations());
    timer.counters["enemies"] = static_cast<double>(game.state().adventure.actors.size());
    timer.counters["MB"] = bytes / 1e6;
    timer.counters["share_of_1.0"] = bytes / bytes_in_version_1;
}
BENCHMARK_CAPTURE(demo_rewind, route, true)
    ->Name("rewind/demo_route")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(demo_rewind, random, false)
    ->Name("rewind/demo_random")
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace hangtime::bench

#endif
