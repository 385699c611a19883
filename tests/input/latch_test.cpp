#include <gtest/gtest.h>

#include <hangtime/input/latch.hpp>
#include <hangtime/time/fixed_step.hpp>

#include "support/allocations.hpp"

namespace hangtime {
namespace {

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
