#include <cmath>

#include <gmock/gmock.h>

#include <hangtime/juice/follow.hpp>

#include "support/printers.hpp"

namespace hangtime {
namespace {

TEST(Follow, EndsInOnePlaceHoweverTheSecondIsSplit) {
    for (const int frames : {1, 4, 60, 240}) {
        double x = 0;
        Vec2 point{0, 3};
        for (int i = 0; i < frames; ++i) {
            x = follow(x, 10, 5, 1.0 / frames);
            point = follow(point, {10, 0}, 5, 1.0 / frames);
            ASSERT_LE(x, 10);
        }
        EXPECT_NEAR(x, 9.9326, 1e-4);
        EXPECT_THAT(point, test::near({10 - 10 * std::exp(-5), 3 * std::exp(-5)}, 1e-12));
    }
}

TEST(Follow, AFactorOfATenthAtSixtyClosesNineTenthsInAThirdOfASecond) {
    const double rate = rate_from_frame_factor(0.1, 60);
    EXPECT_NEAR(rate, 6.3216, 1e-4);
    EXPECT_NEAR(follow(0, 1, rate, 1.0 / 60), 0.1, 1e-14);
    EXPECT_NEAR(follow(0, 1, rate, 0.364), 0.9, 1e-3);
    EXPECT_NEAR(follow(0, 1, rate_from_frame_factor(0.1, 30), 0.73), 0.9, 1e-3);
    EXPECT_NEAR(follow(0, 1, rate_from_frame_factor(0.1, 144), 0.15), 0.9, 3e-3);
}

TEST(Follow, AHalfLifeHalvesTheGap) {
    EXPECT_NEAR(follow(0, 8, rate_from_half_life(0.2), 0.6), 7, 1e-14);
}

TEST(Follow, AnInstantRateArrivesAtOnceButNotInNoTime) {
    for (const double rate : {rate_from_half_life(0), rate_from_frame_factor(1)}) {
        EXPECT_EQ(follow(0.1, 7, rate, 0.001), 7);
        EXPECT_EQ(follow(0.1, 7, rate, 0), 0.1);
    }
    EXPECT_EQ(follow(0.1, 7, 0, 1), 0.1);
    EXPECT_EQ(follow(0.1, 7, 5, -1), 0.1);
}

TEST(Follow, ArrivesExactlyEvenFarFromTheOrigin) {
    for (const double target : {0.0, 100'000.0}) {
        double x = target + 1;
        for (int i = 0; i < 25'000; ++i) x = follow(x, target, 1, 0.001);
        EXPECT_EQ(x, target);
    }
}

}  // namespace
}  // namespace hangtime
