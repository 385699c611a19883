#include <cmath>

#include "conformance/trip.hpp"

namespace hangtime::test {
namespace {

TEST_P(Conformance, ARampUnderACeilingStopsTheBodyAndLetsItBackOut) {
    Trip trip = enter({{ground({{-5, 0}, {0, 0}, {5, 5}}), block({-5, 3}, {5, 4})}});
    const Vec2 wedged = trip.start({-1, 0}).hold(30, right).position();
    EXPECT_THAT(wedged, near({1.625, 2}, hair));
    for (int tick = 30; tick < 180; ++tick)
        ASSERT_THAT(trip.hold(1, right).position(), near(wedged, 5e-5));
    EXPECT_THAT(trip.hold(1, left).position(), near(wedged - Vec2{8, 8} / 60, hair));
}

TEST_P(Conformance, TwoSteepFacesThatHoldTheBodyAreGround) {
    const double rise = std::sqrt(3.0);
    const Scene one_shape{{ground({{-3, 3 * rise}, {0, 0}, {3, 3 * rise}})}};
    const Scene two_shapes{{ground({{-3, 3 * rise}, {0, 0}}), ground({{0, 0}, {3, 3 * rise}})}};
    for (const Scene& scene : {one_shape, two_shapes}) {
        Trip trip = enter(scene);
        EXPECT_THAT(trip.start({0.2, 4}).hold(120).position(), near({0, 0.375 * rise}, hair));
        EXPECT_EQ(trip.velocity().y, 0);
        EXPECT_TRUE(trip.grounded());
        EXPECT_NEAR(trip.hold(30, leap).range().max.y, 0.375 * rise + 4, hair);
    }
}

TEST_P(Conformance, ARampLeadsIntoACorridorExactlyAsHighAsTheBody) {
    const Scene tiles{.rows = {"......##########", "................", "...../##########",
                               "..../###########", ".../############", "################"}};
    const Scene polygons{{ground({{0, 0}, {3, 0}, {6, 3}, {16, 3}}), block({6, 4}, {16, 5})}};
    for (const Scene& scene : {tiles, polygons}) {
        for (const int speed : {1, 8, 20}) {
            tuning.run.max_speed = speed;
            Trip trip = enter(scene);
            for (int offset = 0; offset < 16; ++offset) {
                SCOPED_TRACE(with(speed, offset));
                const double x = 1 + offset / 61.0;
                trip.start({x, 0}).hold(480 / speed, right);
                ASSERT_THAT(trip.position(), near({x + 8, 3}, hair));
                ASSERT_THAT(trip.hold(480 / speed, left).position(), near({x, 0}, hair));
                ASSERT_EQ(trip.ticks_at_wall + trip.ticks_in_air, 0);
            }
        }
    }
}

TEST_P(Conformance, ABodyThatStartsInASolidLeavesTheShortestWay) {
    const Scene tiles{.rows = {"....", "####", "####", "####", "####", "####"}};
    for (const Scene& scene : {tiles, Scene{{block({0, -1}, {4, 4})}}}) {
        Trip trip = enter(scene);
        EXPECT_THAT(trip.start({2, 3.7}).position(), near({2, 4}, hair));
        EXPECT_TRUE(trip.grounded());
        EXPECT_THAT(trip.start({0.1, 2}).position(), near({-0.375, 2}, hair));
        EXPECT_THAT(trip.start({2, -1.6}).position(), near({2, -2}, hair));
        EXPECT_THAT(trip.start({3, 1}).position(), near({4.375, 1}, hair)) << "wholly inside";
        EXPECT_EQ(trip.hold(1).count(Event::stuck), 0);
    }
}

TEST_P(Conformance, TheShortestWayOutOfACornerOrASlopeIsDiagonal) {
    Trip corner = enter({{wide_floor(), block({0, 0}, {5, 5})}});
    EXPECT_THAT(corner.start({-0.2, -0.1}).position(), near({-0.375, 0}, hair));
    Trip slope = enter({{ground({{-5, -5}, {5, 5}})}});
    EXPECT_THAT(slope.start({0, -0.025}).position(), near({-0.2, 0.175}, hair));
}

TEST_P(Conformance, ABodyDeepInASolidIsReportedStuckOnceAndStaysPut) {
    const Scene tiles{.rows = std::vector<std::string>(21, std::string(20, '#'))};
    for (const Scene& scene : {tiles, Scene{{block({0, 0}, {20, 20})}}}) {
        Trip trip = enter(scene);
        EXPECT_THAT(trip.start({10, 10}).hold(30, right).position(), near({10, 10}));
        EXPECT_TRUE(trip.body().stuck);
        EXPECT_EQ(trip.count(Event::stuck), 1);
    }
}

}  // namespace
}  // namespace hangtime::test
