#include <cmath>

#include <gmock/gmock.h>

#include <hangtime/juice/squash.hpp>

#include "support/printers.hpp"

namespace hangtime {
namespace {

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

}  // namespace
}  // namespace hangtime
