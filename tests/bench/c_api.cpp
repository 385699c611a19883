// The same ticks through the C API's shared library, and through C++.
#ifdef HANGTIME_BENCH_C
#include <vector>

#include <hangtime/hangtime.h>
#include <hangtime/io/world_file.hpp>
#include <hangtime/things/adventure.hpp>

#include "bench/arena.hpp"
#include "bench/workload.hpp"

namespace hangtime::bench {
namespace {

/// One character's play in the arena, to be timed from its start again and again.
struct ApiRun {
    ApiRun() {
        Random random{1};
        inputs = random_inputs(random, 6000);
        for (const Input& input : inputs) {
            const auto bits = [](Buttons set) { return static_cast<std::uint16_t>(set.bits()); };
            c_inputs.push_back({bits(input.held), bits(input.pressed), bits(input.released),
                                input.stick_x, input.stick_y});
        }
    }

    /// `play` takes every tick, and returns the number of events.
    template <class Play>
    void time(benchmark::State& state, const Play& play) const {
        std::int64_t events = 0;
        while (state.KeepRunning()) events = play();
        if (events < 100) state.SkipWithError("the character hardly jumps or lands");
        state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(inputs.size()));
        state.counters["events"] = static_cast<double>(events);
    }

    std::vector<Input> inputs;
    std::vector<ht_input> c_inputs;
};

void character_in_cpp(benchmark::State& state) {
    const ApiRun run;
    const Rules rules = Rules::from({}, tick_rate).value();
    const std::shared_ptr<const Level>& level = arena();
    run.time(state, [&] {
        Character hero{level->spawn};
        std::int64_t events = 0;
        for (const Input& input : run.inputs)
            events += static_cast<std::int64_t>(step(hero, rules, input, level->tiles).size());
        return events;
    });
}

void character_in_c(benchmark::State& state) {
    const ApiRun run;
    const std::shared_ptr<const Level>& level = arena();
    std::vector<std::uint8_t> tiles;
    for (int y = 0; y < level->tiles.height(); ++y) {
        for (int x = 0; x < level->tiles.width(); ++x)
            tiles.push_back(static_cast<std::uint8_t>(level->tiles.at(x, y)));
    }
    ht_world* world = ht_world_create();
    ht_world_set_tiles(world, level->tiles.width(), level->tiles.height(), tiles.data());
    ht_tuning* tuning = ht_tuning_create(nullptr, tick_rate);
    run.time(state, [&] {
        ht_character* hero = ht_character_create(tuning, level->spawn.x, level->spawn.y);
        std::int64_t events = 0;
        for (const ht_input& input : run.c_inputs) events += ht_character_step(hero, world, &input);
        ht_destroy(hero);
        return events;
    });
}

void stock_game_in_cpp(benchmark::State& state) {
    const ApiRun run;
    const Adventure game =
        Adventure::from(load_world(HANGTIME_ARENA).value().atlas, {}, tick_rate).value();
    run.time(state, [&] {
        AdventureState now = game.start();
        std::int64_t events = 0;
        for (const Input& input : run.inputs)
            events += static_cast<std::int64_t>(game.step(now, input).size());
        return events;
    });
}

void stock_game_in_c(benchmark::State& state) {
    const ApiRun run;
    ht_game* game = ht_game_create(ht_level_load(HANGTIME_ARENA, nullptr),
                                   ht_tuning_create(nullptr, tick_rate), 1);
    run.time(state, [&] {
        ht_state* now = ht_state_create(game);
        std::int64_t events = 0;
        for (const ht_input& input : run.c_inputs) events += ht_state_step(now, &input, 1);
        ht_destroy(now);
        return events;
    });
}

BENCHMARK(character_in_cpp)->Name("c_api/character/cpp");
BENCHMARK(character_in_c)->Name("c_api/character/c");
BENCHMARK(stock_game_in_cpp)->Name("c_api/stock_game/cpp");
BENCHMARK(stock_game_in_c)->Name("c_api/stock_game/c");

}  // namespace
}  // namespace hangtime::bench
#endif
