#include <cmath>
#include <numbers>

#include "conformance/trip.hpp"

namespace hangtime::test {
namespace {

double gradient_of(double degrees) {
    return std::tan(degrees * std::numbers::pi / 180);
}

/// A long slope through the origin.
Scene incline(double gradient) {
    return {{ground({{-20, -20 * gradient}, {20, 20 * gradient}})}};
}

const std::vector<Vec2> descent{{0, 10}, {3, 10}, {13, 0}, {40, 0}};

TEST_P(Conformance, ABodyNeverCreepsOnASlope) {
    for (const double degrees : {5.0, 26.565, 45.0}) {
        SCOPED_TRACE(degrees);
        Trip trip = enter(incline(gradient_of(degrees)));
        trip.start({0, 0.375 * gradient_of(degrees)}).hold(3600);
        EXPECT_EQ(trip.ticks_in_air, 0);
        for (int jump = 0; jump < 100; ++jump) trip.hold(55, leap).hold(1);
        EXPECT_EQ(trip.count(Event::jump), 100);
        EXPECT_LT(trip.range().size().x, 1e-4);
    }
}

TEST_P(Conformance, ARunDownhillHoldsTheGroundAndCanJumpOnAnyTick) {
    tuning.jump.coyote_time = tuning.jump.buffer_time = 0;
    for (const Scene& scene : terrains(descent)) {
        for (const int speed : {8, 20}) {
            SCOPED_TRACE(speed);
            tuning.run.max_speed = speed;
            const Ticks ticks = 16 * 60 / speed;
            Trip trip = enter(scene);
            EXPECT_THAT(trip.start({1, 10}).hold(ticks, right).position(), near({17, 0}, hair));
            EXPECT_EQ(trip.ticks_in_air, 0);
            EXPECT_EQ(trip.count(Event::land), 0);
            for (Ticks tick = 0; tick < ticks; ++tick) {
                trip.start({1, 10}).hold(tick, right).hold(1, leap_right);
                ASSERT_EQ(trip.count(Event::jump), 1) << tick;
            }
        }
    }
}

TEST_P(Conformance, AFallOntoASlopeIsFreeUntilItTouches) {
    tuning.run.max_speed = 2;
    for (const Scene& scene : terrains(descent)) {
        Trip trip = enter(scene);
        // The gap is 3 + 2t - 25t², which closes after 23.3 ticks.
        trip.start({5.375, 11}, {2, 0}).until(Event::land, right);
        ASSERT_EQ(trip.first(Event::land).tick, 24);
        for (std::size_t tick = 0; tick < 24; ++tick) {
            const double t = static_cast<double>(tick) / 60;
            EXPECT_THAT(trip.path[tick], near({5.375 + 2 * t, 11 - 25 * t * t}));
        }
    }
}

TEST_P(Conformance, ACrestNeverLaunchesTheBody) {
    for (const auto& top : {std::vector<Vec2>{{0, 0}, {3, 0}, {6, 3}, {50, 3}},
                            std::vector<Vec2>{{0, 0}, {3, 0}, {6, 3}, {9, 0}, {50, 0}}}) {
        for (const Scene& scene : terrains(top)) {
            for (const double speed : {8, 20}) {
                SCOPED_TRACE(with(top.size(), speed));
                tuning.run.max_speed = speed;
                Trip trip = enter(scene);
                trip.start({1, 0}).hold(120, right);
                EXPECT_THAT(trip.position(), near({1 + 2 * speed, top.back().y}, hair));
                EXPECT_NEAR(trip.range().max.y, 3, hair);
                EXPECT_EQ(trip.ticks_in_air, 0);
            }
        }
    }
}

TEST_P(Conformance, LettingGoHalfWayUpARampStopsTheRise) {
    for (const Scene& scene : terrains({{0, 0}, {3, 0}, {6, 3}, {20, 3}})) {
        for (const int speed : {8, 20}) {
            tuning.run.max_speed = speed;
            Trip trip = enter(scene);
            trip.start({2.125, 0}).hold(120 / speed, right).hold(60);
            EXPECT_THAT(trip.position(), near({4.125, 1.5}, hair));
            EXPECT_NEAR(trip.range().max.y, 1.5, hair);
            EXPECT_EQ(trip.ticks_in_air, 0);
        }
    }
}

TEST_P(Conformance, ASlopeExactlyAtTheLimitIsFloorFacingEitherWay) {
    tuning.body.max_slope = 45;
    Variant image = GetParam();
    image.mirrored = !image.mirrored;
    for (const double x : {1, 1000}) {
        for (const Scene& scene :
             terrains({{0, 0}, {x, 0}, {x + 4, 4}, {x + 8, 0}, {2 * x + 8, 0}})) {
            SCOPED_TRACE(with(x, scene.rows.empty() ? "polygon" : "tiles"));
            Trip trip = enter(scene);
            for (const double side : {2, 6}) {
                trip.start({x + side, 6}).until(Event::land).ticks_in_air = 0;
                EXPECT_THAT(trip.hold(60).position(), near({x + side, 2.375}, hair));
                EXPECT_EQ(trip.ticks_in_air, 0);
            }
            trip.start({x - 0.5, 0}).hold(69, right);
            EXPECT_THAT(trip.position(), near({x + 8.7, 0}, hair));
            EXPECT_EQ(trip.ticks_in_air, 0);

            Trip twin{image, scene, tuning, 60};
            twin.start({x - 0.5, 0}).hold(69, right);
            for (std::size_t i = 0; i < trip.path.size(); ++i)
                ASSERT_THAT(twin.path[i], near(trip.path[i], hair));
        }
    }
}

TEST_P(Conformance, ASlopeOneDegreePastTheLimitIsNeverFloor) {
    tuning.body.max_slope = 45;
    for (const double x : {0, 1000}) {
        SCOPED_TRACE(x);
        Trip trip = enter({{ground(
            {{x - 30, 0}, {x, 0}, {x + 4, 4 * gradient_of(46)}, {x + 8, 0}, {x + 30, 0}})}});
        for (const double side : {2, 6})
            EXPECT_NEAR(trip.start({x + side, 6}).until(Event::land).position().y, 0, hair);
        EXPECT_THAT(trip.start({x - 1, 0}).hold(60, right).position(), near({x - 0.375, 0}, hair));
        EXPECT_LT(trip.range().max.y, hair);
        EXPECT_THAT(trip.start({x + 9, 0}).hold(60, left).position(), near({x + 8.375, 0}, hair));
    }
}

TEST_P(Conformance, TheHorizontalSpeedIsConstantOnSlopesOrElseTheSpeedAlongThem) {
    for (const bool along : {false, true}) {
        tuning.body.speed_along_slope = along;
        Trip trip = enter(incline(0.75));
        const Vec2 from{0, 0.375 * 0.75};
        const Vec2 second = along ? Vec2{6.4, 4.8} : Vec2{8, 6};
        EXPECT_THAT(trip.start(from).hold(60, right).position(), near(from + second, hair));
        EXPECT_THAT(trip.start(from).hold(60, left).position(), near(from - second, hair));
    }
}

}  // namespace
}  // namespace hangtime::test
