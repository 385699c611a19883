#include "character/moves/arena.hpp"

namespace hangtime::test {
namespace {

struct FastFalling : Arena {
    FastFalling() { tuning.fast_fall.enabled = true; }
};
INSTANTIATE_TEST_SUITE_P(Moves, FastFalling, rates_and_sides());

TEST_P(FastFalling, IsHeavierThenSpeedsUpToItsOwnTopSpeed) {
    start({0, 75});
    hold(ticks(0.1), Button::down);
    EXPECT_NEAR(vy(), -fall_gravity * 1.5 * ticks(0.1) * dt, exact);
    hold(ticks(0.3) - ticks(0.1), Button::down);
    EXPECT_NEAR(vy(), -20 - 60 * (ticks(0.3) * dt - 20 / (fall_gravity * 1.5)), exact);
    hold(ticks(0.5), Button::down);
    EXPECT_NEAR(vy(), -30, exact);
    EXPECT_EQ(count(Event::fast_fall), 1);
    hold(ticks(0.5));
    EXPECT_NEAR(vy(), -20, exact);
}

TEST_P(FastFalling, LeavesTheRiseAlone) {
    start();
    until(Event::land, {Button::down, Button::jump});
    EXPECT_NEAR(highest(), 4, apex_slack());
}

}  // namespace
}  // namespace hangtime::test
