#include <gmock/gmock.h>

#include <hangtime/juice/flash.hpp>

namespace hangtime {
namespace {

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

}  // namespace
}  // namespace hangtime
