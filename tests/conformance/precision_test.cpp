#include <cmath>

#include "conformance/trip.hpp"

namespace hangtime::test {
namespace {

TEST_P(Conformance, AFallAtAnySpeedStopsAtTheFirstSurface) {
    tuning.jump.max_fall_speed = 10'000;
    const Shape below = block({-5, -9}, {5, -3});
    const std::vector<std::pair<Scene, double>> targets{
        {{.shapes = {below}, .rows = {"#"}}, 0},
        {{.shapes = {below}, .rows = {"="}}, 0},
        {{.shapes = {below}, .rows = {"/"}}, -0.125},
        {{{below, block({0, -0.05}, {1, 0})}}, 0},
    };
    for (const auto& [scene, rest] : targets) {
        Trip trip = enter(scene);
        for (const double speed : {60, 600, 6000}) {
            for (int offset = 0; offset < 64; ++offset) {
                SCOPED_TRACE(with(testing::PrintToString(scene.rows), speed, offset));
                trip.start({0.5, 50 + offset / 64.0}, {0, -speed}).until(Event::land).hold(5);
                ASSERT_THAT(trip.position(), near({0.5, rest}, hair));
                ASSERT_EQ(trip.count(Event::land), 1);
            }
        }
    }
}

TEST_P(Conformance, ARunOrAFlightAtAnySpeedStopsAtAWallOneTileThick) {
    for (const double speed : {60, 600, 6000}) {
        tuning.run.max_speed = speed;
        Trip trip = enter({.shapes = {wide_floor()}, .rows = std::vector<std::string>(60, "#")});
        for (const double y : {0, 50}) {
            for (int offset = 0; offset < 64; ++offset) {
                SCOPED_TRACE(with(speed, y, offset));
                trip.start({-50 - offset / 64.0, y}, {speed, 0})
                    .until(Event::bump, right)
                    .hold(5, right);
                ASSERT_NEAR(trip.position().x, -0.375, hair);
                ASSERT_EQ(trip.count(Event::bump), 1);
            }
        }
    }
}

TEST_P(Conformance, ContactHoldsFarFromTheOrigin) {
    tuning.run.max_speed = 0.2;
    for (const Vec2 shift : {Vec2{500, 500}, Vec2{-10'000, -10'000}, Vec2{100'000, 0}}) {
        if (std::abs(shift.x) > GetParam().reach) continue;
        SCOPED_TRACE(shift.x);
        Trip trip = enter({{block(shift + Vec2{-2, -1}, shift + Vec2{1, 0}),
                            block(shift + Vec2{1, -1}, shift + Vec2{4, 0})}});
        const Box box = Box::standing_at(shift + Vec2{0, 1.0 / 64}, {0.75, 1});
        const Hit hit = trip.box_cast(box, {0, -1.0 / 16}).value();
        EXPECT_NEAR(hit.fraction, 0.25, hair);
        EXPECT_THAT(hit.contact.normal, near({0, 1}));
        EXPECT_THAT(trip.start(shift).hold(600, right).position(), near(shift + Vec2{2, 0}, hair));
        EXPECT_EQ(trip.ticks_in_air, 0);
    }
}

TEST_P(Conformance, TheGroundedFlagNeverFlickersAtLowSpeed) {
    Trip trip = enter({{wide_floor(), block({70, 0}, {71, 3})}});
    trip.start({0, 0});
    for (const Vec2 motion : {Vec2{}, Vec2{0, -1e-6}, Vec2{0.1, 0}}) {
        for (int tick = 0; tick < 600; ++tick) ASSERT_FALSE(trip.request(motion).landed);
    }
    EXPECT_THAT(trip.position(), near({60, 0}, hair));
    EXPECT_EQ(trip.ticks_in_air, 0);

    trip.start({69.625, 0});
    for (int tick = 0; tick < 600; ++tick) {
        ASSERT_FALSE(trip.request({0.001, -0.001}).landed);
        ASSERT_TRUE(trip.grounded()) << tick;
        ASSERT_EQ(trip.wall(), 1) << tick;
    }
}

}  // namespace
}  // namespace hangtime::test
