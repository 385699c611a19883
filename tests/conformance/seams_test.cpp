#include "conformance/trip.hpp"

namespace hangtime::test {
namespace {

/// 400 squares in a line from `corner`, as separate shapes.
Scene line_of_blocks(Vec2 corner, Vec2 direction) {
    Scene scene;
    for (int i = 0; i < 400; ++i)
        scene.shapes.push_back(block(corner + direction * i, corner + direction * i + Vec2{1, 1}));
    return scene;
}

/// Both ways of drawing a floor with its top at y = 0, and a ceiling at y = -1.
std::vector<Scene> seamed_floors() {
    return {{.rows = {std::string(400, '#')}}, line_of_blocks({0, -1}, {1, 0})};
}

TEST_P(Conformance, AFloorOfSeparateTilesHasNoWallInIt) {
    for (const Scene& scene : seamed_floors()) {
        for (const double speed : {0.5, 8.0, 30.0}) {
            tuning.run.max_speed = speed;
            Trip trip = enter(scene);
            for (int offset = 0; offset < 64; ++offset) {
                SCOPED_TRACE(with(speed, offset));
                const Vec2 from{14 + offset / 64.0, 0};
                trip.start(from).hold(600, right);
                ASSERT_THAT(trip.position(), near(from + Vec2{speed * 10, 0}, hair));
                ASSERT_EQ(trip.ticks_at_wall, 0);
                ASSERT_EQ(trip.ticks_in_air, 0);
            }
        }
    }
}

/// Slides for 10 s at several speeds and offsets, pressing into the surface at 2.
void expect_smooth_slide(Trip& trip, Vec2 start, Vec2 along, Vec2 into) {
    for (const double speed : {0.5, 8.0, 30.0}) {
        for (int offset = 0; offset < 64; ++offset) {
            SCOPED_TRACE(with(speed, offset));
            const Vec2 from = start + along * (offset / 64.0);
            const Vec2 motion = (along * speed + into * 2) / 60;
            int opposed = 0;
            trip.start(from);
            for (int tick = 0; tick < 600; ++tick) {
                const MoveResult result = trip.request(motion);
                opposed += along.x != 0 ? trip.body().wall != 0 : result.ceiling || result.landed;
            }
            ASSERT_THAT(trip.position(), near(from + along * speed * 10, hair));
            ASSERT_EQ(opposed, 0);
        }
    }
}

TEST_P(Conformance, AHeadSlidesAlongATiledCeiling) {
    for (const Scene& scene : seamed_floors()) {
        Trip trip = enter(scene);
        expect_smooth_slide(trip, {14, -2}, {1, 0}, {0, 1});
    }
}

TEST_P(Conformance, ASideSlidesUpAndDownATiledWall) {
    for (const Scene& scene :
         {Scene{.rows = std::vector<std::string>(400, "#")}, line_of_blocks({0, -1}, {0, 1})}) {
        Trip trip = enter(scene);
        expect_smooth_slide(trip, {-0.375, 14}, {0, 1}, {1, 0});
        expect_smooth_slide(trip, {-0.375, 380}, {0, -1}, {1, 0});
    }
}

TEST_P(Conformance, TheCornersOfAdjoiningBoxesNeverTiltTheGround) {
    Trip trip = enter(line_of_blocks({0, -1}, {1, 0}));
    trip.start({2, 0});
    for (int tick = 0; tick < 600; ++tick)
        ASSERT_THAT(trip.hold(1, right).ground_normal(), near({0, 1}, 1e-4)) << tick;
    EXPECT_LT(trip.range().size().y, 0.001);

    for (const double x : {9.625, 10.375}) {
        trip.start({x, 3}).hold(60);
        EXPECT_THAT(trip.position(), near({x, 0}, 1e-4));
        EXPECT_THAT(trip.ground_normal(), near({0, 1}, 1e-4));
    }
}

TEST_P(Conformance, ABodyOneTileHighWalksThroughAOneTileCorridor) {
    Trip trip =
        enter({.rows = {"...##########.......", "....................", std::string(20, '#')}});
    EXPECT_THAT(trip.start({1, 0}).hold(120, right).position(), near({17, 0}, hair));
    EXPECT_EQ(trip.ticks_at_wall + trip.ticks_in_air, 0);

    trip.start({5, 0}).hold(30, leap_right);
    EXPECT_THAT(trip.position(), near({9, 0}, hair)) << "a jump with no head room goes nowhere";
}

TEST_P(Conformance, ABodyOneTileWideFallsDownAOneTileShaft) {
    tuning.body.width = 1;
    Trip trip = enter({.rows = {"#.#", "#.#", "#.#", "###"}});
    EXPECT_THAT(trip.start({1.5, 5}).hold(60).position(), near({1.5, 0}, hair));
}

TEST_P(Conformance, NoSurfaceIsLostAmongHundredsNearTheBody) {
    for (const bool wall_first : {true, false}) {
        Scene scene;
        for (int i = 0; i < 600; ++i)
            scene.shapes.push_back(block({i / 200.0, -0.1}, {(i + 1) / 200.0 + 0.05, 0}));
        scene.shapes.insert(wall_first ? scene.shapes.begin() : scene.shapes.end(),
                            block({2.5, 0}, {2.6, 3}));
        Trip trip = enter(scene);
        trip.start({0.5, 1}).until(Event::land);
        trip.ticks_in_air = 0;
        EXPECT_THAT(trip.hold(20, right).position(), near({2.125, 0}, hair));
        EXPECT_EQ(trip.ticks_in_air, 0);
        EXPECT_NEAR(trip.ray_cast({2, 0.01}, {1, 0}).value().fraction, 0.5, hair);
    }
}

}  // namespace
}  // namespace hangtime::test
