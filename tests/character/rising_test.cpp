// What a jump or a bounce does to a body that is already moving up or down.
#include <hangtime/character/combat.hpp>
#include <hangtime/character/tuning.hpp>

#include "support/play.hpp"

namespace hangtime::test {
namespace {

/// How far below an apex the nearest tick of the default tuning can be at 60 Hz.
constexpr double apex_slack = 67.5 / 3600 / 2;

TEST(Rising, AnAirJumpWaitsWhileASpringGoesHigher) {
    for (const Ticks held : {1, 5}) {
        Runner runner{flat_ground(), {5, 1}, {.jump = {.air_jumps = 1}}};
        spring(runner.hero, runner.rules, 10);
        runner.hold(2).hold(held, leap).hold(50);
        EXPECT_NEAR(runner.highest, 11, apex_slack);
        EXPECT_EQ(runner.count(Event::air_jump), 0);
        EXPECT_EQ(runner.hero.air_jumps_used, 0);
    }
}

TEST(Rising, AJumpThatWouldGoHigherIsNeverCutBelowTheEarlierApex) {
    for (const JumpRelease release :
         {JumpRelease::scale, JumpRelease::clamp, JumpRelease::gravity}) {
        Runner runner{flat_ground(), {5, 1}, {.jump = {.air_jumps = 1, .release = release}}};
        spring(runner.hero, runner.rules, 2.5);
        runner.hold(1, leap).hold(40);
        EXPECT_EQ(runner.count(Event::air_jump), 1);
        EXPECT_NEAR(runner.highest, 3.5, apex_slack);
    }
}

TEST(Rising, AWallJumpPushesAwayAndKeepsAFasterRise) {
    const ShapeWorld wall = ShapeWorld::from({Shape::box({{5.375, 0}, {7, 40}})}).value();
    Runner runner{wall, {5, 1}, {.wall = {.enabled = true}}};
    spring(runner.hero, runner.rules, 10);
    runner.hold(2).hold(1, leap);
    EXPECT_EQ(runner.count(Event::wall_jump), 1);
    EXPECT_LT(runner.velocity().x, -8);
    EXPECT_NEAR(runner.hold(60).highest, 11, apex_slack);
}

const ShapeWorld& long_hill() {
    static const ShapeWorld hill =
        ShapeWorld::from({Shape{{{-50, 0}, {200, 0}, {200, 195}, {6, 1}, {-50, 1}}}}).value();
    return hill;
}

TEST(Rising, AJumpLeavesASlopeAtAnySpeedAndAnyMoment) {
    for (const char* preset : {"default", "precise", "momentum", "knight"}) {
        for (const double speed : {11.25, 15.0, 30.0}) {
            for (Ticks run_up = 1; run_up < 50; ++run_up) {
                SCOPED_TRACE(::testing::PrintToString(std::tuple{preset, speed, run_up}));
                Tuning tuning;
                apply_preset(tuning, preset).value();
                tuning.run.max_speed = speed;
                Runner runner{long_hill(), {1.5, 1}, tuning};
                runner.hold(run_up, right).hold(3, leap_right);
                EXPECT_EQ(runner.count(Event::jump), 1);
                EXPECT_EQ(runner.count(Event::land), 0);
            }
        }
    }
}

TEST(Rising, AFastJumpGainsOnASlopeAtAThirdOfItsSpeed) {
    // Launch speed 15 and gravity 37.5: a gain of 5 tiles/s lasts 2 * 5 / 37.5 s, or 16 ticks.
    Runner runner{long_hill(), {1.5, 1}, {.run = {.max_speed = 20}}};
    runner.hold(60, right).hold(1, leap_right);
    EXPECT_NEAR(runner.velocity().y, 20 + 5 - 37.5 / 60, 1e-9);
    EXPECT_FALSE(runner.hold(14, leap_right).grounded());
    EXPECT_TRUE(runner.hold(2, leap_right).grounded());
}

TEST(Rising, AJumpThatClearsASlopeKeepsItsTypedSpeed) {
    Runner runner{long_hill(), {1.5, 1}};
    runner.hold(60, right).hold(1, leap_right);
    EXPECT_NEAR(runner.velocity().y, 15 - 37.5 / 60, 1e-9);
}

TEST(Rising, ABounceRisesItsShareSquaredOfTheDropAndComesToRest) {
    for (const double fall_multiplier : {0.5, 1.0, 1.8, 3.5}) {
        const Tuning tuning{.jump = {.fall_multiplier = fall_multiplier},
                            .material = {.bounce = 0.8}};
        Runner runner{flat_ground(), {5, 2}, tuning, 1000};
        runner.until(Event::bounce).highest = 0;
        EXPECT_NEAR(runner.until(Event::bounce).highest, 1 + 0.8 * 0.8, 1e-4) << fall_multiplier;
        EXPECT_TRUE(runner.hold(5000).grounded());
    }
}

}  // namespace
}  // namespace hangtime::test
