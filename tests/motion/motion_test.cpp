#include <gtest/gtest.h>

#include <hangtime/input/input.hpp>
#include <hangtime/motion/jump.hpp>
#include <hangtime/motion/run.hpp>

namespace hangtime {
namespace {

constexpr double exact = 1e-12;

TEST(Run, ReachesTopSpeedInATenthOfASecondAndNeverOvershoots) {
    EXPECT_NEAR(run({}, 0, 1, 1, 0.1).distance, 0.4, exact);
    EXPECT_EQ(run({}, 0, 1, 1, 0.1).velocity, 8);
    EXPECT_NEAR(run({}, 0, -1, 1, 1).distance, -0.4 - 0.9 * 8, exact);
    EXPECT_EQ(run({}, 0, -1, 1, 1).velocity, -8);
}

TEST(Run, StopsInFourFifteenthsOfATile) {
    EXPECT_NEAR(run({}, 8, 0, 1, 5).distance, 4.0 / 15, exact);
    EXPECT_EQ(run({}, 8, 0, 1, 1.0 / 15).velocity, 0);
}

TEST(Run, TurnsAtTheTurnRateOnlyUntilItStands) {
    EXPECT_NEAR(run({}, 8, -1, 1, 0.05).distance, 0.2, exact);
    EXPECT_NEAR(run({}, 8, -1, 1, 0.1).velocity, -4, exact);
    EXPECT_NEAR(run({}, 8, -1, 1, 0.15).distance, 0.2 - 0.4, exact);
}

TEST(Run, AirControlScalesEveryRate) {
    EXPECT_NEAR(run({}, 0, 1, 0.65, 1.0 / 13).velocity, 4, exact);
    EXPECT_NEAR(run({}, 8, 0, 0.65, 0.1).velocity, 8 - 7.8, exact);
    EXPECT_NEAR(run({}, 8, -1, 0.65, 0.05).velocity, 8 - 5.2, exact);
    EXPECT_EQ(run({}, 8, -1, 0, 1).distance, 8);
}

TEST(Run, HalfAStickGivesHalfTheSpeed) {
    EXPECT_EQ(run({}, 0, 0.5, 1, 1).velocity, 4);
    EXPECT_NEAR(run({}, 8, 0.5, 1, 0.025).velocity, 6, exact);
}

TEST(Approach, HoldsTheTargetOnceItIsReached) {
    EXPECT_NEAR(approach(1, 5, 2, 3).distance, 3 * 2 + 5, exact);
    EXPECT_EQ(approach(1, 5, 2, 0).velocity, 1);
}

TEST(JumpCurve, FollowsFromHeightAndTime) {
    const JumpCurve curve = JumpCurve::from({}).value();
    EXPECT_NEAR(curve.launch_speed, 15, exact);
    EXPECT_NEAR(curve.gravity.rising, 37.5, exact);
    EXPECT_NEAR(curve.gravity.falling, 67.5, exact);
    EXPECT_NEAR(time_to_apex(curve.gravity, 15), 0.4, exact);
    EXPECT_NEAR(fall(curve.gravity, 15, 0.4).distance, 3, exact);
    EXPECT_EQ(fall(curve.gravity, 15, 0.4 + 8.0 / 27).velocity, -20);
    EXPECT_NEAR(fall(curve.gravity, 15, 0.698148).distance, 0, 1e-5);
}

TEST(JumpCurve, RefusesAJumpOfNoHeight) {
    EXPECT_EQ(JumpCurve::from({.height = 0}).error().key, "height");
}

TEST(Jump, IsCutOnceOnRelease) {
    const JumpCurve curve = JumpCurve::from({}).value();
    Jump jump;
    const Travel held = fall(jump.gravity(curve), jump.launch(curve, curve.launch_speed), 0.1);
    EXPECT_NEAR(held.distance, 1.3125, exact);
    const double cut = jump.release(curve, held.velocity);
    EXPECT_NEAR(cut, 5.625, exact);
    EXPECT_EQ(jump.release(curve, cut), cut);
    const Gravity gravity = jump.gravity(curve);
    EXPECT_NEAR(held.distance + fall(gravity, cut, time_to_apex(gravity, cut)).distance, 1.734375,
                exact);
}

TEST(Jump, ReleaseDoesNotSlowAFall) {
    const JumpCurve curve = JumpCurve::from({}).value();
    Jump jump;
    jump.launch(curve, 15);
    EXPECT_EQ(jump.release(curve, -3), -3);
}

TEST(Coyote, StaysOpenForItsWindowUnlessSpent) {
    Coyote coyote;
    EXPECT_FALSE(coyote.open(6));
    coyote.update(true);
    for (int tick = 1; tick <= 7; ++tick) {
        coyote.update(false);
        EXPECT_EQ(coyote.open(6), tick <= 6);
    }
    coyote.update(true);
    coyote.spend();
    EXPECT_FALSE(coyote.open(6));
}

TEST(InputBuffer, KeepsEachButtonsPressForItsWindowAndGivesItOnce) {
    InputBuffer buffer;
    buffer.record({Button::dash, Button::custom8});
    for (int tick = 0; tick < 3; ++tick) buffer.advance();
    EXPECT_FALSE(buffer.has(Button::jump, 100));
    EXPECT_FALSE(buffer.take(Button::dash, 2));
    EXPECT_TRUE(buffer.take(Button::dash, 3));
    EXPECT_FALSE(buffer.take(Button::dash, 3));
    EXPECT_TRUE(buffer.take(Button::custom8, 3));
}

}  // namespace
}  // namespace hangtime
