#include <cmath>

#include "character/moves/arena.hpp"

namespace hangtime::test {
namespace {

struct Dashing : Arena {
    Dashing() { tuning.dash.enabled = true; }
};
INSTANTIATE_TEST_SUITE_P(Moves, Dashing, rates_and_sides());

TEST_P(Dashing, CoversThreeTilesInItsTimeAndLeavesAtTheExitSpeed) {
    start();
    const auto whole = static_cast<Ticks>(std::ceil(0.15 * rate - 1e-9));
    hold(whole - 1, {ahead, Button::dash});
    EXPECT_TRUE(doing(Move::dash));
    hold(1, ahead);
    EXPECT_FALSE(doing(Move::dash));
    EXPECT_NEAR(x(), 3 + 8 * (whole * dt - 0.15), exact);
    EXPECT_NEAR(vx(), 8, exact);
    EXPECT_EQ(count(Event::dash), 1);
}

TEST_P(Dashing, GoesAsFarInEachOfEightDirections) {
    tuning.dash.exit_speed = 0;
    tuning.dash.time = 0.5;
    for (const Vec2 aim :
         {Vec2{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}) {
        start({0, 20});
        runner->hold(ticks(0.5), {Button::dash, aim});
        EXPECT_NEAR(length(runner->position() - place({0, 20}) - normalized(aim) * 3), 0, exact);
    }
}

TEST_P(Dashing, InTwoDirectionsItIgnoresUpAndGoesTheWayItFaces) {
    tuning.dash.directions = DashDirections::two;
    start({0, 20});
    hold(ticks(0.1), {Button::up, Button::dash});
    EXPECT_NEAR(x(), 20 * ticks(0.1) * dt, exact);
    EXPECT_EQ(y(), 20);
}

TEST_P(Dashing, StandsStillForTheFreezeAndIsAimedAfterIt) {
    tuning.dash.freeze_time = 0.1;
    start({0, 20});
    hold(ticks(0.1), {ahead, Button::dash});
    EXPECT_EQ(runner->position(), place({0, 20}));
    hold(1, back);
    EXPECT_NEAR(x(), -20 * dt, exact);
    EXPECT_EQ(runner->first(Event::dash).tick, ticks(0.1) + 1);
}

TEST_P(Dashing, TheCooldownAndTheBufferHoldToTheTick) {
    for (const int early : {0, 1}) {
        start();
        hold(ticks(0.3) - ticks(0.1) - early - 1, Button::dash);
        hold(1);
        hold(ticks(0.1) + early, Button::dash);
        EXPECT_EQ(count(Event::dash), 1);
        hold(1);
        EXPECT_EQ(count(Event::dash), 2 - early);
    }
}

TEST_P(Dashing, ChargesComeBackOnlyOnTheGround) {
    tuning.dash.charges = 2;
    start({0, 60});
    for (int press = 0; press < 3; ++press) {
        hold(ticks(0.4), Button::dash);
        hold(1);
    }
    EXPECT_EQ(count(Event::dash), 2);
    until(Event::land);
    hold(1, Button::dash);
    EXPECT_EQ(count(Event::dash), 3);
}

TEST_P(Dashing, SlipsOverAndUnderCornersWithinTheNudge) {
    fill({2, 10}, {8, 11});
    for (const double feet : {10.71, 9.29, 10.69, 9.31}) {
        start({0, feet});
        hold(ticks(0.14), Button::dash);
        EXPECT_EQ(x() > 2, feet > 10.7 || feet < 9.3) << feet;
    }
}

TEST_P(Dashing, PopsOntoAOneWayPlatformJustAboveItsFeet) {
    fill({-1, 10}, {8, 11}, Tile::one_way);
    start({0, 10.75});
    hold(ticks(1), Button::dash);
    EXPECT_NEAR(y(), 11, exact);
    EXPECT_NEAR(highest(), 11, exact);
}

TEST_P(Dashing, AWallStopsItWithOneBump) {
    fill({2, 1}, {3, 9});
    start();
    hold(ticks(0.5), {ahead, Button::dash});
    EXPECT_NEAR(x(), 2 - half_width, exact);
    EXPECT_EQ(count(Event::bump), 1);
    EXPECT_NEAR(runner->first(Event::bump).strength, 20, exact);
}

TEST_P(Dashing, AJumpOutOfItKeepsItsSpeedWhichThenBleedsOff) {
    start();
    hold(2, {ahead, Button::dash});
    hold(ticks(0.2), {ahead, Button::jump});
    EXPECT_NEAR(vx(), 20 - 30 * 0.65 * ticks(0.2) * dt, exact);
    until(Event::land, {ahead, Button::jump});
    EXPECT_NEAR(highest(), 4, apex_slack());
    EXPECT_EQ(jumps(), 1);
}

TEST_P(Dashing, AJumpPressedDuringTheFreezeIsAJumpOutOfTheDash) {
    tuning.dash.freeze_time = 0.1;
    start();
    hold(1, {ahead, Button::dash});
    until(Event::jump, {ahead, Button::jump});
    EXPECT_EQ(count(Event::dash), 1);
    EXPECT_NEAR(vx(), 20 - 30 * 0.65 * dt, exact);
}

TEST_P(Dashing, AnUpwardDashLeavesNoGroundJumpInTheAir) {
    start();
    hold(2, {Button::up, Button::dash});
    hold(2, Button::jump);
    EXPECT_EQ(jumps(), 0);
}

TEST_P(Dashing, LockedItFinishesButDoesNotStart) {
    start();
    hold(1, Button::dash);
    hero().locked.set(Move::dash);
    hold(ticks(1));
    EXPECT_GT(x(), 3);
    hold(ticks(1), Button::dash);
    hero().locked = {};
    hold(1);
    EXPECT_EQ(count(Event::dash), 1);
    hold(1, Button::dash);
    EXPECT_EQ(count(Event::dash), 2);
}

}  // namespace
}  // namespace hangtime::test
