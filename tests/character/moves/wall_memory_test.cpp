#include "character/moves/arena.hpp"

namespace hangtime::test {
namespace {

struct WallMemory : Arena {
    WallMemory() { tuning.run.wall_memory = 0.1; }
};
INSTANTIATE_TEST_SUITE_P(Moves, WallMemory, rates_and_sides());

TEST_P(WallMemory, SpeedComesBackIfTheWayClearsWithinTheWindow) {
    for (const int late : {0, 1}) {
        fill({3, 1}, {4, 3});
        start();
        until(Event::bump, ahead);
        hold(ticks(0.1) - 1 + late, ahead);
        fill({3, 1}, {4, 3}, Tile::empty);
        hold(1, ahead);
        EXPECT_NEAR(vx(), late == 0 ? 8 : 80 * dt, exact);
    }
}

TEST_P(WallMemory, TurningAwayForgetsIt) {
    fill({3, 1}, {4, 3});
    start();
    until(Event::bump, ahead);
    fill({3, 1}, {4, 3}, Tile::empty);
    hold(1, back);
    EXPECT_NEAR(vx(), -80 * dt, exact);
}

}  // namespace
}  // namespace hangtime::test
