#include "character/moves/arena.hpp"

namespace hangtime::test {
namespace {

struct WallJumping : Arena {
    WallJumping() { tuning.wall.enabled = true; }
};
INSTANTIATE_TEST_SUITE_P(Moves, WallJumping, rates_and_sides());

TEST_P(WallJumping, PushesAwayAndRisesItsHeightWhateverIsHeld) {
    tuning.jump.air_jumps = 1;
    for (const Buttons held : {Buttons{}, Buttons{ahead}, Buttons{back}}) {
        start_at_wall();
        hold(ticks(0.15), held | Button::jump);
        // From 9 tiles/s it slows to the top speed of 8, at 30 × 0.65 tiles/s².
        EXPECT_NEAR(1 - half_width - x(), 8 * ticks(0.15) * dt + 1 / (2 * 19.5), exact);
        EXPECT_EQ(hero().facing, -side);
        hold(ticks(0.5), held | Button::jump);
        EXPECT_NEAR(highest(), 32.5, apex_slack());
        EXPECT_EQ(count(Event::wall_jump), 1);
        EXPECT_EQ(jumps(), 1);
    }
}

TEST_P(WallJumping, SteeringComesBackOnTheTickAfterTheLock) {
    start_at_wall();
    hold(ticks(0.15) + 1, {ahead, Button::jump});
    EXPECT_NEAR(vx(), -8 + 160 * 0.65 * dt, exact);
}

TEST_P(WallJumping, FindsAWallWithinReachOnEitherSide) {
    fill({1, 1}, {3, 70});
    for (const int facing : {1, -1}) {
        for (const double gap : {0.2, 0.21}) {
            start({1 - half_width - gap, 30});
            hero().facing = static_cast<std::int8_t>(facing);
            hold(1, Button::jump);
            EXPECT_EQ(jumps(), gap <= 0.2 ? 1 : 0);
        }
    }
}

TEST_P(WallJumping, CoyoteTimeHoldsToTheTick) {
    tuning.wall.reach = 0;
    for (const int late : {0, 1}) {
        start_at_wall();
        hold(2, ahead);
        hold(ticks(0.1) + late, back);
        hold(1, {back, Button::jump});
        EXPECT_EQ(count(Event::wall_jump), 1 - late);
    }
}

TEST_P(WallJumping, TheBufferHoldsToTheTick) {
    tuning.wall.reach = 0;
    fill({3, 1}, {4, 70});
    start({0, 60});
    until(Event::bump, ahead);
    const Ticks touch = hero().tick;
    for (const int early : {0, 1}) {
        start({0, 60});
        hold(touch - ticks(0.1) - early, ahead);
        hold(ticks(0.1) + early + 1, {ahead, Button::jump});
        EXPECT_EQ(count(Event::wall_jump), 1 - early);
    }
}

TEST_P(WallJumping, OneTouchGivesOneJump) {
    tuning.wall.reach = 0;
    start_at_wall();
    hold(2, ahead);
    hold(1, Button::jump);
    hold(1);
    hold(1, Button::jump);
    EXPECT_EQ(jumps(), 1);
}

TEST_P(WallJumping, CoyoteTimeRunsOutWhileItIsLocked) {
    start_at_wall();
    hold(2, ahead);
    hero().locked.set(Move::wall_jump);
    hold(ticks(0.5), back);
    hero().locked = {};
    hold(1, Button::jump);
    EXPECT_EQ(jumps(), 0);
}

TEST_P(WallJumping, LockedItDoesNotStartEvenStraightAfterAnother) {
    tuning.wall.reach = 1;
    start_at_wall();
    hold(1, Button::jump);
    hero().locked.set(Move::wall_jump);
    hold(1);
    hold(1, Button::jump);
    EXPECT_EQ(jumps(), 1);
}

}  // namespace
}  // namespace hangtime::test
