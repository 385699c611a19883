#include <cmath>

#include <gtest/gtest.h>

#include <hangtime/base/params.hpp>
#include <hangtime/juice/feedback.hpp>

namespace hangtime {
namespace {

/// The game time that passes in so many frames.
double play_frames(FixedStep& clock, int frames, double hertz) {
    double played = 0;
    for (int frame = 0; frame < frames; ++frame) {
        clock.add(1 / hertz);
        while (clock.next_tick()) {
        }
        played += clock.game_seconds();
    }
    return played;
}

TEST(SlowMotion, FollowsTheStopAndLosesTheSameTimeAtEveryFrameRate) {
    for (const int hertz : {4, 30, 144, 1000}) {
        FixedStep clock;
        clock.hit_stop(15);
        clock.slow_motion(0.2, 0.5);
        clock.slow_motion(0.5, 0.1);
        EXPECT_NEAR(play_frames(clock, hertz / 2, hertz), (0.2 + 0.6) / 2 * 0.25, 1e-9);
        EXPECT_NEAR(play_frames(clock, hertz / 2, hertz), (0.6 + 1) / 2 * 0.25 + 0.25, 1e-9);
        EXPECT_EQ(clock.time_scale(), 1);
    }
}

TEST(Feedback, OneCallPlaysEveryPartOfAnImpact) {
    FixedStep clock;
    Feedback feedback;
    Flash flash;
    Squash squash;
    const FeedbackParams params{.hit_stop = {0.05}, .shake = {.max_offset = 0}};
    const Rumble rumble =
        feedback.play(Impacts{}.heavy_hit, {{3, 4}, 1, &flash, &squash}, clock, params);
    feedback.advance(clock, params);
    EXPECT_LT(length(feedback.offset() - Vec2{0.6, 0.8} * 0.3), 1e-12);
    EXPECT_NE(feedback.angle(), 0);
    EXPECT_EQ(flash.amount(), 1);
    EXPECT_DOUBLE_EQ(squash.scale().y, 0.7);
    EXPECT_EQ(rumble.low, 0.9);
    EXPECT_EQ(rumble.seconds, 0.2);
    EXPECT_NEAR(play_frames(clock, 60, 60), 1 - 2 * 0.05 - 0.7 * 0.25 / 2, 1e-9);
    for (int frame = 0; frame < 180; ++frame) feedback.advance(clock, params);
    EXPECT_EQ(feedback.offset(), Vec2{});
}

TEST(Feedback, ThePlayersScalesTakeEachEffectDownToNothing) {
    double full_shake = 0;
    for (const double scale : {1.0, 0.5, 0.0}) {
        FixedStep clock;
        Feedback feedback;
        Flash flash;
        const FeedbackParams params{.hit_stop = {0.1}, .player = {scale, scale, scale, scale}};
        const Rumble rumble =
            feedback.play(Impacts{}.heavy_hit, {{1, 0}, 1, &flash}, clock, params);
        feedback.advance(clock, params);
        if (scale == 1) full_shake = length(feedback.offset());
        EXPECT_DOUBLE_EQ(length(feedback.offset()), full_shake * scale);
        EXPECT_EQ(flash.amount(params.shown_flash()), scale);
        EXPECT_EQ(rumble.low, 0.9 * scale);
        EXPECT_NEAR(play_frames(clock, 60, 60), 1 - scale * (0.2 + 0.7 * 0.25 / 2), 1e-9);
    }
    EXPECT_GT(full_shake, 0);
}

TEST(Feedback, LeavesTheGameSpeedToMultiplyTheGamesOwnTimeScale) {
    FixedStep clock;
    clock.set_time_scale(0.5);
    clock.set_game_speed(0.5);
    Feedback{}.advance(clock);
    play_frames(clock, 144, 144);
    EXPECT_EQ(clock.ticks(), 15);
    EXPECT_EQ(clock.time_scale(), 0.5);
}

TEST(Feedback, AGameNamesImpactsOfItsOwnBesideTheStockOnes) {
    Impacts stock;
    ImpactParams parry;
    ParamTable table;
    table.group("impact", stock);
    table.group("impact.parry", parry);
    ASSERT_TRUE(table.set("impact.parry.hit_stop", 5));
    ASSERT_TRUE(table.validate());
    FixedStep clock;
    EXPECT_EQ(Feedback{}.play(parry, {}, clock).seconds, 0);
    EXPECT_NEAR(play_frames(clock, 60, 60), 1 - 5 * 0.06, 1e-9);
}

TEST(Kick, AddsUpOnlyToItsLimit) {
    Kick kick;
    for (int hit = 0; hit < 9; ++hit) kick.add({0, -0.4}, {.max_offset = 1});
    EXPECT_DOUBLE_EQ(kick.offset().y, -1);
}

}  // namespace
}  // namespace hangtime
