#include <hangtime/character/combat.hpp>

#include "character/moves/arena.hpp"

namespace hangtime::test {
namespace {

struct Striking : Arena {
    Striking() { tuning.strike.enabled = true; }
};
INSTANTIATE_TEST_SUITE_P(Moves, Striking, rates_and_sides());

TEST_P(Striking, HitsOnlyDuringItsActiveTicks) {
    start();
    for (Ticks tick = 0; tick < ticks(0.5); ++tick) {
        hold(1, Button::attack);
        const bool active = tick >= ticks(0.05) && tick < ticks(0.05) + ticks(0.1);
        ASSERT_EQ(hit_box(hero(), rules()).has_value(), active) << tick;
    }
    EXPECT_EQ(count(Event::wind_up), 1);
    EXPECT_EQ(count(Event::strike), 1);
}

TEST_P(Striking, TheBoxReachesAheadOrUp) {
    start();
    until(Event::strike, Button::attack);
    EXPECT_EQ(hit_box(hero(), rules()), Box::around(place({0, 0.875}), place({1.625, 2.125})));
    start();
    until(Event::strike, {Button::attack, Button::up});
    EXPECT_EQ(hit_box(hero(), rules()), Box::around(place({-0.625, 1.5}), place({0.625, 3.25})));
}

TEST_P(Striking, TheFollowUpIsBufferedToTheTick) {
    tuning.strike.buffer_time = 0.1;
    const Ticks whole = ticks(0.05) + ticks(0.1) + ticks(0.15);
    for (const int early : {0, 1}) {
        start();
        hold(1, Button::attack);
        hold(whole - ticks(0.1) - early - 1);
        hold(ticks(0.1) + early, Button::attack);
        EXPECT_EQ(count(Event::wind_up), 1);
        hold(1);
        EXPECT_EQ(count(Event::wind_up), 2 - early);
    }
}

TEST_P(Striking, TheChainCountsUpAndStartsAgain) {
    start();
    for (const int place_in_chain : {1, 2, 3, 1}) {
        until(Event::strike, Button::attack);
        EXPECT_EQ(runner->events.back().strength, place_in_chain);
        hold(1);
    }
}

TEST_P(Striking, HitsEachTargetOnceAndAHitStopAddsItsTicks) {
    const Box target = Box::standing_at(place({1, 1}), {1, 1});
    start();
    until(Event::strike, Button::attack);
    EXPECT_FALSE(hit_target(hero(), rules(), 1, target.moved({0, 5})));
    EXPECT_TRUE(hit_target(hero(), rules(), 1, target));
    hero().freeze(7);
    hold(7 + ticks(0.1) - 1);
    EXPECT_FALSE(hit_target(hero(), rules(), 1, target));
    EXPECT_TRUE(hit_target(hero(), rules(), 2, target));
    hold(1);
    EXPECT_FALSE(hit_target(hero(), rules(), 3, target));
    EXPECT_EQ(count(Event::strike), 1);
}

TEST_P(Striking, AHitFromAboveBouncesThePogoHeightAndRefills) {
    start({0, 10});
    hero().dash.charges_used = 1;
    until(Event::strike, {Button::attack, Button::down});
    const double from = y();
    ASSERT_TRUE(hit_target(hero(), rules(), 1, Box::standing_at(place({0, 8}), {1, 1})));
    EXPECT_EQ(hero().dash.charges_used, 0);
    until(Event::land);
    EXPECT_NEAR(highest(), from + 2, apex_slack());
}

}  // namespace
}  // namespace hangtime::test
