#include <cmath>

#include "conformance/trip.hpp"

namespace hangtime::test {
namespace {

/// Its top starts at y = 0.
Scene lift(const PlatformPath& path) {
    return {.platforms = {{block({-2, -1}, {2, 0}), path}}};
}

Scene lift_at(Vec2 velocity) {
    return lift({velocity * 10, length(velocity), false});
}

TEST_P(Conformance, AReversingPlatformNeverThrowsItsRider) {
    for (const Vec2 direction : {Vec2{0, 1}, Vec2{1, 0}}) {
        // At 7 it turns in the middle of a tick.
        for (const double speed : {10, 7}) {
            SCOPED_TRACE(with(direction.x, speed));
            Trip trip = enter(lift({direction * 3, speed}));
            trip.start({0, 0});
            for (int tick = 1; tick <= 3600; ++tick) {
                const double along = 3 - std::abs(3 - std::fmod(speed * tick / 60, 6));
                ASSERT_LT(length(trip.hold(1).position() - direction * along), hair) << tick;
            }
            EXPECT_EQ(trip.ticks_in_air, 0);
        }
    }
}

TEST_P(Conformance, AJumpFiresOnTheTickOnWhichAPlatformTurns) {
    tuning.jump.coyote_time = tuning.jump.buffer_time = 0;
    for (const Vec2 offset : {Vec2{0, 3}, Vec2{3, 0}}) {
        for (const Ticks before : {17, 18, 19, 35, 36, 37}) {
            SCOPED_TRACE(with(offset.x, before));
            Trip trip = enter(lift({offset, 10}));
            trip.start({0, 0}).hold(before).hold(1, leap);
            EXPECT_EQ(trip.count(Event::jump), 1);
            EXPECT_FALSE(trip.grounded());
        }
    }
}

TEST_P(Conformance, AJumpTakesAPlatformsUpwardSpeedButNeverItsDownwardSpeed) {
    for (const auto& [velocity, rise] :
         {std::pair{Vec2{0, -15}, 4.0}, {{0, 5}, 6.25}, {{5, 0}, 4}}) {
        Trip trip = enter(lift_at(velocity));
        const double take_off = trip.start({0, 0}).hold(10).position().y;
        trip.path.clear();
        EXPECT_NEAR(trip.hold(40, leap).range().max.y - take_off, rise, hair) << velocity.y;
    }
}

TEST_P(Conformance, AJumpFromASidewaysPlatformLandsWhereItLeft) {
    Trip trip = enter(lift_at({5, 0}));
    EXPECT_NEAR(trip.start({0, 0}).hold(10).hold(20, leap).velocity().x, 5, hair);
    EXPECT_THAT(trip.hold(90, leap).position(), near({10, 0}, hair));
    EXPECT_EQ(trip.count(Event::land), 1);
}

TEST_P(Conformance, AirDragFadesAPlatformsSpeed) {
    tuning.platform.air_drag = 10;
    Trip trip = enter(lift_at({5, 0}));
    EXPECT_NEAR(trip.start({0, 0}).hold(12).hold(15, leap).velocity().x, 2.5, hair);
    EXPECT_NEAR(trip.hold(25, leap).velocity().x, 0, hair);
    EXPECT_NEAR(trip.position().x, 1 + 5.0 * 5 / (2 * 10), hair);
}

TEST_P(Conformance, WalkingOnAPlatformAddsToItsSpeed) {
    Trip trip = enter(lift_at({5, 2}));
    trip.start({-1, 0}).hold(15, right);
    EXPECT_THAT(trip.position(), near({-1 + 13 / 4.0, 0.5}, hair));
    EXPECT_EQ(trip.ticks_in_air, 0);
}

TEST_P(Conformance, APlatformPushesABodyAtAnySpeedEvenAgainstItsRun) {
    for (const double speed : {1, 10, 240}) {
        for (const Controls& controls : {idle, left}) {
            SCOPED_TRACE(with(speed, controls.held.any()));
            Trip trip =
                enter({{wide_floor()}, {{block({-2, 0}, {-1, 3}), {{5, 0}, speed, false}}}});
            EXPECT_THAT(trip.start({0, 0}).hold(310, controls).position(), near({4.375, 0}, hair));
            EXPECT_EQ(trip.count(Event::crush) + trip.ticks_in_air, 0);
        }
    }
}

TEST_P(Conformance, APlatformPushesABodyUpASlope) {
    Trip trip = enter(
        {{ground({{-5, 0}, {1, 0}, {11, 5}})}, {{block({-2, 0}, {-1, 8}), {{5, 0}, 5, false}}}});
    EXPECT_THAT(trip.start({0, 0}).hold(70).position(), near({4.375, 1.875}, hair));
    EXPECT_EQ(trip.count(Event::crush), 0);
}

TEST_P(Conformance, AWallScrapesARiderOffWithoutACrush) {
    Scene scene = lift_at({5, 0});
    scene.shapes = {block({3, 0.5}, {4, 5}), block({-20, -6}, {20, -5})};
    Trip trip = enter(scene);
    EXPECT_THAT(trip.start({0, 0}).hold(120).position(), near({2.625, -5}, hair));
    EXPECT_EQ(trip.count(Event::crush), 0);
}

TEST_P(Conformance, ADescendingBlockCrushesAndNeverPushesThroughTheFloor) {
    for (const Shape& floor : {wide_floor(), block({-5, -0.05}, {5, 0})}) {
        Trip trip = enter({{floor}, {{block({-2, 2}, {2, 4}), {{0, -2}, 3}}}});
        trip.start({0, 0}).hold(75);
        EXPECT_THAT(trip.first(Event::crush).tick, testing::AnyOf(20, 21));
        EXPECT_EQ(trip.count(Event::crush), 1);
        EXPECT_GT(trip.range().min.y, -hair);
        EXPECT_EQ(trip.range().size().x, 0);
        EXPECT_FALSE(trip.body().crushed) << "the block has risen again";
    }
}

TEST_P(Conformance, ABlockThatCoversTheBodyInOneTickCrushesItToo) {
    for (const double speed : {40, 55, 100}) {
        SCOPED_TRACE(speed);
        Trip trip =
            enter({{block({-5, -5}, {5, 0})}, {{block({-1, 2}, {1, 4}), {{0, -2}, speed, false}}}});
        EXPECT_THAT(trip.start({0, 0}).hold(10).position(), near({0, 0}, hair));
        EXPECT_EQ(trip.count(Event::crush), 1);
        EXPECT_EQ(trip.count(Event::stuck), 0);
    }
}

TEST_P(Conformance, ACrushNeverPushesThroughAThinWallOrCeiling) {
    for (const double speed : {3, 100}) {
        SCOPED_TRACE(speed);
        Trip pressed = enter({{wide_floor(), block({2, 0}, {2.05, 3})},
                              {{block({-9, 0}, {-1, 3}), {{3, 0}, speed, false}}}});
        EXPECT_THAT(pressed.start({0, 0}).hold(90).position(), near({1.625, 0}, hair));
        EXPECT_EQ(pressed.count(Event::crush), 1);

        Trip lifted = enter(
            {{block({-5, 3}, {5, 3.05})}, {{block({-2, -9}, {2, 0}), {{0, 3}, speed, false}}}});
        EXPECT_THAT(lifted.start({0, 0}).hold(90).position(), near({0, 2}, hair));
        EXPECT_EQ(lifted.count(Event::crush), 1);
    }
}

TEST_P(Conformance, ANearMissOrAFastLiftIsNoCrush) {
    Trip under = enter({{wide_floor()}, {{block({-2, 2}, {2, 4}), {{0, -0.98}, 3, false}}}});
    EXPECT_EQ(under.start({0, 0}).hold(60).count(Event::crush), 0);
    Trip rider = enter(lift_at({0, 20}));
    EXPECT_EQ(rider.start({0, 0}).hold(120).count(Event::crush), 0);
    EXPECT_THAT(rider.position(), near({0, 40}, hair));
}

}  // namespace
}  // namespace hangtime::test
