#include <cmath>

#include <hangtime/analysis/move_sheet.hpp>

#include "support/runner.hpp"

namespace hangtime::test {
namespace {

double figure_of(const JumpParams& jump, const char* key, int rate = 60) {
    const MoveSheet sheet = measure(Rules::from({.jump = jump}, rate).value());
    EXPECT_NE(sheet.find(key), nullptr) << key;
    return sheet.find(key) != nullptr ? sheet.find(key)->value : 0;
}

/// Of a default jump that is held for 0.1 s, and is then at 1.3125 and rising at 11.25.
double apex_after_release(const JumpParams& jump) {
    Runner runner{flat_ground(), {5, 1}, {.jump = jump}, 1000};
    return runner.hold(100, leap).until(Event::land).highest - 1;
}

TEST(JumpRules, HeightAndTimeComeTrueWhateverElseIsOn) {
    for (const JumpRelease release :
         {JumpRelease::scale, JumpRelease::clamp, JumpRelease::gravity, JumpRelease::sustain}) {
        for (const auto& [sustain, hang] :
             {std::pair{0.0, 0.0}, {0.17, 0.0}, {0.0, 3.0}, {0.39, 7.0}}) {
            const JumpParams jump{.height = 3.3,
                                  .time_to_apex = 0.43,
                                  .release = release,
                                  .sustain_time = sustain,
                                  .hang_speed = hang,
                                  .hang_gravity = 0.3,
                                  .run_bonus = 1,
                                  .boost = 2};
            for (const int rate : {11, 60}) {
                EXPECT_NEAR(figure_of(jump, "jump.height", rate), 3.3, 1e-6);
                EXPECT_NEAR(figure_of(jump, "jump.time_to_apex", rate), 0.43, 1e-6);
            }
        }
    }
}

TEST(JumpRules, ASustainedHangingJumpLiesOnOneCurveAtEveryRate) {
    const Tuning tuning{.jump = {.sustain_time = 0.13, .hang_speed = 2.5}};
    const TileMap perch = TileMap::from_rows({"#"}).value();
    Runner coarse{perch, {0.5, 1}, tuning, 10};
    Runner fine{perch, {0.5, 1}, tuning, 370};
    for (int tenth = 0; tenth < 15; ++tenth) {
        ASSERT_THAT(coarse.hold(1, leap_right).position(),
                    near(fine.hold(37, leap_right).position()))
            << tenth;
    }
}

TEST(JumpRules, EachReleaseRuleGivesItsOwnApex) {
    const auto rise = [](double speed, double gravity) {
        return 1.3125 + speed * speed / (2 * gravity);
    };
    EXPECT_NEAR(apex_after_release({.cut_multiplier = 0.2}), rise(2.25, 37.5), 1e-4);
    EXPECT_NEAR(apex_after_release({.release = JumpRelease::clamp, .cut_speed = 4}), rise(4, 37.5),
                1e-4);
    EXPECT_NEAR(apex_after_release({.release = JumpRelease::clamp, .cut_speed = 12}), 3, 1e-4);
    EXPECT_NEAR(apex_after_release({.release = JumpRelease::gravity}), rise(11.25, 112.5), 1e-4);
    // 10 tiles/s for 0.2 s and then gravity 50 make 3 tiles in 0.4 s.
    EXPECT_NEAR(apex_after_release({.release = JumpRelease::sustain, .sustain_time = 0.2}),
                1 + 100.0 / 100, 1e-4);
}

TEST(JumpRules, AHeldJumpHangsNearItsApex) {
    const Tuning tuning{.jump = {.hang_speed = 3, .hang_gravity = 0.25}};
    Runner runner{flat_ground(), {5, 1}, tuning, 100};
    const double first = runner.hold(1, leap).velocity().y;
    const double lost_per_tick = first - runner.hold(1, leap).velocity().y;
    const double just_before = runner.hold(37, leap).velocity().y;
    EXPECT_NEAR(just_before, lost_per_tick * 0.25, 1e-9);
    EXPECT_NEAR(runner.hold(2, leap).velocity().y, -just_before * 1.8, 1e-9);
}

TEST(JumpRules, RunSpeedAddsHeightInProportion) {
    EXPECT_NEAR(figure_of({.run_bonus = 1}, "running_jump.height"), 4, 1e-6);
    EXPECT_NEAR(figure_of({.run_bonus = 1}, "running_jump.time_to_apex"), 0.4, 1e-6);
    Runner runner{flat_ground(), {5, 1}, {.jump = {.run_bonus = 1}}};
    EXPECT_NEAR(runner.hold(30, {{}, {0.5, 0}}).until(Event::land, leap).highest, 1 + 3.5, 1e-9);
}

TEST(JumpRules, AnAirJumpRisesItsShareOfTheHeight) {
    const Tuning tuning{
        .jump = {.air_jumps = 1, .air_jump_multiplier = 0.5, .sustain_time = 0.1, .hang_speed = 2}};
    Runner runner{flat_ground(), {5, 9}, tuning, 1000};
    EXPECT_NEAR(runner.until(Event::land, leap).highest, 9 + 1.5, 1e-5);
}

TEST(JumpRules, WhatNoCurveCanDoIsRefusedWithTheReason) {
    const Problem sustain = Rules::from({.jump = {.sustain_time = 0.4}}, 60).error();
    EXPECT_EQ(sustain.key, "jump.sustain_time");
    EXPECT_THAT(sustain.message, testing::HasSubstr("time_to_apex"));
    const Problem hang = Rules::from({.jump = {.hang_speed = 16}}, 60).error();
    EXPECT_EQ(hang.key, "jump.hang_speed");
    EXPECT_THAT(hang.message, testing::HasSubstr("15 tiles/s"));
}

TEST(JumpRules, SpeedAboveTheTopBleedsOffGentlyWhileTheDirectionIsHeld) {
    Runner runner{flat_ground(), {5, 1}};
    runner.hero.body.velocity.x = 20;
    EXPECT_NEAR(runner.hold(12, right).velocity().x, 20 - 30 * 0.2, 1e-9);
    EXPECT_EQ(runner.hold(13, right).velocity().x, 8);
}

}  // namespace
}  // namespace hangtime::test
