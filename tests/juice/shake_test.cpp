#include <cmath>

#include <gmock/gmock.h>

#include <hangtime/juice/shake.hpp>

#include "support/printers.hpp"

namespace hangtime {
namespace {

Shake shaken(double trauma, const ShakeParams& params = {}) {
    Shake shake;
    shake.add(trauma);
    shake.advance(0, params);
    return shake;
}

TEST(Shake, StrengthIsTraumaToTheExponent) {
    EXPECT_NEAR(shaken(0.3).strength(), 0.09, 1e-15);
    EXPECT_NEAR(shaken(0.9).strength(), 0.81, 1e-15);
    EXPECT_NEAR(shaken(0.5, {.exponent = 3}).strength(), 0.125, 1e-15);
    EXPECT_THAT(shaken(0.3).offset(), test::near(shaken(1).offset() * 0.09));
    EXPECT_NEAR(shaken(0.3).angle(), shaken(1).angle() * 0.09, 1e-15);
}

TEST(Shake, TraumaAddsUpToOneAndFallsLinearlyToRest) {
    Shake shake = shaken(0.7);
    shake.add(0.7);
    shake.add(std::nan(""));
    EXPECT_EQ(shake.trauma(), 1);
    for (int frame = 1; frame <= 60; ++frame) {
        shake.advance(1.0 / 60);
        EXPECT_NEAR(shake.trauma(), 1 - frame / 60.0, 1e-12);
    }
    EXPECT_EQ(shake.offset(), Vec2{});
    EXPECT_EQ(shake.angle(), 0);
    EXPECT_EQ(shaken(-1).trauma(), 0);
}

TEST(Shake, UsesItsRangeOnEveryAxisSeparatelyEvenInStepWithTheFrames) {
    for (const double frequency : {25.0, 30.0, 60.0}) {
        Shake shake = shaken(1);
        Vec2 reach;
        double tilt = 0;
        double together = 0;
        for (int frame = 0; frame < 3000; ++frame) {
            shake.advance(1.0 / 30, {.frequency = frequency, .decay = 0});
            const Vec2 at = shake.offset();
            reach = {std::max(reach.x, std::abs(at.x)), std::max(reach.y, std::abs(at.y))};
            tilt = std::max(tilt, std::abs(shake.angle()));
            together += at.x * at.y / 3000;
        }
        for (const double share : {reach.x / 0.5, reach.y / 0.5, tilt / 4}) {
            EXPECT_GT(share, 0.6);
            EXPECT_LE(share, 1);
        }
        EXPECT_NEAR(together, 0, 0.005);
    }
}

TEST(Shake, IsTheSameAtAnyFrameRate) {
    Shake once = shaken(1);
    Shake often = once;
    once.advance(0.25);
    for (int frame = 0; frame < 36; ++frame) often.advance(1.0 / 144);
    EXPECT_THAT(often.offset(), test::near(once.offset()));
}

TEST(Shake, RetuningTheFrequencyOrAFrameOfNoTimeDoesNotMoveIt) {
    Shake shake = shaken(1);
    shake.advance(0.13);
    const Vec2 before = shake.offset();
    for (const double seconds : {0.0, -1.0, std::nan("")}) {
        shake.advance(seconds, {.frequency = 7});
        EXPECT_EQ(shake.offset(), before);
    }
}

TEST(Shake, RunsThroughAHitStopUnlessToldNotTo) {
    Shake shake = shaken(1);
    shake.advance(0.25, {}, true);
    EXPECT_EQ(shake.trauma(), 0.75);
    const Vec2 held = shake.offset();
    shake.advance(0.25, {.during_hit_stop = false}, true);
    EXPECT_EQ(shake.trauma(), 0.75);
    EXPECT_EQ(shake.offset(), held);
    shake.advance(0.25, {.during_hit_stop = false}, false);
    EXPECT_EQ(shake.trauma(), 0.5);
}

TEST(Shake, SwitchedOffItIsStillAndStoresNothingUp) {
    Shake shake = shaken(1);
    shake.advance(0.5, {.enabled = false, .during_hit_stop = false}, true);
    EXPECT_EQ(shake.offset(), Vec2{});
    shake.advance(0.5, {.enabled = false});
    EXPECT_EQ(shake.offset(), Vec2{});
    EXPECT_EQ(shake.angle(), 0);
    EXPECT_EQ(shake.trauma(), 0.5);
}

TEST(Shake, SeedsGiveDifferentMotions) {
    Shake other{1};
    other.add(1);
    other.advance(0);
    EXPECT_NE(other.offset(), shaken(1).offset());
}

}  // namespace
}  // namespace hangtime
