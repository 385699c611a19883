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

}  // namespace
}  // namespace hangtime
