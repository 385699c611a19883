// What the random levels of tests/properties have found, each cut down to a few shapes.
#include <algorithm>

#include "conformance/trip.hpp"

namespace hangtime::test {
namespace {

/// Falls from `feet`, and from a few places just above it, while pushing to the right.
void expect_fall_to_floor(Trip trip, Vec2 feet) {
    for (int offset = 0; offset < 16; ++offset) {
        SCOPED_TRACE(offset);
        trip.start(feet + Vec2{0, offset / 61.0}).hold(120, right);
        ASSERT_TRUE(trip.grounded());
        ASSERT_NEAR(trip.position().y, 0, hair);
    }
}

TEST_P(Conformance, ALedgeNudgeWorksWhicheverSideOfTheCornerIsListedFirst) {
    tuning.assist.ledge_nudge = 0.15;
    std::vector<Vec2> corners{{0, 0}, {20, 0}, {20, 2}, {0, 2}};
    for (int turn = 0; turn < 4; ++turn) {
        std::rotate(corners.begin(), corners.begin() + 1, corners.end());
        Trip trip = enter({{Shape{corners}}});
        EXPECT_THAT(trip.start({-0.375, 1.99}).hold(15, right).position(), near({1.625, 2}, hair));
    }
}

TEST_P(Conformance, PushingIntoTheFootOfASteepFaceDoesNotStopAFall) {
    for (const double nudge : {0.0, 0.15}) {
        tuning.assist.ledge_nudge = nudge;
        for (const Vec2 below : {Vec2{0, 2}, Vec2{0.25, 2}, Vec2{-0.25, 2}}) {
            SCOPED_TRACE(with(nudge, below.x));
            const Shape face{.points = {below, {0, 3}, {0.5, 5}}, .closed = false};
            expect_fall_to_floor(enter({{wide_floor(), face}}), {-0.375, 3.5});
        }
    }
}

TEST_P(Conformance, AFallPassesStackedRampsThatLeaveNoHeadRoom) {
    tuning.body.max_slope = 45;
    const Scene stack{.rows = {"../#", "../#", "../#", "../#", "..##", "####"}};
    expect_fall_to_floor(enter(stack), {1.625, 2.5});
}

TEST_P(Conformance, ANudgeIntoABodyHighGapWhoseFloorRisesNeverHangs) {
    tuning.assist.ledge_nudge = 0.15;
    for (const Shape& ramp : {Shape{{{0, 2}, {1, 2}, {1, 2.5}}}, one_way({{0, 2}, {1, 3}})}) {
        SCOPED_TRACE(ramp.one_way);
        const Scene gap{{wide_floor(), block({0, 0}, {1, 2}), ramp, block({0, 3}, {1, 6})}};
        expect_fall_to_floor(enter(gap), {-0.375, 2.5});
    }
}

TEST_P(Conformance, AJointInAWallIsNoLedge) {
    tuning.assist.ledge_nudge = 0.15;
    tuning.body.step_height = 0.5;
    for (const double lean : {0.0, 0.05}) {
        SCOPED_TRACE(lean);
        const Shape wall{.points = {{0, 2}, {0, 2.3}, {lean, 2.6}, {2 * lean, 6}}, .closed = false};
        Trip trip = enter({{wide_floor(), wall}});
        for (const double height : {1.9, 2.2, 2.5}) {
            trip.start({-0.375, height}).hold(60, right);
            EXPECT_TRUE(std::is_sorted(trip.path.rbegin(), trip.path.rend(),
                                       [](Vec2 a, Vec2 b) { return a.y < b.y; }));
            EXPECT_NEAR(trip.position().y, 0, hair);
        }
    }
}

TEST_P(Conformance, ASteepOneWayThatWasWalkedThroughLetsTheBodyBack) {
    Trip trip = enter({{wide_floor(), one_way({{0, 3}, {1, 0}})}});
    EXPECT_THAT(trip.start({-1, 0}).hold(30, right).position(), near({3, 0}, hair));
    EXPECT_THAT(trip.hold(30, left).position(), near({-1, 0}, hair));
}

TEST_P(Conformance, AOneWayRampWithNoHeadRoomLetsTheBodyBack) {
    Trip trip = enter({{wide_floor(), one_way({{0, 1}, {1, 0}}), block({-5, 1}, {5, 2})}});
    EXPECT_THAT(trip.start({-1, 0}).hold(30, right).position(), near({3, 0}, hair));
    EXPECT_THAT(trip.hold(30, left).position(), near({-1, 0}, hair));
}

TEST_P(Conformance, ACreviceShallowerThanAStepCanBeWalkedOutOf) {
    // The body wedges 0.15 tiles down, between faces of 63 degrees.
    Trip trip = enter({{ground({{-5, 0}, {-0.45, 0}, {0, -0.9}, {0.45, 0}, {5, 0}})}});
    EXPECT_THAT(trip.start({0, 0.5}).hold(30).position(), near({0, -0.15}, hair));
    EXPECT_THAT(trip.hold(15, right).position(), near({2, 0}, hair));
}

TEST_P(Conformance, ADipUnderAShelfOnASteepFaceCanBeWalkedOutOf) {
    tuning.body.step_height = 0.5;
    // The face falls 2 for each 1 across, through (0, -0.3). The shelf meets it at x = -0.15.
    const Shape face{{{-1.15, -2}, {0.85, -2}, {-1.15, 2}}};
    Trip trip = enter({{face, block({-1, -0.1}, {0, 0}), block({0.8, -2}, {2, 3})}});
    EXPECT_THAT(trip.start({0.3, 0}).hold(15, right).position(), near({0.425, -0.4}, hair));
    EXPECT_THAT(trip.hold(15, left).position(), near({0.225, 0}, hair));
}

TEST_P(Conformance, AFallExactlyOntoTheJointOfAOneWaySlopeLands) {
    for (const Scene& scene : {Scene{{one_way({{-2, -1}, {0, 0}, {2, 1}})}},
                               Scene{{one_way({{-2, -1}, {0, 0}}), one_way({{0, 0}, {2, 1}})}}}) {
        Trip trip = enter(scene);
        EXPECT_THAT(trip.start({-0.375, 2}).hold(60).position(), near({-0.375, 0}, hair));
    }
}

TEST_P(Conformance, TheFootOfASteepOneWayIsNoLedge) {
    tuning.assist.ledge_nudge = 0.15;
    const Scene scene{{wide_floor(), block({0, 0}, {3, 2}), one_way({{0, 2}, {0.5, 5}})}};
    Trip trip = enter(scene);
    for (const double height : {1.9, 1.99, 2.5}) {
        SCOPED_TRACE(height);
        EXPECT_TRUE(trip.start({-0.375, height}).hold(60, right).grounded());
    }
}

TEST_P(Conformance, ASteepFaceThatEndsInALongFloorDoesNotShiftALanding) {
    tuning.body.max_slope = 40;
    Trip trip = enter({{block({-100, -1}, {100, 0}), Shape{{{0, -1}, {1, -1}, {0, 0}}}}});
    EXPECT_THAT(trip.start({0.375, 3}).hold(60).position(), near({0.375, 0}, hair));
}

TEST_P(Conformance, ALedgeThatAOneWayRampStartsFromIsStillALedge) {
    tuning.assist.ledge_nudge = 0.15;
    Trip trip = enter({{block({8, 0}, {9, 2}), one_way({{8, 2}, {12, 6}})}});
    for (const double miss : {2e-6, 1e-5, 2e-5, 1e-3, 0.1}) {
        SCOPED_TRACE(miss);
        trip.start({7.625, 2 - miss}).request({0.1, -1e-7});
        EXPECT_THAT(trip.position(), near({7.725, 2.1}, hair));
    }
}

TEST_P(Conformance, ABoxThatMeetsACornerTouchesItsTip) {
    const Trip trip = enter({{Shape{{{2, 0.2}, {4, -1}, {4, 3}}}}});
    const std::optional<Hit> hit = trip.box_cast({{0, 0}, {1, 2}}, {3, 0});
    EXPECT_THAT(hit.value_or(Hit{}).contact.point, near({2, 0.2}, hair));
}

TEST_P(Conformance, AFloorJustBelowDoesNotWedgeABodyOnASteepFace) {
    Trip trip = enter({{block({-3, -1}, {3, 0}), Shape{{{-1, 0}, {0, 0}, {-1, 4}}}}});
    const double gap = 1e-4;
    EXPECT_FALSE(trip.start({0.375 - gap / 4, gap}).grounded());
    EXPECT_TRUE(trip.hold(1).grounded());
}

TEST_P(Conformance, ADropThatASteepFaceHoldsUpLeavesTheBodyOnItsPlatform) {
    tuning.body.width = 1;
    const Shape face{.points = {{5.5, 3.5}, {4.75, 1}}, .closed = false};
    Trip trip = enter({{one_way({{4.75, 2}, {6, 1.75}}), face}});
    trip.start({4.55, 2}).hold(1, {{Button::left, Button::down, Button::jump}});
    EXPECT_TRUE(trip.grounded());
    EXPECT_NEAR(trip.position().y, 2, hair);
}

TEST_P(Conformance, ABodyWalksAwayFromANearlySheerFaceOnASlope) {
    const Shape face{.points = {{17.149047, 2.45888}, {17.16441, 1.685909}}, .closed = false};
    tuning.body = {.width = 1.0 / 3, .height = 1.375, .max_slope = 45, .step_height = 0};
    Trip trip = enter({{Shape{{{15.75, 1}, {20.5, 1}, {20.5, 4}}}, face}});
    const double stopped = trip.start({18, 3}).hold(60, left).position().x;
    EXPECT_NEAR(trip.hold(6, right).position().x, stopped + 0.8, hair);
}

TEST_P(Conformance, ADeepSlotAsWideAsTheBodyIsFallenIntoNotSteppedInto) {
    tuning.body = {.width = 1, .height = 2, .step_height = 0.5};
    Trip trip = enter({{wide_floor(), block({-9, 0}, {0, 1}), block({1, 0.5}, {3, 4})}});
    trip.start({-1, 1});
    for (int tick = 0; tick < 30; ++tick) {
        const double before = trip.position().y;
        ASSERT_LT(before - trip.hold(1, right).position().y, 0.2) << tick;
    }
    EXPECT_THAT(trip.position(), near({0.5, 0}, hair));
}

TEST_P(Conformance, ASteepOneWayThatWedgesABodyOnASteepFaceHoldsIt) {
    const Shape face{{{-2, -3}, {1, -3}, {1, -1.5}, {-2, 3}}};
    Trip trip = enter({{face, one_way({{-1, -2}, {1.5, 3}}), block({1, -3}, {3, 0})}});
    // The box's corners rest on y = -1.5 x and y = 2 x, 0.75 apart.
    const Vec2 wedged{0.375 - 0.75 * 2 / 3.5, 0.75 * 3 / 3.5};
    EXPECT_THAT(trip.start({0, 2}).hold(60).position(), near(wedged, hair));
    EXPECT_THAT(trip.hold(30, right).position(), near(wedged, hair));
}

TEST_P(Conformance, AStepIsTakenThoughAOneWayRampStartsAtItsEdge) {
    Trip trip = enter({{wide_floor(), block({1, 0}, {9, 0.25}), one_way({{1, 0.25}, {5, 2.25}})}});
    const Vec2 feet = trip.start({-1, 0}).hold(30, right).position();
    EXPECT_GT(feet.x, 2);
    EXPECT_NEAR(feet.y, 0.25 + (feet.x + 0.375 - 1) / 2, hair);
}

TEST_P(Conformance, ASteepOneWayDoesNotHideTheFloorBehindIt) {
    tuning.body.max_slope = 33;
    // At the bottom of the dip, the one-way crosses the floor just under the box's corner.
    Trip trip = enter(
        {{ground({{0.75, 4.5}, {1.75, 3.75}, {2.75, 4}, {5, 4}}), one_way({{2, 3.5}, {3, 4.75}})}});
    EXPECT_THAT(trip.start({2.1, 4}).hold(20, left).position(), near({1.9375, 3.890625}, hair));
    EXPECT_GT(trip.hold(2, right).position().x, 2);
}

}  // namespace
}  // namespace hangtime::test
