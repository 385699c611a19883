#include <benchmark/benchmark.h>

#include <hangtime/analysis/timeline.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/character/tuning.hpp>

#include "bench/arena.hpp"
#include "bench/workload.hpp"

namespace hangtime::bench {
namespace {

/// One move of a slider: a new stage, and a minute re-run with its snapshots and verdicts.
void rewind(benchmark::State& timer, const char* preset) {
    constexpr Ticks minute = 60 * tick_rate;
    Tuning tuning;
    if (preset != nullptr) apply_preset(tuning, preset).value();
    Stage stage = Stage::from(arena(), tuning, tick_rate).value();
    Random random{1};
    StageState state = stage.start_at(random_spawn(random));
    TimelineOf timeline{state,
                        {.step = [&](const Input& input) { return stage.step(state, input); },
                         .hero = [&]() -> const Character& { return state.hero(); },
                         .rules = [&]() -> const Rules& { return stage.rules(); }}};
    timeline.judge_with([&](PressJudge& judge, auto& before, auto& input, auto& events) {
        return judge.observe(stage, before, input, state, events);
    });
    for (const Input& input : random_inputs(random, minute))
        timeline.record(input, stage.step(state, input));
    timeline.choose({0, minute}).value();

    const double height = tuning.jump.height;
    while (timer.KeepRunning()) {
        tuning.jump.height = height * (1 + 0.001 * random.integer(1, 200));
        stage = Stage::from(arena(), tuning, tick_rate).value();
        timeline.retune();
    }
    const int presses = timeline.tally().presses();
    int changed = 0;
    for (Ticks tick = 0; tick <= minute; ++tick)
        changed += timeline.moment(tick).feet != timeline.played(tick).feet;
    if (presses < 60 || changed < minute / 4)
        timer.SkipWithError("the minute was not played again");
    timer.SetItemsProcessed(minute * timer.iterations());
    timer.counters["presses"] = presses;
    timer.counters["state_bytes"] = sizeof(state);
}
BENCHMARK_CAPTURE(rewind, minute, nullptr)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(rewind, minute_precise, "precise")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace hangtime::bench
