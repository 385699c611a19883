#include <cmath>
#include <limits>

#include <gtest/gtest.h>

#include <hangtime/base/params.hpp>
#include <hangtime/time/fixed_step.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {
namespace {

TEST(Ticks, DurationsRoundToTheNearestWithHalvesUp) {
    EXPECT_EQ(to_ticks(0.1, 60), 6);
    EXPECT_EQ(to_ticks(0.12, 60), 7);
    for (int whole = 0; whole < 1000; ++whole) {
        EXPECT_EQ(to_ticks((whole * 10 + 5) / 1000.0, 100), whole + 1);
    }
}

TEST(Ticks, OnlyAPositiveDurationLastsAtAll) {
    EXPECT_EQ(to_ticks(1e-9, 60), 1);
    EXPECT_EQ(to_ticks(1e300, 60), std::numeric_limits<Ticks>::max());
    for (const double none : {0.0, -1.0, std::nan("")}) EXPECT_EQ(to_ticks(none, 60), 0);
}

TEST(Ticks, ACountdownRunsForItsLengthAndStaysAtZero) {
    Ticks left = 12;
    int running = 0;
    for (int tick = 0; tick < 20; ++tick) running += count_down(left);
    EXPECT_EQ(running, 12);
    EXPECT_EQ(left, 0);
}

TEST(HitStopParams, LastsFourFramesByDefaultAndIsSetByKey) {
    HitStopParams params;
    EXPECT_EQ(params.ticks(60), 4);
    EXPECT_FALSE(params_of(params).set("duration", -1));
    EXPECT_TRUE(params_of(params).set("duration", 0.2));
    EXPECT_EQ(params.ticks(60), 12);
}

TEST(Interpolated, BlendsTheLastTwoTicks) {
    Interpolated<double> x{1};
    x.push(2);
    x.push(6);
    EXPECT_EQ(x.at(0.25), 3);
}

TEST(Interpolated, ATeleportOrASpawnIsNeverDrawnOnTheWay) {
    const Vec2 far{100, 0.1};
    Interpolated<Vec2> between_ticks;
    between_ticks.push({1, 0});
    between_ticks.teleport(far);
    Interpolated<Vec2> inside_a_tick;
    inside_a_tick.teleport(far);
    inside_a_tick.push(far);
    for (int part = 0; part < 144; ++part) {
        for (const auto& body : {between_ticks, inside_a_tick, Interpolated{far}}) {
            EXPECT_EQ(body.at(part / 144.0), far);
        }
    }
}

/// Runs frames of one length, and returns how many ticks they had.
int run(FixedStep& clock, double seconds, int frames = 1) {
    int ticks = 0;
    for (int frame = 0; frame < frames; ++frame) {
        clock.add(seconds);
        while (clock.next_tick()) ++ticks;
    }
    return ticks;
}

TEST(FixedStep, EverySecondHasExactlyItsTicksAtAnyFrameRate) {
    for (const int tick_rate : {10, 60, 97, 1000}) {
        for (const int frame_rate : {15, 30, 60, 144, 165, 1000}) {
            FixedStep clock{tick_rate};
            for (int second = 0; second < 30; ++second) {
                ASSERT_EQ(run(clock, 1.0 / frame_rate, frame_rate), tick_rate) << frame_rate;
            }
            EXPECT_EQ(clock.alpha(), 0);
        }
    }
}

TEST(FixedStep, MotionIsEvenAt59Point94HertzEvenAfterThirtyDays) {
    for (const int days : {0, 30}) {
        using std::chrono::nanoseconds;
        const auto time_of = [&](std::int64_t frame) {
            return std::chrono::hours{24 * days} + nanoseconds{frame * 1001'000'000 / 60};
        };
        FixedStep clock{60};
        Interpolated<double> x;
        double drawn = 0;
        for (int frame = 1; frame <= 36'000; ++frame) {
            clock.add(time_of(frame) - time_of(frame - 1));
            while (clock.next_tick()) x.push(x.current() + 8.0 / 60);
            ASSERT_TRUE(clock.alpha() >= 0 && clock.alpha() < 1);
            const double step = x.at(clock.alpha()) - drawn;
            drawn += step;
            if (frame <= 2) continue;
            ASSERT_NEAR(step, 8 * 1001 / 60000.0, 1e-6);
        }
        EXPECT_EQ(clock.ticks(), 36'036);
    }
}

TEST(FixedStep, AHugeFrameIsCutAndTheRestIsReported) {
    FixedStep clock{60};
    EXPECT_EQ(run(clock, 10), 15);
    EXPECT_EQ(clock.real_seconds(), 0.25);
    EXPECT_EQ(run(clock, 1.0 / 60, 60), 60);
    EXPECT_EQ(clock.dropped_seconds(), 9.75);
}

TEST(FixedStep, TimeLeftUnspentCannotPileUpPastTheCap) {
    FixedStep clock{60};
    for (int frame = 0; frame < 10; ++frame) clock.add(0.1);
    EXPECT_EQ(run(clock, 0), 15);
    EXPECT_NEAR(clock.dropped_seconds(), 0.75, 1e-12);
}

TEST(FixedStep, NonsenseTimesCountAsNothing) {
    FixedStep clock{60};
    clock.set_time_scale(std::nan(""));
    EXPECT_EQ(run(clock, -1) + run(clock, std::nan("")), 0);
    EXPECT_EQ(run(clock, 0.1), 6);
    EXPECT_DEATH(FixedStep{0}, "0 is outside 10 to 1000");
}

TEST(FixedStep, TheTimeScaleChangesGameTimeAndNotRealTime) {
    for (const double scale : {0.1, 0.25, 0.7, 3.0}) {
        FixedStep clock{60};
        clock.set_time_scale(scale);
        const int ticks = run(clock, 1.0 / 144, 1440);
        EXPECT_NEAR(ticks + clock.alpha(), 600 * scale, 1e-6);
        EXPECT_NEAR(clock.game_seconds(), scale / 144, 1e-12);
        EXPECT_NEAR(clock.real_seconds(), 1.0 / 144, 1e-12);
    }
}

TEST(FixedStep, ScaleZeroAndPauseHoldThePictureStill) {
    for (const bool pause : {false, true}) {
        FixedStep clock{60};
        run(clock, 1.0 / 144, 4);
        const double alpha = clock.alpha();
        pause ? clock.set_paused(true) : clock.set_time_scale(0);
        EXPECT_EQ(run(clock, 1.0 / 144, 30), 0);
        EXPECT_EQ(clock.alpha(), alpha);
        EXPECT_EQ(clock.game_seconds(), 0);
        pause ? clock.set_paused(false) : clock.set_time_scale(1);
        run(clock, 1.0 / 144, 140);
        EXPECT_EQ(clock.ticks(), 60);
    }
}

TEST(FixedStep, ASingleStepRunsOneTickAndShowsIt) {
    FixedStep clock{60};
    clock.step_once();
    EXPECT_EQ(run(clock, 0.1, 5), 1);
    EXPECT_NEAR(clock.alpha(), 1, 1e-15);
}

TEST(FixedStep, APauseHoldsAHitStopAndSingleStepsCountItsFrames) {
    FixedStep clock{60};
    clock.set_paused(true);
    clock.hit_stop(2);
    run(clock, 0.1, 5);
    for (const int expected : {0, 0, 1}) {
        clock.step_once();
        EXPECT_EQ(run(clock, 0.1), expected);
    }
}

TEST(FixedStep, HitStopsDoNotAddUpAndTheLaterEndWins) {
    for (const Ticks second : {3, 10}) {
        FixedStep clock{60};
        clock.hit_stop(12);
        EXPECT_EQ(run(clock, 1.0 / 60, 4), 0);
        clock.hit_stop(second);
        EXPECT_EQ(run(clock, 1.0 / 60, std::max(8, second)), 0);
        EXPECT_EQ(run(clock, 1.0 / 60), 1);
    }
}

TEST(FixedStep, AHitStopCountsUnscaledTimeAndKeepsSlowMotion) {
    FixedStep clock{60};
    clock.set_time_scale(0.5);
    clock.hit_stop(12);
    run(clock, 1.0 / 60, 11);
    EXPECT_TRUE(clock.in_hit_stop());
    run(clock, 1.0 / 60);
    EXPECT_FALSE(clock.in_hit_stop());
    EXPECT_EQ(run(clock, 1.0 / 60, 60), 30);
}

TEST(FixedStep, AHitStopHoldsBackTheRestOfItsFrameAndShowsTheHit) {
    FixedStep clock{60};
    clock.add(1.0 / 30);
    ASSERT_TRUE(clock.next_tick());
    clock.hit_stop(3);
    EXPECT_FALSE(clock.next_tick());
    EXPECT_EQ(run(clock, 1.0 / 30), 0);
    EXPECT_NEAR(clock.alpha(), 1, 1e-15);
    EXPECT_LT(clock.alpha(), 1);
    EXPECT_EQ(run(clock, 1.0 / 30), 2);
}

TEST(FixedStep, SnappingGivesOneTickToEachJitteryFrame) {
    for (const bool snap : {false, true}) {
        FixedStep clock{60};
        clock.snap_to_display(snap ? 60 : 0);
        int uneven = 0;
        for (int frame = 0; frame < 600; ++frame) {
            uneven += run(clock, 1.0 / 60 + (frame % 2 ? 0.001 : -0.001)) != 1;
        }
        EXPECT_EQ(uneven, snap ? 0 : 600);
    }
}

TEST(FixedStep, SnappingRepaysWhatItBorrows) {
    for (const double frame_rate : {59.94, 60.5, 30.2, 144.0}) {
        FixedStep clock{60};
        clock.snap_to_display(60);
        const int ticks = run(clock, 1 / frame_rate, 36'000);
        EXPECT_NEAR(ticks + clock.alpha(), 36'000 * 60 / frame_rate, 0.2501);
        clock.snap_to_display(0);
        run(clock, 0.1);
        EXPECT_NEAR(static_cast<double>(clock.ticks()) + clock.alpha(),
                    36'000 * 60 / frame_rate + 6, 1e-6);
    }
}

}  // namespace
}  // namespace hangtime
