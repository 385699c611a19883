#include <cmath>

#include <gmock/gmock.h>

#include <hangtime/base/math.hpp>
#include <hangtime/juice/follow.hpp>
#include <hangtime/juice/spring.hpp>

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

/// The spring's equation by small Runge-Kutta steps; x is the gap and y the velocity.
Vec2 integrate_spring(Vec2 state, const SpringParams& params, double seconds) {
    const double omega = 2 * math::pi * params.frequency;
    const auto change = [&](Vec2 s) {
        return Vec2{s.y, -omega * omega * s.x - 2 * params.damping * omega * s.y};
    };
    const double h = seconds / 10'000;
    for (int i = 0; i < 10'000; ++i) {
        const Vec2 a = change(state);
        const Vec2 b = change(state + a * (h / 2));
        const Vec2 c = change(state + b * (h / 2));
        state += (a + 2 * b + 2 * c + change(state + c * h)) * (h / 6);
    }
    return state;
}

TEST(Spring, ObeysItsEquationAtAnyDampingAndFrameRate) {
    for (const double damping : {0.0, 0.3, 0.999, 1 - 1e-13, 1.0, 1 + 1e-13, 1.001, 2.5, 40.0}) {
        const SpringParams params{1.5, damping};
        const Vec2 expected = integrate_spring({-4, 7}, params, 0.6);
        for (const int frames : {1, 4, 60, 1000}) {
            Spring<double> spring{1, 7};
            for (int i = 0; i < frames; ++i) spring.advance(5, 0.6 / frames, params);
            EXPECT_THAT((Vec2{spring.value - 5, spring.velocity}), test::near(expected))
                << "damping " << damping << ", " << frames << " frames";
        }
    }
}

TEST(Spring, SmoothDampIsCriticallyDampedAndNeverOvershootsFromRest) {
    for (const int frames : {1, 4, 240}) {
        Spring<Vec2> spring;
        for (int i = 0; i < frames; ++i) {
            spring.smooth_damp({10, -2}, 0.5, 1.0 / frames);
            ASSERT_LE(spring.value.x, 10);
        }
        EXPECT_THAT(spring.value, test::near(Vec2{10, -2} * (1 - 5 * std::exp(-4))));
    }
}

TEST(Spring, SmoothDampTrailsAMovingTargetByItsSmoothTime) {
    Spring<double> spring;
    for (int i = 0; i < 5000; ++i) spring.smooth_damp(8 * (i + 0.5) / 1000, 0.25, 0.001);
    EXPECT_NEAR(spring.value, 8 * (5 - 0.25), 1e-4);
}

TEST(Spring, ComesToRestExactlyInShortFramesOrOneHugeOne) {
    for (const double damping : {0.4, 1.0, 2.0}) {
        for (const int frames : {1, 3000}) {
            Spring<Vec2> spring{{3, 100'003}, {1, 1}};
            for (int i = 0; i < frames; ++i)
                spring.advance({0, 100'000}, frames == 1 ? 1e9 : 0.002, {3, damping});
            EXPECT_EQ(spring.value, (Vec2{0, 100'000}));
            EXPECT_EQ(spring.velocity, Vec2{});
        }
    }
}

TEST(Spring, NoTimeChangesNothingAndNoSmoothTimeArrivesAtOnce) {
    Spring<double> spring{0.1, 2};
    spring.advance(7, 0);
    spring.smooth_damp(7, 0, 0);
    EXPECT_EQ(spring.value, 0.1);
    EXPECT_EQ(spring.velocity, 2);
    spring.smooth_damp(7, 0, 0.01);
    EXPECT_EQ(spring.value, 7);
    EXPECT_EQ(spring.velocity, 0);
}

TEST(Spring, WithNoFrequencyItCoasts) {
    Spring<double> spring{1, 2};
    spring.advance(7, 1.5, {.frequency = 0});
    EXPECT_EQ(spring.value, 4);
}

}  // namespace
}  // namespace hangtime
