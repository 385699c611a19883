#include <cmath>

#include <gtest/gtest.h>

#include <hangtime/input/input.hpp>
#include <hangtime/input/latch.hpp>

#include "support/printers.hpp"

namespace hangtime {
namespace {

TEST(Input, EdgesAreWhatChangedSinceTheLastTick) {
    const Input input = Input::from({{Button::jump, Button::grab}}, {Button::dash, Button::grab});
    EXPECT_EQ(input.pressed, Buttons{Button::jump});
    EXPECT_EQ(input.released, Buttons{Button::dash});
}

TEST(Input, TheStickIsClampedAndRoundedTo64ths) {
    const Input input = Input::from({{}, {0.3, -7}});
    EXPECT_EQ(input.x(), 19.0 / 64);
    EXPECT_EQ(input.y(), -1);
    EXPECT_EQ(Input::from({{}, {std::nan(""), 0}}).x(), 0);
}

TEST(Input, DirectionButtonsCountWhereTheStickIsAtRest) {
    const Input input = Input::from({{Button::left, Button::up}, {0.5, 0}});
    EXPECT_EQ(input.x(), 0.5);
    EXPECT_EQ(input.y(), 1);
    EXPECT_EQ(Input::from({{Button::left, Button::right}}).x(), 0);
}

TEST(Input, EveryButtonIsFoundByItsName) {
    for (int index = 0; index < button_count; ++index) {
        const auto button = static_cast<Button>(index);
        EXPECT_EQ(find_button(button_name(button)), button);
    }
    EXPECT_EQ(find_button("JUMP"), Button::jump);
    EXPECT_EQ(find_button("hop"), std::nullopt);
}

TEST(DeadZone, IsRoundAndRescaled) {
    const DeadZone zone;
    EXPECT_EQ(zone.apply({0.1, 0.1}), Vec2{});
    EXPECT_NEAR(length(zone.apply({0.18, 0.18})), (0.18 * std::sqrt(2) - 0.2) / 0.8, 1e-12);
    EXPECT_NEAR(length(zone.apply(Vec2{-32768, -32768} / 32767)), 1, 1e-12);
}

TEST(DeadZone, KeepsTheDirection) {
    EXPECT_THAT(normalized(DeadZone{}.apply({0.1, 0.9})), test::near(normalized({0.1, 0.9})));
}

TEST(DeadZone, NeverGivesNaN) {
    EXPECT_EQ(DeadZone{0}.apply({}), Vec2{});
    EXPECT_EQ(DeadZone{}.apply({std::nan(""), 1}), Vec2{});
    EXPECT_EQ((DeadZone{0.5, 0.5}.apply({0.75, 0})), (Vec2{1, 0}));
}

}  // namespace
}  // namespace hangtime
