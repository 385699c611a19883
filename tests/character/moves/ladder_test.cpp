#include "character/moves/arena.hpp"

namespace hangtime::test {
namespace {

struct Ladders : Arena {
    Ladders() { fill({0, 1}, {1, 9}, Tile::ladder); }
};
INSTANTIATE_TEST_SUITE_P(Moves, Ladders, rates_and_sides());

TEST_P(Ladders, ClimbsAtItsSpeedAndCentresOnTheRungs) {
    start({0.2, 1});
    hold(rate, Button::up);
    hold(rate);
    EXPECT_NEAR(y(), 6, exact);
    EXPECT_NEAR(x(), 0.5, exact);
    EXPECT_EQ(count(Event::grab), 1);
}

TEST_P(Ladders, StandsOnTheTopWithoutAHopAndClimbsDownFromIt) {
    start({0.5, 1});
    hold(2 * rate, Button::up);
    EXPECT_TRUE(grounded());
    EXPECT_NEAR(y(), 9, exact);
    EXPECT_NEAR(highest(), 9, exact);
    hold(1, Button::down);
    const double from = y();
    EXPECT_LT(from, 9);
    hold(rate, Button::down);
    EXPECT_NEAR(from - y(), 5, exact);
    hold(rate, Button::down);
    EXPECT_NEAR(y(), 1, exact);
    EXPECT_FALSE(doing(Move::ladder));
    EXPECT_EQ(count(Event::grab), 2);
}

TEST_P(Ladders, AJumpFromItIsOneFullJumpEvenBesideAWall) {
    tuning.wall.enabled = true;
    tuning.jump.air_jumps = 1;
    fill({1, 1}, {2, 20});
    start({0.5, 3});
    hold(1, Button::up);
    const double from = y();
    until(Event::land, Button::jump);
    EXPECT_NEAR(highest(), from + 3, apex_slack());
    EXPECT_EQ(count(Event::jump), 1);
    EXPECT_EQ(jumps(), 1);
}

TEST_P(Ladders, MovesSidewaysAtItsSpeedAndFallsOff) {
    start({0.5, 5});
    hold(1, Button::up);
    hold(ticks(0.1), ahead);
    EXPECT_NEAR(x(), 0.5 + 3 * ticks(0.1) * dt, exact);
    until(Event::land, ahead);
    EXPECT_NEAR(y(), 1, exact);
}

TEST_P(Ladders, LockedItIsNotTaken) {
    start({0.5, 1});
    hero().locked.set(Move::ladder);
    hold(5, Button::up);
    EXPECT_EQ(y(), 1);
}

}  // namespace
}  // namespace hangtime::test
