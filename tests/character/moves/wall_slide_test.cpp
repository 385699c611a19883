#include "character/moves/arena.hpp"

namespace hangtime::test {
namespace {

struct WallSliding : Arena {
    WallSliding() { tuning.wall.enabled = true; }
};
INSTANTIATE_TEST_SUITE_P(Moves, WallSliding, rates_and_sides());

TEST_P(WallSliding, FallsAtTheSlideSpeedOnlyWhilePushing) {
    start_at_wall();
    hold(ticks(0.5), ahead);
    const double from = y();
    hold(rate, ahead);
    EXPECT_NEAR(from - y(), 4, exact);
    EXPECT_EQ(count(Event::wall_slide), 1);
    hold(1);
    EXPECT_NEAR(vy(), -4 - fall_gravity * dt, exact);
}

TEST_P(WallSliding, BrakesAFastFallAtTheRateOfGravity) {
    start_at_wall(60);
    hold(ticks(0.5));
    until(Event::wall_slide, ahead);
    EXPECT_NEAR(runner->first(Event::wall_slide).strength, 20, exact);
    EXPECT_NEAR(vy(), -20 + fall_gravity * dt, exact);
    hold(ticks(0.25), ahead);
    EXPECT_NEAR(vy(), -4, exact);
}

TEST_P(WallSliding, TheGripWearsOffAlongTheRamp) {
    tuning.wall.slide_start_speed = 1;
    tuning.wall.slide_ramp_time = 1;
    start_at_wall();
    hold(1 + ticks(0.5), ahead);
    EXPECT_NEAR(vy(), -2.5, 3 * dt);
    hold(rate, ahead);
    EXPECT_NEAR(vy(), -4, exact);
}

TEST_P(WallSliding, DoesNotSlowARise) {
    start_at_wall(1);
    until(Event::land, {ahead, Button::jump});
    EXPECT_NEAR(highest(), 4, apex_slack());
    EXPECT_EQ(jumps(), 1);
}

}  // namespace
}  // namespace hangtime::test
