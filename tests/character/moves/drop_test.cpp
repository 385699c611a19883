#include "character/moves/arena.hpp"

namespace hangtime::test {
namespace {

struct Dropping : Arena {
    Dropping() {
        fill({-2, 4}, {2, 5}, Tile::one_way);
        fill({-2, 3}, {2, 4}, Tile::one_way);
    }
};
INSTANTIATE_TEST_SUITE_P(Moves, Dropping, rates_and_sides());

TEST_P(Dropping, GoesThroughOnePlatformAndIsNoJump) {
    tuning.jump.air_jumps = 1;
    start({0, 5});
    hold(rate, {Button::down, Button::jump});
    EXPECT_NEAR(y(), 4, exact);
    EXPECT_EQ(count(Event::drop), 1);
    EXPECT_EQ(jumps(), 0);
}

TEST_P(Dropping, WithAFootOnSolidGroundThePressIsAJump) {
    fill({2, 4}, {4, 5});
    for (const double across : {1.7, 2.0, 2.3}) {
        start({across, 5});
        hold(1);
        hold(2, {Button::down, Button::jump});
        EXPECT_EQ(count(Event::drop), 0);
        EXPECT_EQ(jumps(), 1);
    }
}

}  // namespace
}  // namespace hangtime::test
