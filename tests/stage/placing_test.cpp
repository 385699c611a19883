// Spawning, respawning and teleporting.
#include <hangtime/character/combat.hpp>
#include <hangtime/character/tuning.hpp>

#include "support/play.hpp"

namespace hangtime::test {
namespace {

/// A floor one tile thick, with its top at y = 1, and these shapes.
Level on_thin_floor(std::vector<Shape> shapes, Vec2 spawn) {
    shapes.push_back(Shape::box({{-20, 0}, {40, 1}}));
    return {.shapes = ShapeWorld::from(shapes).value(), .spawn = spawn};
}

void kill(Play& play, Vec2 checkpoint) {
    play.state.players[0].checkpoint = checkpoint;
    play.state.players[0].dead_ticks = 1;
    play.hold(1);
}

TEST(Placing, ABodyInACrawlSpaceCrouchesOrGoesOutSideways) {
    for (const double roof : {1.7, 13.0}) {
        const Level level = on_thin_floor({Shape::box({{5, 1.6}, {15, roof}})}, {1, 1});
        Play crouching{level, {.crouch = {.enabled = true}}};
        kill(crouching, {7.5, 1});
        EXPECT_EQ(crouching.hold(30).position(), (Vec2{7.5, 1}));
        EXPECT_EQ(crouching.state.hero().body.size.y, 0.5);

        Play upright{level};
        kill(upright, {7.5, 1});
        EXPECT_EQ(upright.hold(30).position(), (Vec2{5 - 0.375, 1}));
    }
}

TEST(Placing, ABodyIsNotPutThroughAOneWayFloorOrTheFloorUnderARock) {
    Shape ledge = Shape::box({{0, 4}, {20, 5}});
    ledge.one_way = true;
    EXPECT_EQ(Play(on_thin_floor({ledge, Shape::box({{5, 5.6}, {9, 13}})}, {6, 5})).position(),
              (Vec2{5 - 0.375, 5}));
    Level rock = Level::from_rows({"..#######.", "..#######.", "..#######.", "..#######.",
                                   "P.#######.", "##########"})
                     .value();
    rock.spawn = {5, 1};
    EXPECT_EQ(Play(rock).position(), (Vec2{2 - 0.375, 1}));
}

TEST(Placing, FeetThatAreALittleUnderALineAreLiftedOntoIt) {
    const Shape line{.points = {{0, 5}, {9, 5}}, .closed = false};
    EXPECT_NEAR(Play(on_thin_floor({line}, {4, 4.7})).position().y, 5, 1e-9);
}

TEST(Placing, ACrushedBodyComesBackInItsOwnRoom) {
    Level level = on_thin_floor({Shape::box({{0, -3}, {8, -2}})}, {3.5, 1});
    level.platforms.emplace_back(Shape::box({{1, 4}, {6, 7}}), PlatformPath{{0, -3}, 2});
    Play play{level};
    for (int tick = 0; tick < 400; ++tick) ASSERT_GE(play.hold(1).position().y, 1 - 1e-9);
    EXPECT_GE(play.count(Event::respawn), 1);
}

TEST(Placing, ARespawnDeepInRockSaysOnceThatItIsStuck) {
    Play play{on_thin_floor({Shape::box({{5, 1}, {25, 21}})}, {1, 1})};
    kill(play, {15, 10});
    EXPECT_EQ(play.hold(30).count(Event::stuck), 1);
}

TEST(Placing, ATeleportLeavesNothingOfAMove) {
    Tuning tuning;
    apply_preset(tuning, "precise").value();
    const auto after_teleport = [&](Ticks dashing) {
        Runner runner{flat_ground(), {5, 1}, tuning};
        runner.hold(dashing, {{Button::right, Button::dash}});
        runner.hero.teleport({50, 1});
        return runner.hold(1, leap_right).velocity();
    };
    // The boost of 5, and a tick of acceleration in the air.
    EXPECT_NEAR(after_teleport(0).x, 5 + 125 * 0.65 / 60, 1e-9);
    for (Ticks dashing = 1; dashing < 12; ++dashing)
        EXPECT_EQ(after_teleport(dashing), after_teleport(0)) << dashing;
}

struct Charge {
    struct State {
        int ticks = 0;
    };
    static void choose(Tick& tick, State& state) {
        if (!tick.input.held.has(Button::custom1)) return tick.end();
        tick.begin();
        ++state.ticks;
    }
};

TEST(Placing, ATeleportResetsAGamesOwnMoveOnlyIfItIsUnderWay) {
    Tuning tuning;
    tuning.moves.add<Charge>("charge");
    for (const Ticks idle_ticks : {0, 1}) {
        Runner runner{flat_ground(), {5, 1}, tuning};
        runner.hold(9, {Button::custom1}).hold(idle_ticks).hero.teleport({50, 1});
        EXPECT_EQ(tuning.moves.state_of<Charge>(runner.hold(1).hero).ticks, 9 * idle_ticks);
    }
}

TEST(Placing, ASpringThatEndsADashLeavesNoneOfItsSpeedToAJump) {
    Runner runner{flat_ground(), {5, 9}, {.jump = {.air_jumps = 1}, .dash = {.enabled = true}}};
    runner.hold(2, {{Button::right, Button::dash}});
    spring(runner.hero, runner.rules, 1);
    runner.hero.body.velocity.x = 1;
    EXPECT_LT(runner.hold(1, leap_right).velocity().x, 2);
    EXPECT_EQ(runner.count(Event::air_jump), 1);
}

}  // namespace
}  // namespace hangtime::test
