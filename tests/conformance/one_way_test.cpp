#include "conformance/trip.hpp"

namespace hangtime::test {
namespace {

const Controls drop{{Button::down, Button::jump}};

Scene shelf_at(double top) {
    return {{wide_floor(), one_way({{-2, top}, {2, top}})}};
}

/// So many tiles a second, upward for good.
Scene rising_shelf(double speed) {
    return {.platforms = {{one_way({{-2, 0}, {2, 0}}), {{0, 200}, speed, false}}}};
}

TEST_P(Conformance, AOneWayPlatformNeverLiftsABodyThatFallsShortOfIt) {
    for (const double nudge : {0.0, 0.15}) {
        tuning.assist.ledge_nudge = nudge;
        Trip bare = enter({{wide_floor()}});
        EXPECT_EQ(enter(shelf_at(4.05)).start({0, 0}).hold(60, leap).path,
                  bare.start({0, 0}).hold(60, leap).path);
        EXPECT_EQ(enter(shelf_at(0.05)).start({-4, 0}).hold(60, right).path,
                  bare.start({-4, 0}).hold(60, right).path);

        Trip flier = enter(shelf_at(3));
        flier.start({-4, 2.95});
        for (int tick = 0; tick < 64; ++tick) flier.request({0.125, 0});
        EXPECT_THAT(flier.position(), near({4, 2.95}));
    }
}

TEST_P(Conformance, AJumpThroughAOneWayPlatformKeepsItsApexAndLandsOnTop) {
    for (const double top : {1.05, 3.9}) {
        Trip trip = enter(shelf_at(top));
        EXPECT_NEAR(trip.start({0, 0}).until(Event::land, leap).position().y, top, hair);
        EXPECT_NEAR(trip.range().max.y, 4, hair);
    }
}

TEST_P(Conformance, ARisingOneWayPlatformCarriesItsRider) {
    for (const double speed : {1, 10, 30}) {
        Trip trip = enter(rising_shelf(speed));
        trip.start({0, 0});
        for (int tick = 1; tick <= 120; ++tick)
            ASSERT_THAT(trip.hold(1).position(), near({0, speed * tick / 60}, hair)) << speed;
        EXPECT_EQ(trip.ticks_in_air, 0);
    }
}

TEST_P(Conformance, ARisingOneWayPlatformCatchesWhatItOvertakesOrMeets) {
    const auto expect_caught = [&](double speed, double height, double velocity) {
        SCOPED_TRACE(with(speed, height, velocity));
        Trip trip = enter(rising_shelf(speed));
        trip.start({0, height}, {0, velocity}).until(Event::land).ticks_in_air = 0;
        for (Ticks tick = trip.first(Event::land).tick; tick < 60; ++tick, trip.hold(1))
            ASSERT_NEAR(trip.position().y, speed * tick / 60, hair);
        EXPECT_EQ(trip.ticks_in_air, 0);
    };
    for (int offset = 0; offset < 16; ++offset) expect_caught(30, 5 + offset / 16.0, -30);
    expect_caught(10, 0.05, 2);
}

TEST_P(Conformance, AOneWayRampIsWalkedUpAndLandedOnWhileRising) {
    Trip trip = enter({{wide_floor(), one_way({{0, 0}, {8, 8}})}});
    EXPECT_THAT(trip.start({-0.5, 0}).hold(60, right).position(), near({7.5, 7.875}, hair));
    EXPECT_EQ(trip.ticks_in_air, 0);

    // It meets the ramp again after 0.08 s, in tick 5.
    trip.start({2, 2.375}, {8, 10}).until(Event::land, right);
    EXPECT_EQ(trip.first(Event::land).tick, 5);
    EXPECT_THAT(trip.position(), near(Vec2{2, 2.375} + Vec2{8, 8} * 5 / 60, hair));
}

TEST_P(Conformance, DownAndJumpDropsThroughOneOneWayPlatformAndNoMore) {
    Trip trip = enter({.rows = {"====", "====", "....", "####"}});
    EXPECT_EQ(trip.start({2, 3}).hold(30, {Button::down}).ticks_in_air, 0);
    EXPECT_NEAR(trip.hold(60, drop).position().y, 2, hair);
    EXPECT_NEAR(trip.hold(1).hold(60, drop).position().y, 0, hair);
    EXPECT_EQ(trip.count(Event::drop), 2);
    EXPECT_EQ(trip.count(Event::jump), 0);
    EXPECT_EQ(trip.hold(1).hold(1, drop).count(Event::jump), 1) << "on solid ground it is a jump";
}

TEST_P(Conformance, ADropGoesThroughSlopesAndJointsStandingOrRunning) {
    const std::vector<std::vector<Vec2>> lines{
        {{-20, 25}, {20, 25}},
        {{-20, 5}, {20, 45}},
        {{-20, 25}, {-0.1, 25}, {0.1, 25}, {20, 25}},
        {{-20, 15}, {0, 25}, {20, 15}},
        {{-20, 35}, {0, 25}, {20, 35}},
    };
    for (std::size_t line = 0; line < lines.size(); ++line) {
        Trip trip = enter({{wide_floor(), one_way(lines[line])}});
        for (const double stick : {0, 1, -1}) {
            for (const double x : {-1.0, -0.3, 0.0, 0.3, 1.0}) {
                SCOPED_TRACE(with("line", line, "stick", stick, "x", x));
                trip.start({x, 28}).until(Event::land).hold(1, {.stick = {stick, 0}});
                Controls controls = drop;
                if (stick != 0) controls.held.set(stick > 0 ? Button::right : Button::left);
                EXPECT_NEAR(trip.until(Event::land, controls).position().y, 0, hair);
            }
        }
    }
}

TEST_P(Conformance, ADropGoesThroughAMovingOneWayPlatform) {
    for (const Vec2 velocity : {Vec2{0, 10}, Vec2{0, -10}, Vec2{5, 0}, Vec2{5, -3}}) {
        SCOPED_TRACE(with(velocity.x, velocity.y));
        Trip trip =
            enter({{wide_floor()},
                   {{one_way({{-2, 20}, {2, 20}}), {velocity * 1.5, length(velocity), false}}}});
        trip.start({0, 20}).hold(10).until(Event::land, drop);
        EXPECT_NEAR(trip.position().y, 0, hair);
        EXPECT_EQ(trip.count(Event::drop), 1);
    }
}

}  // namespace
}  // namespace hangtime::test
