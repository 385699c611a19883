#include "character/moves/arena.hpp"

namespace hangtime::test {
namespace {

struct Crouching : Arena {
    Crouching() {
        tuning.crouch.enabled = true;
        tuning.body.height = 1.5;
    }
};
INSTANTIATE_TEST_SUITE_P(Moves, Crouching, rates_and_sides());

TEST_P(Crouching, IsLowerAndSlowerWhileDownIsHeld) {
    start();
    hold(rate, {Button::down, ahead});
    EXPECT_EQ(hero().body.size.y, 0.75);
    EXPECT_NEAR(vx(), 8 * 0.4, exact);
    EXPECT_EQ(count(Event::crouch), 1);
    hold(1);
    EXPECT_EQ(hero().body.size.y, 1.5);
}

TEST_P(Crouching, StandsOnlyWhereThereIsRoom) {
    fill({1, 2}, {6, 5});
    start();
    hold(rate, {Button::down, ahead});
    hold(rate, Button::jump);
    EXPECT_EQ(hero().body.size.y, 0.75);
    EXPECT_NEAR(highest(), 1.25, 0.05);
    hold(2 * rate, ahead);
    EXPECT_GT(x(), 6 + half_width);
    EXPECT_EQ(hero().body.size.y, 1.5);
    EXPECT_EQ(count(Event::stuck) + count(Event::crush), 0);
}

TEST_P(Crouching, ADashFromACrouchStaysLowAndPassesUnderACeiling) {
    tuning.dash.enabled = true;
    fill({2, 2}, {6, 5});
    start();
    hold(1, Button::down);
    hold(ticks(0.5), {Button::down, Button::dash});
    EXPECT_GT(x(), 3);
    EXPECT_EQ(count(Event::crouch), 1);
}

TEST_P(Crouching, ADashStaysLowOverAPit) {
    tuning.dash.enabled = true;
    fill({1, 0}, {3, 1}, Tile::empty);
    start({0.5, 1});
    hold(1, Button::down);
    for (Ticks tick = 0; tick < ticks(0.2); ++tick) {
        hold(1, {Button::down, ahead, Button::dash});
        ASSERT_EQ(hero().body.size.y, 0.75);
    }
    EXPECT_GT(x(), 3);
}

TEST_P(Crouching, WithDownHeldItDoesNotStandUpIntoAHazard) {
    fill({1, 0}, {9, 1}, Tile::empty);
    fill({1, 2}, {9, 3}, Tile::hazard);
    start({0.5, 1});
    while (y() > 0.5) {
        hold(1, {Button::down, ahead});
        ASSERT_LE(hero().body.bounds().max.y, 2 + tuning.hurt.inset);
    }
}

}  // namespace
}  // namespace hangtime::test
