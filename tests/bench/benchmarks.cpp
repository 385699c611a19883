#include <utility>
#include <vector>

#include <hangtime/base/math.hpp>
#include <hangtime/character/tuning.hpp>

#include "bench/arena.hpp"
#include "bench/rigs.hpp"

namespace hangtime::bench {
namespace {

void character(benchmark::State& state, const RigMaker& make_rig, Play play = Play::run_and_jump) {
    run_workload(state, make_rig, static_cast<std::size_t>(state.range(0)), play);
}

constexpr auto crowd_sizes = [](auto* family) {
    family->Arg(1)->Arg(100)->Arg(1000)->Unit(benchmark::kMillisecond);
};

Tuning precise() {
    Tuning tuning;
    apply_preset(tuning, "precise").value();
    return tuning;
}

Tuning every_move() {
    Tuning tuning;
    tuning.fast_fall.enabled = tuning.wall.enabled = tuning.climb.enabled = true;
    tuning.ledge_grab.enabled = tuning.crouch.enabled = tuning.dash.enabled = true;
    tuning.strike.enabled = true;
    tuning.jump.air_jumps = 1;
    tuning.run.wall_memory = 0.06;
    tuning.platform.memory = 0.16;
    return tuning;
}

// For another tuning, add a line with `on_tiles(tuning)`.
BENCHMARK_CAPTURE(character, hangtime, on_tiles())->Apply(crowd_sizes);
BENCHMARK_CAPTURE(character, hangtime_precise, on_tiles(precise()))->Apply(crowd_sizes);
BENCHMARK_CAPTURE(character, hangtime_every_move, on_tiles(every_move()),
                  Play::with_dashes_and_grabs)
    ->Apply(crowd_sizes);
BENCHMARK_CAPTURE(character, hangtime_stage, on_stage())->Apply(crowd_sizes);
BENCHMARK_CAPTURE(character, hangtime_on_box2d, on_box2d())->Apply(crowd_sizes);
BENCHMARK_CAPTURE(character, box2d_dynamic, box2d_dynamic())->Apply(crowd_sizes);
BENCHMARK_CAPTURE(character, bare_grid, bare_grid())->Apply(crowd_sizes);

/// The same 100 characters, in so many times the geometry.
void broad_phase(benchmark::State& state) {
    run_workload(state, on_polygons(static_cast<int>(state.range(0))), 100);
}
BENCHMARK(broad_phase)->Arg(1)->Arg(10)->Unit(benchmark::kMillisecond);

/// Digs or fills a cell and puts it back, anywhere in a map of so many arenas each way.
void tile_edit(benchmark::State& state, int across, int up) {
    const TileMap& pattern = arena()->tiles;
    const int width = pattern.width() * across;
    const int height = pattern.height() * up;
    std::vector<Tile> cells;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x)
            cells.push_back(pattern.at(x % pattern.width(), y % pattern.height()));
    }
    TileMap map;
    map.assign(width, height, std::move(cells)).value();

    Random random{1};
    while (state.KeepRunning()) {
        const int x = random.integer(0, width - 1);
        const int y = random.integer(0, height - 1);
        const Tile before = map.at(x, y);
        map.set(x, y, before == Tile::empty ? Tile::solid : Tile::empty);
        map.set(x, y, before);
    }
    state.SetItemsProcessed(2 * state.iterations());
    state.counters["cells"] = width * height;
}
BENCHMARK_CAPTURE(tile_edit, small, 1, 1);
BENCHMARK_CAPTURE(tile_edit, huge, 8, 32);

}  // namespace
}  // namespace hangtime::bench
