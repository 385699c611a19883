#include <cmath>

#include <gtest/gtest.h>

#include <hangtime/input/input.hpp>
#include <hangtime/input/latch.hpp>
#include <hangtime/time/fixed_step.hpp>

#include "support/allocations.hpp"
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

constexpr Buttons jump_only = Button::jump;

void tap_jump(InputLatch& latch) {
    latch.feed({jump_only});
    latch.feed({});
}

TEST(InputLatch, ATapInsideOneFrameIsOnePressAndOneRelease) {
    InputLatch latch;
    tap_jump(latch);
    EXPECT_EQ(latch.take(), (Input{{}, jump_only, jump_only}));
    EXPECT_EQ(latch.take(), Input{});
}

TEST(InputLatch, UpAndDownAgainInsideOneFrameEndsHeld) {
    InputLatch latch;
    latch.feed({jump_only});
    latch.take();
    latch.feed({});
    latch.feed({jump_only});
    EXPECT_EQ(latch.take(), (Input{jump_only, jump_only, jump_only}));
    EXPECT_EQ(latch.take(), Input{jump_only});
}

TEST(InputLatch, FurtherTapsWaitTheirTurnWithoutDelayingOtherButtons) {
    InputLatch latch;
    tap_jump(latch);
    tap_jump(latch);
    latch.feed({{Button::jump, Button::right}});
    EXPECT_EQ(latch.take(),
              (Input{Button::right, {Button::jump, Button::right}, jump_only, 64, 0}));
    EXPECT_EQ(latch.take(), (Input{Button::right, jump_only, jump_only, 64, 0}));
    EXPECT_EQ(latch.take(), (Input{{Button::jump, Button::right}, jump_only, {}, 64, 0}));
}

TEST(InputLatch, EachEdgeArrivesOnceAtEveryFrameRate) {
    for (const int frame_rate : {4, 15, 30, 60, 144, 1000}) {
        FixedStep clock{60};
        InputLatch latch;
        int edge = 0;
        int presses = 0;
        int releases = 0;
        const auto time_of = [](int press, int released) { return press * 1.003 + released * 0.1; };
        for (int frame = 1; frame <= 101 * frame_rate; ++frame) {
            for (; edge < 200 && time_of(edge / 2, edge % 2) * frame_rate <= frame; ++edge) {
                latch.feed({edge % 2 ? Buttons{} : jump_only});
            }
            clock.add(1.0 / frame_rate);
            while (clock.next_tick()) {
                const Input input = latch.take();
                presses += input.pressed.has(Button::jump);
                releases += input.released.has(Button::jump);
            }
        }
        EXPECT_EQ(presses, 100) << frame_rate;
        EXPECT_EQ(releases, 100) << frame_rate;
    }
}

TEST(InputLatch, ATapDuringAHitStopReachesTheFirstLiveTick) {
    FixedStep clock{60};
    InputLatch latch;
    clock.hit_stop(12);
    std::vector<int> pressed_on;
    for (int frame = 1; frame <= 30; ++frame) {
        if (frame == 2) tap_jump(latch);
        clock.add(1.0 / 60);
        while (clock.next_tick()) {
            if (latch.take().pressed.any()) pressed_on.push_back(frame);
        }
    }
    EXPECT_EQ(pressed_on, std::vector{13});
}

TEST(InputLatch, DroppingTapsKeepsWhatIsHeld) {
    InputLatch latch;
    tap_jump(latch);
    latch.feed({Button::dash});
    latch.drop_taps();
    EXPECT_EQ(latch.take(), (Input{Button::dash, Button::dash}));
}

TEST(InputLatch, NeverAllocates) {
    const auto before = test::allocation_count();
    InputLatch latch;
    for (int tap = 0; tap < 1000; ++tap) tap_jump(latch);
    latch.take();
    EXPECT_EQ(test::allocation_count(), before);
}

}  // namespace
}  // namespace hangtime
