// Actors skip the world's queries where they can. Here that is compared with asking on every tick.
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <hangtime/base/math.hpp>
#include <hangtime/stage/game.hpp>
#include <hangtime/things/adventure.hpp>

namespace hangtime {
namespace {

/// Counts the questions that it passes on.
struct CountedWorld final : World {
    CountedWorld(const World& asked, int& count) : world{asked}, questions{count} {}

    void gather(const Box& area, SurfaceList& surfaces) const override {
        ++questions;
        world.gather(area, surfaces);
    }
    bool solid_at(Vec2 point, Layers mask) const override { return world.solid_at(point, mask); }
    bool surely_empty(const Box& area) const override { return world.surely_empty(area); }
    void sense(const Box& area, Layers mask, SensorList& sensors) const override {
        world.sense(area, mask, sensors);
    }

    const World& world;
    int& questions;
};

/// Long floors with pits, spikes, walls, slopes, shelves and ice here and there, and a lift.
Level cluttered_floor(Random& random) {
    constexpr std::size_t width = 90;
    std::vector<std::string> rows(8, std::string(width, '.'));
    rows[7] = std::string(width, '#');
    for (std::size_t x = 2; x < width - 8; x += static_cast<std::size_t>(random.integer(6, 14))) {
        switch (random.integer(0, 5)) {
            case 0: rows[7][x] = '.'; break;
            case 1: rows[6][x] = '^'; break;
            case 2: rows[6][x] = '#'; break;
            case 3: rows[6].replace(x, 4, "/##\\"); break;
            case 4: rows[4].replace(x, 5, "====="); break;
            default: rows[3].replace(x, 2, "##");
        }
    }
    rows[0][width / 2] = 'P';
    Level level = Level::from_rows(std::vector<std::string_view>{rows.begin(), rows.end()}).value();
    Shape ice = Shape::box({{90, 0}, {96, 1}});
    ice.material.grip = 0.2;
    level.shapes = ShapeWorld::from({ice, Shape::box({{96, 0}, {110, 1}})}).value();
    const double x = random.real(0, 80);
    level.platforms.emplace_back(Shape::box({{x, 1}, {x + 1, 1.5}}),
                                 PlatformPath{.offset = {3, 2}, .speed = 2});
    return level;
}

Tuning random_actors(Random& random) {
    Tuning tuning;
    tuning.strike.enabled = true;
    for (ActorParams* kind : {&tuning.walker, &tuning.thorny, &tuning.hopper.actor}) {
        kind->speed = random.real(0.5, 9);
        kind->width = random.real(0.4, 1.5);
        kind->height = random.real(0.4, 1.2);
    }
    tuning.hopper.hop_height = random.real(0.5, 3);
    tuning.hopper.rest_time = random.real(0, 1);
    return tuning;
}

/// Plays ten seconds, with a retune half way, and returns the hash of every tick. On even seeds
/// crates fall among the actors, and the player pushes them.
std::vector<std::uint64_t> play_among_actors(std::uint64_t seed, const Box& unchanged,
                                             int& questions) {
    Random random{seed};
    const int rate = std::array{30, 60, 144}[seed % 3];
    const auto level = std::make_shared<const Level>(cluttered_floor(random));
    Things things;
    for (int i = 0; i < 15; ++i) {
        const Vec2 feet{random.real(1, 109), i % 4 == 0 ? random.real(1, 5) : 1};
        things.actors.push_back({static_cast<ActorKind>(i % 3), feet});
    }
    things.flips = {Shape::box({{20, 1}, {22, 4}})};
    Stage stage = Stage::from(level, random_actors(random), rate).value();
    const AnyGame described{Adventure::from(stage, things).value()};
    Actors cast = Actors::from(things, *level, stage.rules()).value();
    AdventureState state{stage.start()};
    state.actors = cast.start(state.stage.players, stage.world_at(0));

    std::vector<Box> boxes(seed % 2 == 0 ? 10 : 0);
    for (Box& box : boxes)
        box = Box::standing_at({random.real(1, 109), random.real(1, 30)}, {1, 1});
    const CrateRules crate_rules = CrateRules::from(stage.rules());
    state.crates = Crates::from(boxes, crate_rules, stage.world_at(0));

    std::vector<std::uint64_t> hashes;
    Controls controls;
    for (Ticks tick = 1; tick <= 10 * rate; ++tick) {
        if (tick == 5 * rate) {
            stage = stage.retuned(random_actors(random), rate).value();
            cast = cast.retuned(stage.rules()).value();
        }
        if (tick % rate == 1) controls.stick.x = random.integer(-1, 1);
        controls.held = random.chance(0.5) ? Button::attack : Button::jump;
        const Input input = Input::from(controls);
        const LevelView bare = stage.world_at(tick);
        const Pusher pusher = Pusher::from(state.stage.hero(), stage.rules(), input);
        step_crates(state.crates, crate_rules, bare, {&pusher, 1});
        const CrateWorld world{bare, state.crates};
        Events events = stage.step(state.stage, input, world);
        cast.step(state.actors, state.stage.players, {&input, 1}, CountedWorld{world, questions},
                  tick, events, unchanged, &state.crates);
        hashes.push_back(described.table().hash(&state) + events.size());
    }
    return hashes;
}

TEST(Actors, MoveTheSameWithFewerQuestionsWhereTheWorldIsUnchanged) {
    int always = 0;
    int seldom = 0;
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        EXPECT_TRUE(play_among_actors(seed, {}, always) ==
                    play_among_actors(seed, Box{}.grown(1000), seldom))
            << "seed " << seed;
    }
    EXPECT_LT(seldom, always * 3 / 4);
}

}  // namespace
}  // namespace hangtime
