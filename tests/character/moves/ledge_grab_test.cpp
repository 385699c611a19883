#include "character/moves/arena.hpp"

namespace hangtime::test {
namespace {

struct LedgeGrabbing : Arena {
    LedgeGrabbing() { tuning.ledge_grab.enabled = true; }
};
INSTANTIATE_TEST_SUITE_P(Moves, LedgeGrabbing, rates_and_sides());

TEST_P(LedgeGrabbing, CatchesALedgeAndHangsByTheHead) {
    fill({1, 1}, {9, 10});
    for (const double height : {9.2, 9.6}) {
        for (const double speed : {0.0, 4.0}) {
            start({1 - half_width, height});
            hero().body.velocity.y = -speed;
            until(Event::grab, ahead);
            hold(rate);
            EXPECT_NEAR(y(), 9, exact);
            EXPECT_EQ(count(Event::grab), 1);
        }
    }
}

TEST_P(LedgeGrabbing, UpPullsItsMiddleOntoTheLedge) {
    fill({1, 1}, {9, 10});
    for (const double nudge : {0.0, 0.15}) {
        tuning.assist.ledge_nudge = nudge;
        start({1 - half_width, 9.2});
        until(Event::grab, ahead);
        hold(1, Button::up);
        hold(ticks(0.1));
        EXPECT_NEAR(y(), 9 + 6 * ticks(0.1) * dt, exact);
        hold(rate);
        EXPECT_TRUE(grounded());
        EXPECT_FALSE(doing(Move::ledge_grab));
        EXPECT_NEAR(y(), 10, exact);
        EXPECT_NEAR(x(), 1 + 2 * dt, 2 * dt + exact);  // within a tick at 4 tiles/s
    }
}

TEST_P(LedgeGrabbing, IgnoresALedgeThatACeilingKeepsItFromClimbing) {
    fill({1, 1}, {9, 10});
    map.set(side > 0 ? middle : middle - 1, 10,
            map.define({{Shape::box({{0, 0}, {1, 0.001}})}}).value());
    start({1 - half_width, 8.9});
    until(Event::land, ahead);
    EXPECT_EQ(count(Event::grab), 0);
}

TEST_P(LedgeGrabbing, DownOrAwayLetsGo) {
    fill({1, 1}, {9, 10});
    for (const Button button : {Button::down, back}) {
        start({1 - half_width, 9.2});
        until(Event::grab, ahead);
        until(Event::land, button);
        EXPECT_NEAR(y(), 1, exact);
    }
}

TEST_P(LedgeGrabbing, AJumpFromItIsOneFullJump) {
    tuning.wall.enabled = true;
    fill({1, 1}, {9, 10});
    start({1 - half_width, 9.2});
    until(Event::grab, ahead);
    hold(ticks(0.6), Button::jump);
    EXPECT_NEAR(highest(), 12, apex_slack());
    EXPECT_EQ(count(Event::jump), 1);
    EXPECT_EQ(jumps(), 1);
}

TEST_P(LedgeGrabbing, IgnoresALedgeWithNoRoomOnIt) {
    tuning.body.height = 1.5;
    fill({1, 1}, {9, 10});
    fill({1, 11}, {9, 20});
    start({1 - half_width, 12});
    until(Event::land, ahead);
    EXPECT_EQ(count(Event::grab), 0);
}

}  // namespace
}  // namespace hangtime::test
