#include <hangtime/character/combat.hpp>

#include "character/moves/arena.hpp"

namespace hangtime::test {
namespace {

using KnockingBack = Arena;
INSTANTIATE_TEST_SUITE_P(Moves, KnockingBack, rates_and_sides());

TEST_P(KnockingBack, RisesAndComesToRestWhereItWasTold) {
    // With this fall, a height of 0.75 or 3 lands exactly at the end of a tick.
    for (const double fall : {1.8, 1.0}) {
        for (const double height : {0.0, 0.75, 3.0, 9.0}) {
            tuning.jump.fall_multiplier = fall;
            start();
            knock_back(hero(), rules(), height, side * 4);
            hold(3 * rate);
            EXPECT_NEAR(highest(), 1 + height, apex_slack());
            EXPECT_NEAR(x(), 4, exact) << height << " " << fall;
        }
    }
}

TEST_P(KnockingBack, NothingCanBeSteeredOrStartedInFlight) {
    tuning.dash.enabled = tuning.strike.enabled = true;
    tuning.jump.air_jumps = 1;
    start();
    ASSERT_TRUE(take_hit(hero(), rules(), place({1, 1})));
    until(Event::land, {ahead, Button::jump, Button::dash, Button::attack});
    EXPECT_NEAR(x(), -2.5, exact);
    EXPECT_EQ(jumps() + count(Event::dash) + count(Event::wind_up), 0);
}

TEST_P(KnockingBack, EndsADashAndAStrike) {
    tuning.dash.enabled = tuning.strike.enabled = true;
    start();
    until(Event::strike, {Button::dash, Button::attack});
    const double from = x();
    ASSERT_TRUE(take_hit(hero(), rules(), place({9, 1})));
    EXPECT_FALSE(hit_box(hero(), rules()));
    hold(rate);
    EXPECT_NEAR(x(), from - 2.5, exact);
}

TEST_P(KnockingBack, InvulnerabilityLastsToTheTickAndWaitsOutAFreeze) {
    start();
    ASSERT_TRUE(take_hit(hero(), rules(), {}));
    hero().freeze(5);
    hold(5 + rate - 1);
    EXPECT_FALSE(take_hit(hero(), rules(), {}));
    hold(1);
    EXPECT_TRUE(take_hit(hero(), rules(), {}));
}

TEST_P(KnockingBack, TheHurtBoxIsInsideTheSidesAndTheHead) {
    tuning.hurt.inset = 0.125;
    start();
    EXPECT_EQ(hurt_box(hero(), rules()), Box::around(place({-0.25, 1}), place({0.25, 1.875})));
}

}  // namespace
}  // namespace hangtime::test
