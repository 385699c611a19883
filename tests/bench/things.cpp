// One hero in the arena: on a bare stage, in the stock game with no things, and among many.
#include <algorithm>

#include <hangtime/things/adventure.hpp>

#include "bench/arena.hpp"
#include "bench/workload.hpp"

namespace hangtime::bench {
namespace {

constexpr std::size_t ticks_among_things = 600;

Stage arena_stage() {
    Random random{1};
    Level level = *arena();
    level.spawn = random_spawn(random);
    return Stage::from(std::make_shared<const Level>(std::move(level)), {}, tick_rate).value();
}

/// Returns the last state.
template <class Game>
typename Game::State time_game(benchmark::State& state, const Game& game) {
    Random random{2};
    const std::vector<Input> inputs = random_inputs(random, ticks_among_things);
    typename Game::State landed = game.start();
    for (int tick = 0; tick < 3 * tick_rate; ++tick) game.step(landed, Input{});
    typename Game::State now = landed;
    while (state.KeepRunning()) {
        now = landed;
        for (const Input& input : inputs) benchmark::DoNotOptimize(game.step(now, input));
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(inputs));
    if (now.hero().body.position == landed.hero().body.position)
        state.SkipWithError("the hero did not move");
    return now;
}

void lone_hero(benchmark::State& state) {
    time_game(state, arena_stage());
}
BENCHMARK(lone_hero)->Name("things/stage");

void no_things(benchmark::State& state) {
    time_game(state, Adventure::from(arena_stage(), {}).value());
}
BENCHMARK(no_things)->Name("things/none");

void many_things(benchmark::State& state) {
    Random random{3};
    Things things;
    for (int i = 0; i < 50; ++i) {
        things.actors.push_back({static_cast<ActorKind>(i % 3), random_spawn(random)});
        things.doors.push_back(
            {Box::standing_at(random_spawn(random), {1, 2}), things.flag(std::to_string(i))});
        if (i < 20) things.crates.push_back(Box::standing_at(random_spawn(random), {1, 1}));
    }
    const AdventureState end = time_game(state, Adventure::from(arena_stage(), things).value());
    const auto alive = std::count_if(end.actors.begin(), end.actors.end(),
                                     [](const Actor& actor) { return actor.alive(); });
    state.counters["actors_alive"] = static_cast<double>(alive);
    if (alive < 45) state.SkipWithError("too few of the enemies stayed in play");
}
BENCHMARK(many_things)->Name("things/many");

}  // namespace
}  // namespace hangtime::bench
