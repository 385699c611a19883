// One hero in the arena with 10,000 things all around it, and on curves of many sides.
#include "bench/distant.hpp"

#include <string>
#include <utility>

#include <hangtime/base/math.hpp>
#include <hangtime/things/adventure.hpp>

#include "bench/arena.hpp"
#include "bench/workload.hpp"

namespace hangtime::bench {
namespace {

constexpr std::size_t distant_count = 10'000;
constexpr std::size_t distant_ticks = 1200;

struct Scatter {
    Level level = *arena();
    Things things;
    std::vector<Shape> shapes;
    std::vector<SensorArea> areas;
};

enum class Stepper { character, stage, adventure };

struct Kind {
    const char* name;
    Stepper least;  ///< The first that knows of it.
    void (*add)(Scatter& to, const Box& box);
};

const PlatformPath shuttle{.offset = {2, 1}, .speed = 2};

const std::vector<Kind> kinds{
    {"none", Stepper::character, [](Scatter&, const Box&) {}},
    {"platforms", Stepper::character,
     [](Scatter& to, const Box& box) {
         to.level.platforms.emplace_back(Shape::box(box), shuttle);
     }},
    {"shapes", Stepper::character,
     [](Scatter& to, const Box& box) { to.shapes.push_back(Shape::box(box)); }},
    {"zones", Stepper::stage,
     [](Scatter& to, const Box& box) {
         to.level.zones.push_back({Shape::box(box), {1, 0}, {{"jump.height", 2}}});
     }},
    {"springs", Stepper::stage,
     [](Scatter& to, const Box& box) { to.level.springs.push_back({box}); }},
    {"pickups", Stepper::stage,
     [](Scatter& to, const Box& box) { to.level.pickups.push_back({box}); }},
    {"checkpoints", Stepper::stage,
     [](Scatter& to, const Box& box) { to.level.checkpoints.push_back(box); }},
    {"sensors", Stepper::stage,
     [](Scatter& to, const Box& box) {
         to.areas.push_back({Shape::box(box), static_cast<SensorKind>(1 + to.areas.size() % 4)});
     }},
    {"camera_rooms", Stepper::stage,
     [](Scatter& to, const Box& box) { to.level.camera_rooms.push_back(box); }},
    {"doors", Stepper::adventure,
     [](Scatter& to, const Box& box) {
         to.things.doors.push_back({box, to.things.flag("a")});
     }},
    {"keys", Stepper::adventure,
     [](Scatter& to, const Box& box) {
         to.things.keys.push_back({box, to.things.flag("a")});
     }},
    {"switches", Stepper::adventure,
     [](Scatter& to, const Box& box) {
         to.things.switches.push_back({box, to.things.flag("a")});
     }},
    {"crumbles", Stepper::adventure,
     [](Scatter& to, const Box& box) { to.things.crumbles.push_back({box}); }},
    {"portals", Stepper::adventure,
     [](Scatter& to, const Box& box) {
         to.things.portals.push_back({box, box.max});
     }},
    {"ropes", Stepper::adventure,
     [](Scatter& to, const Box& box) {
         to.things.ropes.push_back({box.max, 2});
     }},
    {"pools", Stepper::adventure,
     [](Scatter& to, const Box& box) { to.things.pools.push_back(box); }},
    {"movers", Stepper::adventure,
     [](Scatter& to, const Box& box) {
         to.things.movers.push_back({Shape::box(box), shuttle, to.things.flag("a")});
     }},
    {"hazards", Stepper::adventure,
     [](Scatter& to, const Box& box) {
         to.things.movers.push_back({.shape = Shape::box(box), .path = shuttle, .hazard = true});
     }},
};

/// They lie on every side of the arena, so that one test of their common bounds does not do.
Scatter scattered(const Kind& kind) {
    Random random{1};
    Scatter made;
    made.level.spawn = random_spawn(random);
    const Box kept_clear = Box{{}, made.level.size}.grown(10);
    for (std::size_t count = 0; count < distant_count;) {
        const Vec2 corner{1.0 * random.integer(-400, 600), 1.0 * random.integer(-200, 300)};
        if (kept_clear.contains(corner)) continue;
        kind.add(made, {corner, corner + Vec2{1, 1}});
        ++count;
    }
    made.level.shapes = ShapeWorld::from(std::move(made.shapes), std::move(made.areas)).value();
    return made;
}

/// Times `take_tick(now, input)` from `start`, and returns the last state.
template <class State, class TakeTick>
State time_ticks(benchmark::State& state, const State& start, const std::vector<Input>& inputs,
                 const TakeTick& take_tick) {
    State now = start;
    while (state.KeepRunning()) {
        now = start;
        for (const Input& input : inputs) benchmark::DoNotOptimize(take_tick(now, input));
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(inputs));
    return now;
}

void time_distant(benchmark::State& state, const Kind& kind, Stepper stepper) {
    const Scatter made = scattered(kind);
    const Stage stage = Stage::from(std::make_shared<Level>(made.level), {}, tick_rate).value();
    Random random{2};
    const std::vector<Input> inputs = random_inputs(random, distant_ticks);

    Character end;
    if (stepper == Stepper::character) {
        end = time_ticks(state, stage.start().hero(), inputs,
                         [&](Character& now, const Input& input) {
                             return step(now, stage.rules(), input, stage.world_at(now.tick + 1));
                         });
    } else if (stepper == Stepper::stage) {
        end = time_ticks(state, stage.start(), inputs, [&](StageState& now, const Input& input) {
                  return stage.step(now, input);
              }).hero();
    } else {
        const Adventure game = Adventure::from(stage, made.things).value();
        end = time_ticks(state, game.start(), inputs, [&](AdventureState& now, const Input& input) {
                  return game.step(now, input);
              }).hero();
    }

    const Stage bare = Stage::from(arena(), {}, tick_rate).value();
    StageState alone = bare.start_at(made.level.spawn);
    for (const Input& input : inputs) bare.step(alone, input);
    if (end.body.position != alone.hero().body.position)
        state.SkipWithError("the run is not the same as in the bare arena");
}

/// A run over hills of so many sides a tile, which are fixed or are a platform.
void curve(benchmark::State& state, bool moves) {
    constexpr int width = 40;
    const auto sides = static_cast<int>(state.range(0));
    Shape hills{{{width, 0}, {0, 0}}};
    for (int i = 0; i <= width * sides; ++i) {
        const double x = 1.0 * i / sides;
        hills.points.push_back({x, 5 + math::sin(x / 2)});
    }
    Level level{.spawn = {3, 7}};
    if (moves)
        level.platforms.push_back({hills, {.offset = {1, 1}, .speed = 1}});
    else
        level.shapes = ShapeWorld::from({hills}).value();
    const Stage stage = Stage::from(std::make_shared<Level>(level), {}, tick_rate).value();
    StageState landed = stage.start();
    for (int tick = 0; tick < tick_rate; ++tick) stage.step(landed, Input{});

    const std::vector<Input> inputs(200, Input::from({Button::right}, Button::right));
    const Body end =
        time_ticks(state, landed, inputs,
                   [&](StageState& now, const Input& input) { return stage.step(now, input); })
            .hero()
            .body;
    if (!end.grounded || end.position.x < 25)
        state.SkipWithError("the hero did not cross the hills");
}
BENCHMARK_CAPTURE(curve, fixed, false)->RangeMultiplier(2)->Range(32, 256);
BENCHMARK_CAPTURE(curve, moving, true)->RangeMultiplier(2)->Range(32, 256);

}  // namespace

std::vector<std::pair<std::string, std::string>> register_distant_rigs() {
    std::vector<std::pair<std::string, std::string>> pairs;
    for (const auto& [stepper, prefix] : {std::pair{Stepper::character, "distant/step/"},
                                          std::pair{Stepper::stage, "distant/stage/"},
                                          std::pair{Stepper::adventure, "distant/adventure/"}}) {
        for (const Kind& kind : kinds) {
            if (stepper < kind.least) continue;
            const std::string name = std::string{prefix} + kind.name;
            // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it
            benchmark::RegisterBenchmark(name.c_str(), time_distant, kind, stepper);
            if (&kind != kinds.data()) pairs.emplace_back(name, std::string{prefix} + "none");
        }
    }
    return pairs;
}

}  // namespace hangtime::bench
