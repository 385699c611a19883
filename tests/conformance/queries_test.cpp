#include <cmath>

#include "conformance/trip.hpp"

namespace hangtime::test {
namespace {

const Scene yard{{wide_floor(),
                  block({4, 0}, {6, 3}, {.grip = 0.25}),
                  one_way({{-6, 2}, {-4, 2}}),
                  {{{10, 0}, {14, 0}, {14, 3}}}}};

TEST_P(Conformance, ARayGivesTheFirstSurfaceWithItsPointNormalAndMaterial) {
    const Trip trip = enter(yard);
    const Hit wall = trip.ray_cast({0, 1}, {80, 0}).value();
    EXPECT_NEAR(wall.fraction, 0.05, 1e-6);
    EXPECT_THAT(wall.contact.point, near({4, 1}, hair));
    EXPECT_THAT(wall.contact.normal, near({-1, 0}, hair));
    EXPECT_EQ(wall.contact.material.grip, 0.25);

    const Hit slope = trip.ray_cast({12, 50}, {0, -100}).value();
    EXPECT_THAT(slope.contact.point, near({12, 1.5}, hair));
    EXPECT_THAT(slope.contact.normal, near({-0.6, 0.8}, hair));

    EXPECT_FALSE(trip.ray_cast({0, 1}, {3.9, 0}));
    EXPECT_FALSE(trip.ray_cast({0, 1}, {0, 0}));
    EXPECT_FALSE(trip.ray_cast({0, 1}, {80, 0}, {.mask = 2}));
    EXPECT_THAT(trip.ray_cast({3, 4}, {2, -2}).value().contact.point, near({4, 3}, hair));
}

TEST_P(Conformance, ACastMeetsAOneWayPlatformOnlyFromAboveAndOnlyIfAsked) {
    const Trip trip = enter(yard);
    const Box above = Box::standing_at({-5, 4}, {1, 1});
    EXPECT_TRUE(trip.ray_cast({-5, 4}, {0, -3}).value().contact.one_way);
    EXPECT_NEAR(trip.box_cast(above, {0, -8}).value().fraction, 0.25, hair);
    EXPECT_FALSE(trip.ray_cast({-5, 4}, {0, -3}, {.one_way = false}));
    EXPECT_NEAR(trip.box_cast(above, {0, -8}, {.one_way = false}).value().fraction, 0.5, hair);
    EXPECT_FALSE(trip.ray_cast({-5, 1}, {0, 3}));
    EXPECT_FALSE(trip.box_cast(above.moved({0, -4}), {0, 8}));
}

TEST_P(Conformance, ABoxCastIgnoresTheFloorThatItSlidesAlong) {
    const Trip trip = enter(yard);
    const Hit hit = trip.box_cast(Box::standing_at({0, 0}, {1, 1}), {7, 0}).value();
    EXPECT_NEAR(hit.fraction, 0.5, hair);
    EXPECT_THAT(hit.contact.normal, near({-1, 0}, hair));
    EXPECT_FALSE(trip.box_cast(Box::standing_at({0, 3}, {1, 1}), {9, 0}));
}

TEST_P(Conformance, ACastTellsHowFastAPlatformIsGoing) {
    Trip trip = enter({{wide_floor()}, {{block({-1, 4}, {1, 5}), {{8, 6}, 5}}}});
    trip.start({0, 0}).hold(60);
    const Hit hit = trip.ray_cast({4, 20}, {0, -15}).value();
    EXPECT_THAT(hit.contact.point, near({4, 8}, hair));
    EXPECT_THAT(hit.velocity, near({4, 3}, hair));
}

TEST_P(Conformance, TouchingIsNotOverlappingAndBeingWhollyInsideIs) {
    const Trip trip = enter(yard);
    EXPECT_FALSE(trip.overlaps({{3, 0}, {4, 1}}));
    EXPECT_TRUE(trip.overlaps({{3, 0}, {4.01, 1}}));
    EXPECT_TRUE(trip.overlaps({{4.5, 1}, {5.5, 2}}));
    EXPECT_TRUE(trip.overlaps({{4, 0}, {6, 3}}));
    EXPECT_FALSE(trip.overlaps({{4.5, 1}, {5.5, 2}}, {.mask = 2}));
    EXPECT_FALSE(trip.overlaps({{-5.5, 1.5}, {-4.5, 2.5}})) << "a one-way platform";
    EXPECT_FALSE(trip.overlaps({{11, 1.6}, {12, 2.6}})) << "above the slope";
}

TEST_P(Conformance, ASensorGivesOneEnterAndOneLeaveAtAnySpeed) {
    for (const double speed : {8, 600}) {
        SCOPED_TRACE(speed);
        tuning.run.max_speed = speed;
        Trip trip = enter({.shapes = {wide_floor()}, .areas = {{block({2, 0}, {2.1, 1})}}});
        trip.start({0, 0}).until(Event::leave, right).hold(3, right);
        EXPECT_EQ(trip.count(Event::enter), 1);
        EXPECT_EQ(trip.count(Event::leave), 1);
        EXPECT_EQ(trip.first(Event::enter).tick, std::ceil(1.625 / speed * 60));
        EXPECT_EQ(trip.first(Event::leave).tick, std::ceil(2.475 / speed * 60));
        EXPECT_EQ(trip.first(Event::enter).id, trip.first(Event::leave).id);
        EXPECT_EQ(trip.ticks_at_wall, 0);
    }
}

TEST_P(Conformance, ASensorIgnoresATouchANearMissOfItsOutlineAndOtherLayers) {
    Shape hidden = block({20, 0}, {22, 2});
    hidden.layers = 2;
    Trip trip =
        enter({.shapes = {wide_floor()},
               .areas = {{block({0, 1}, {4, 2})}, {{{{10, 0}, {14, 4}, {10, 4}}}}, {hidden}}});
    EXPECT_EQ(trip.start({2, 0}).hold(5).count(Event::enter), 0);
    EXPECT_EQ(trip.start({13, 0}).hold(5).count(Event::enter), 0);
    EXPECT_EQ(trip.start({11, 0}).hold(5).count(Event::enter), 1);
    EXPECT_EQ(trip.start({21, 0}, {}, 1).hold(5).count(Event::enter), 0);
    EXPECT_EQ(trip.start({21, 0}, {}, 3).hold(5).count(Event::enter), 1);
}

}  // namespace
}  // namespace hangtime::test
