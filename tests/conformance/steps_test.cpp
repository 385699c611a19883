
#include "conformance/trip.hpp"

namespace hangtime::test {
namespace {

TEST_P(Conformance, AStepNeedsNoRunUpAndGivesNoSpeed) {
    for (const double height : {0.05, 0.25, 0.28}) {
        for (const double speed : {0.5, 8.0}) {
            for (const int rate : {30, 60, 240}) {
                SCOPED_TRACE(with(height, speed, rate));
                tuning.run.max_speed = speed;
                Trip trip = enter({{wide_floor(), block({0.375, 0}, {20, height})}}, rate);
                trip.start({0, 0}).hold(rate, right);
                EXPECT_THAT(trip.position(),
                            near(height <= 0.25 ? Vec2{speed, height} : Vec2{}, hair));
                EXPECT_EQ(trip.ticks_in_air, 0);
                for (std::size_t i = 1; i < trip.path.size(); ++i)
                    ASSERT_LE(trip.path[i].x - trip.path[i - 1].x, speed / rate + hair);
            }
        }
    }
}

TEST_P(Conformance, AStepDownHoldsTheGroundAndADeeperDropDoesNot) {
    for (const double depth : {0.25, 0.28}) {
        Trip trip = enter({{wide_floor(), block({-5, 0}, {1, depth})}});
        EXPECT_THAT(trip.start({0, depth}).hold(60, right).position(), near({8, 0}, hair));
        EXPECT_EQ(trip.count(Event::land), depth > 0.25);
    }
}

TEST_P(Conformance, AStepWithASteepBevelIsStillAStep) {
    const auto bevelled = [](double height, double foot) {
        return Scene{{ground({{-5, 0}, {1, 0}, {1, foot}, {1.06, height}, {20, height}})}};
    };
    for (const double speed : {2.0, 8.0}) {
        for (const double foot : {0.02, 0.1}) {
            SCOPED_TRACE(with(speed, foot));
            tuning.run.max_speed = speed;
            Trip low = enter(bevelled(0.25, foot), 240);
            EXPECT_THAT(low.start({0, 0}).hold(240, right).position(), near({speed, 0.25}, hair));
            EXPECT_THAT(low.hold(240, left).position(), near({0, 0}, hair));
            EXPECT_EQ(low.ticks_in_air, 0);
            Trip high = enter(bevelled(0.3, foot), 240);
            EXPECT_THAT(high.start({0, 0}).hold(240, right).position(), near({0.625, 0}, hair));
        }
    }
}

TEST_P(Conformance, ABodyNudgedOntoTheTipOfARampNeverHangs) {
    tuning.assist.ledge_nudge = 0.15;
    for (const double speed : {0.5, 8.0}) {
        for (const double run : {4.0, 2.0, 1.0}) {
            tuning.run.max_speed = speed;
            Trip trip = enter({{wide_floor(), {{{0, 0}, {run, 0}, {0, 2}}}}}, 144);
            for (int offset = 0; offset < 32; ++offset) {
                SCOPED_TRACE(with(speed, run, offset));
                trip.start({-0.38, 1.8 + offset / 100.0});
                int hanging = 0;
                for (int tick = 0; tick < 144; ++tick) {
                    const double before = trip.position().y;
                    hanging += !trip.hold(1, right).grounded() && trip.position().y >= before;
                }
                ASSERT_LE(hanging, 1) << "one tick is the nudge itself";
                ASSERT_TRUE(trip.grounded() || trip.velocity().y < -1);
            }
        }
    }
}

TEST_P(Conformance, AHeadThatClipsACornerSlipsPastIt) {
    for (const double nudge : {0.0, 0.25}) {
        tuning.assist.corner_nudge = nudge;
        Trip trip = enter({{wide_floor(), block({0, 3}, {5, 4})}});
        for (const double clip : {0.01, 0.24, 0.26}) {
            SCOPED_TRACE(with(nudge, clip));
            const bool slips = clip < nudge;
            trip.start({clip - 0.375, 0}).until(Event::land, leap);
            EXPECT_NEAR(trip.range().max.y, slips ? 4 : 2, hair);
            EXPECT_NEAR(trip.position().x, slips ? -0.375 : clip - 0.375, hair);
            EXPECT_EQ(trip.count(Event::bonk), !slips);
        }
    }
}

TEST_P(Conformance, FeetThatJustMissALedgeAreLiftedOntoIt) {
    for (const double nudge : {0.0, 0.15}) {
        tuning.assist.ledge_nudge = nudge;
        Trip trip = enter({{wide_floor(), block({0, 0}, {20, 2})}});
        for (const double miss : {0.01, 0.14, 0.16}) {
            SCOPED_TRACE(with(nudge, miss));
            trip.start({-0.375, 2 - miss}).hold(60, right);
            EXPECT_THAT(trip.position(),
                        near(miss < nudge ? Vec2{7.625, 2} : Vec2{-0.375, 0}, hair));
        }
    }
}

TEST_P(Conformance, TheDefaultJumpMountsThreeTilesAtEveryTickRateAndNeverThreeAndAHalf) {
    tuning = {};
    for (int rate = 10; rate <= 1000; ++rate) {
        Trip trip = enter(
            {{block({-4, -1}, {4, 0}), block({3, 0}, {9, 3}), block({-9, 0}, {-3, 3.5})}}, rate);
        for (const double gap : {0.0, 1.5}) {
            SCOPED_TRACE(with(rate, gap));
            trip.start({2.625 - gap, 0}).until(Event::land, leap_right);
            ASSERT_NEAR(trip.position().y, 3, hair);
        }
        trip.start({-2.625, 0}).until(Event::land, {{Button::left, Button::jump}});
        ASSERT_NEAR(trip.position().y, 0, hair) << rate;
    }
}

}  // namespace
}  // namespace hangtime::test
