#include <cmath>
#include <type_traits>

#include <gmock/gmock.h>

#include <hangtime/base/params.hpp>
#include <hangtime/juice/flash.hpp>
#include <hangtime/juice/shake.hpp>
#include <hangtime/juice/spring.hpp>
#include <hangtime/juice/squash.hpp>

#include "support/allocations.hpp"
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

TEST(Squash, StretchesWithSpeedUpToLaunchSpeedAndKeepsItsArea) {
    const Squash squash;
    EXPECT_EQ(squash.scale(0, 15), (Vec2{1, 1}));
    EXPECT_THAT(squash.scale(7.5, 15), test::near({1 / 1.15, 1.15}));
    EXPECT_THAT(squash.scale(-20, 15), test::near({1 / 1.3, 1.3}));
    EXPECT_EQ(squash.scale(0, 0), (Vec2{1, 1}));
}

TEST(Squash, LandingFlattensByTheFallAndRecoversOnCubicOut) {
    Squash squash;
    squash.land(-7.5, 15);
    for (int frame = 0; frame < 12; ++frame, squash.advance(1.0 / 60)) {
        const double height = 1 - 0.15 * std::pow(1 - frame / 12.0, 3);
        EXPECT_THAT(squash.scale(), test::near({1 / height, height}));
    }
    EXPECT_EQ(squash.scale(), (Vec2{1, 1}));
}

TEST(Squash, AWeakImpactDoesNotCutAStrongOneShort) {
    Squash squash;
    squash.flatten(0.5);
    squash.flatten(0.1);
    squash.flatten(std::nan(""));
    squash.advance(0);
    EXPECT_EQ(squash.scale().y, 0.5);
    squash.advance(0.1);
    squash.flatten(-0.25);
    EXPECT_EQ(squash.scale().y, 1.25);
    squash.flatten(3);
    EXPECT_NEAR(squash.scale().y, 0.1, 1e-15);
}

TEST(Squash, SwitchedOffOrWithNoRecoveryTimeItLeavesTheShapeAlone) {
    Squash squash;
    squash.flatten(0.5);
    EXPECT_EQ(squash.scale(15, 15, {.enabled = false}), (Vec2{1, 1}));
    squash.advance(0, {.recovery = 0});
    EXPECT_EQ(squash.scale(), (Vec2{1, 1}));
}

TEST(Flash, HoldsAndThenFadesLinearly) {
    const FlashParams params{.duration = 1, .strength = 0.5, .hold = 0.5};
    Flash flash;
    EXPECT_EQ(flash.amount(params), 0);
    flash.start(params);
    for (const double expected : {0.5, 0.5, 0.5, 0.25, 0.0}) {
        flash.advance(0);
        EXPECT_EQ(flash.amount(params), expected);
        flash.advance(0.25);
    }
}

TEST(Flash, LastsAWholeNumberOfFramesWithoutLuck) {
    for (int frames = 0; frames <= 60; ++frames) {
        Flash flash;
        flash.start(frames / 60.0);
        int lit = 0;
        for (; flash.amount({.hold = 1}) == 1; ++lit) flash.advance(1.0 / 60);
        EXPECT_EQ(lit, frames);
    }
}

TEST(Flash, ASecondHitRelightsItForTheLongerOfTheTwo) {
    Flash flash;
    flash.start(1);
    flash.advance(0.75);
    flash.start(0.125);
    EXPECT_EQ(flash.amount(), 1);
    flash.advance(0.2);
    EXPECT_TRUE(flash.active());
    flash.advance(0.05);
    EXPECT_FALSE(flash.active());
}

TEST(Flash, TintKeepsOpacityAndCanBeSwitchedOff) {
    const Color ghost{0.5, 0, 0, 0.25};
    Flash flash;
    flash.start();
    EXPECT_EQ(flash.tint(ghost), (Color{1, 1, 1, 0.25}));
    EXPECT_EQ(flash.tint(ghost, {.strength = 0.5}, {0, 1, 0}), (Color{0.25, 0.5, 0, 0.25}));
    EXPECT_EQ(flash.tint(ghost, {.enabled = false}), ghost);
}

struct AllEffectParams {
    ShakeParams shake;
    SquashParams squash;
    FlashParams flash;
    SpringParams spring;
};

void describe(ParamTable& table, AllEffectParams& params) {
    table.group("shake", params.shake);
    table.group("squash", params.squash);
    table.group("flash", params.flash);
    table.group("spring", params.spring);
}

struct AllEffects {
    Shake shake;
    Squash squash;
    Flash flash;
    Spring<double> spring{1};

    /// The sum of all that a hit and the frames after it would draw.
    double play(const AllEffectParams& params) {
        shake.add(0.8);
        squash.land(20, 15, params.squash);
        flash.start(params.flash);
        double sum = 0;
        for (const double seconds : {0.0, 0.001, 1.0 / 60, 0.0, 0.25, 100.0}) {
            shake.advance(seconds, params.shake);
            squash.advance(seconds, params.squash);
            flash.advance(seconds);
            spring.advance(0, seconds, params.spring);
            sum += length(shake.offset()) + shake.angle() + flash.amount(params.flash) +
                   length(squash.scale(5, 15, params.squash)) + spring.value + spring.velocity;
        }
        return sum;
    }
};
static_assert(std::is_trivially_copyable_v<AllEffects>);

TEST(Effects, TheKeysOfTuningFilesHaveTheirDefaults) {
    AllEffectParams params;
    const ParamTable table = params_of(params);
    for (const auto& [key, value] : {std::pair{"shake.max_offset", 0.5},
                                     {"shake.max_angle", 4},
                                     {"shake.frequency", 25},
                                     {"shake.decay", 1},
                                     {"shake.exponent", 2},
                                     {"squash.stretch", 0.3}}) {
        ASSERT_NE(table.find(key), nullptr) << key;
        EXPECT_EQ(table.find(key)->get(), value) << key;
    }
}

TEST(Effects, EverySliderIsLegalAndHoldsItsDefault) {
    AllEffectParams params;
    const ParamTable table = params_of(params);
    for (const Param& param : table.params()) {
        const auto [low, high] = param.info.slider;
        EXPECT_TRUE(param.check(low) && param.check(high)) << param.key;
        EXPECT_TRUE(low <= param.get() && param.get() <= high) << param.key;
    }
}

TEST(Effects, StayFiniteAtBothEndsOfEveryLegalRange) {
    AllEffectParams params;
    const ParamTable table = params_of(params);
    for (const Param& param : table.params()) {
        for (const double value : {param.info.legal.min, param.info.legal.max}) {
            params = {};
            param.store(value);
            EXPECT_TRUE(std::isfinite(AllEffects{}.play(params))) << param.key << " = " << value;
        }
    }
}

TEST(Effects, AllocateNothing) {
    const std::size_t before = test::allocation_count();
    AllEffects{}.play({});
    EXPECT_EQ(test::allocation_count(), before);
}

}  // namespace
}  // namespace hangtime
