#include "character/moves/arena.hpp"

namespace hangtime::test {
namespace {

struct Climbing : Arena {
    Climbing() { tuning.climb.enabled = tuning.wall.enabled = true; }
};
INSTANTIATE_TEST_SUITE_P(Moves, Climbing, rates_and_sides());

TEST_P(Climbing, HoldsStillAndClimbsAtTheTypedSpeeds) {
    start_at_wall();
    hold(rate, Button::grab);
    EXPECT_NEAR(y(), 30, exact);
    hold(rate, {Button::grab, Button::up});
    EXPECT_NEAR(y(), 34, exact);
    hold(rate, {Button::grab, Button::down});
    EXPECT_NEAR(y(), 26, exact);
    EXPECT_NEAR(stamina_left(hero().climb, tuning.climb, rate), 100 - 10 - 40, exact);
    EXPECT_EQ(count(Event::grab), 1);
    hold(1);
    EXPECT_FALSE(doing(Move::climb));
}

TEST_P(Climbing, LetsGoWhenTiredAndRestsOnTheGround) {
    start_at_wall(1);
    hold(ticks(100.0 / 40), {Button::grab, Button::up});
    EXPECT_NEAR(y(), 1 + 4 * 2.5, exact);
    until(Event::land, {Button::grab, Button::up});
    EXPECT_EQ(count(Event::grab), 1);
    hold(rate, {Button::grab, Button::up});
    EXPECT_NEAR(y(), 5, exact);
}

TEST_P(Climbing, AJumpGoesStraightUpAndCostsStamina) {
    tuning.climb.hold_cost = 0;
    tuning.jump.air_jumps = 1;
    start_at_wall();
    hold(2, Button::grab);
    until(Event::grab, {Button::grab, Button::jump});
    EXPECT_NEAR(y(), 33, apex_slack() + exact);
    EXPECT_NEAR(x(), 1 - half_width, exact);
    EXPECT_EQ(count(Event::wall_jump), 1);
    EXPECT_EQ(jumps(), 1);
    EXPECT_EQ(stamina_left(hero().climb, tuning.climb, rate), 75);
}

TEST_P(Climbing, AJumpAimedAwayIsAWallJumpAndIsFree) {
    start_at_wall();
    hold(2, Button::grab);
    hold(ticks(0.6), {Button::grab, Button::jump, back});
    EXPECT_NEAR(highest(), 32.5, apex_slack());
    EXPECT_LT(x(), -3);
    EXPECT_EQ(jumps(), 1);
    EXPECT_EQ(hero().climb.jumps, 0);
}

TEST_P(Climbing, GetsItsMiddleOverTheTopHoweverHardItBrakes) {
    fill({1, 1}, {9, 4});
    for (const double deceleration : {120.0, 1e6}) {
        for (const double nudge : {0.0, 0.15}) {
            tuning.run.deceleration = deceleration;
            tuning.assist.ledge_nudge = nudge;
            start({1 - half_width, 1});
            hold(2 * rate, {Button::grab, Button::up});
            EXPECT_TRUE(grounded());
            EXPECT_NEAR(y(), 4, exact);
            EXPECT_NEAR(x(), 1 + 2 * dt, 2 * dt + exact);  // within a tick at 4 tiles/s
            EXPECT_EQ(count(Event::grab), 1);
        }
    }
}

TEST_P(Climbing, EndsOnceItsMiddleIsOverASlopingTop) {
    fill({1, 1}, {9, 4});
    for (int i = 0; i < 6; ++i) {
        fill({1.0 + i, 4.0 + i}, {2.0 + i, 5.0 + i}, side > 0 ? Tile::slope_up : Tile::slope_down);
    }
    start({1 - half_width, 3});
    hold(2 * rate, {Button::grab, Button::up});
    EXPECT_TRUE(grounded());
    EXPECT_FALSE(doing(Move::climb));
    EXPECT_LT(x(), 1.5);
}

}  // namespace
}  // namespace hangtime::test
