#include "support/runner.hpp"

namespace hangtime::test {
namespace {

const TileMap& short_ledge() {
    static const TileMap map = TileMap::from_rows({"###"}).value();
    return map;
}

/// Whether a press that comes this many ticks after the tick that left the ledge jumps.
bool jumps_when_late(Ticks late, const Tuning& tuning, int rate) {
    Runner runner{short_ledge(), {1, 1}, tuning, rate};
    while (runner.grounded()) runner.hold(1, right);
    return runner.hold(late - 1, right).hold(30, leap_right).count(Event::jump) == 1;
}

/// Whether a press that comes this many ticks before the tick after the landing jumps on that tick.
bool jumps_when_early(Ticks early, const Tuning& tuning, int rate) {
    const Ticks landing = Runner{flat_ground(), {5, 9}, tuning, rate}.until(Event::land).hero.tick;
    Runner runner{flat_ground(), {5, 9}, tuning, rate};
    runner.hold(landing - early).hold(early + 10, leap);
    return runner.count(Event::jump) == 1 && runner.first(Event::jump).tick == landing + 1;
}

TEST(Windows, CoyoteTimeLastsItsWholeTicks) {
    for (const auto& [rate, ticks] : {std::pair{60, 6}, {30, 3}, {144, 14}, {25, 3}}) {
        EXPECT_TRUE(jumps_when_late(ticks, {}, rate)) << rate;
        EXPECT_FALSE(jumps_when_late(ticks + 1, {}, rate)) << rate;
    }
    EXPECT_FALSE(jumps_when_late(1, {.jump = {.coyote_time = 0}}, 60));
}

TEST(Windows, TheBufferLastsItsWholeTicks) {
    for (const auto& [rate, ticks] : {std::pair{60, 7}, {30, 4}, {144, 17}}) {
        EXPECT_TRUE(jumps_when_early(ticks, {}, rate)) << rate;
        EXPECT_FALSE(jumps_when_early(ticks + 1, {}, rate)) << rate;
    }
    EXPECT_TRUE(jumps_when_early(0, {.jump = {.buffer_time = 0}}, 60));
    EXPECT_FALSE(jumps_when_early(1, {.jump = {.buffer_time = 0}}, 60));
}

TEST(Windows, AJumpSpendsBothSoThereIsNoFreeSecondJump) {
    Runner runner{flat_ground(), {5, 1}};
    runner.hold(1, leap).hold(1).hold(1, leap).until(Event::land).hold(30);
    EXPECT_EQ(runner.count(Event::jump), 1);
}

TEST(Windows, ABufferedPressThatWasReleasedGivesTheSmallestJump) {
    Runner runner{flat_ground(), {5, 1.05}};
    runner.hold(1, leap).until(Event::jump).until(Event::land);
    EXPECT_NEAR(runner.highest, 1.75, 1e-9);
}

TEST(Windows, AirJumpsAreCountedAndComeBackOnLanding) {
    Runner runner{flat_ground(), {5, 1}, {.jump = {.air_jumps = 2}}};
    for (int round = 1; round <= 2; ++round) {
        for (int press = 0; press < 5; ++press) runner.hold(5, leap).hold(1);
        runner.until(Event::land);
        EXPECT_EQ(runner.count(Event::jump), round);
        EXPECT_EQ(runner.count(Event::air_jump), 2 * round);
    }
}

TEST(Freeze, KeepsAPressUntilTheFirstLiveTickAndTheLaterEndWins) {
    Runner runner{flat_ground(), {5, 1}};
    runner.hold(10, right).hero.freeze(12);
    const Vec2 frozen_at = runner.position();
    runner.hold(1, right).hold(1, leap_right).hold(2, right).hero.freeze(3);
    EXPECT_EQ(runner.hold(8, right).position(), frozen_at);
    EXPECT_EQ(runner.hero.position_at(0.3), frozen_at);
    runner.hold(60, right);
    EXPECT_EQ(runner.count(Event::jump), 1);
    EXPECT_EQ(runner.first(Event::jump).tick, 23);
}

TEST(Freeze, OnlyDelaysAJump) {
    Runner plain{flat_ground(), {5, 1}};
    Runner frozen = plain;
    frozen.hold(10, leap_right).hero.freeze(5);
    EXPECT_EQ(frozen.hold(25, leap_right).position(), plain.hold(30, leap_right).position());
}

}  // namespace
}  // namespace hangtime::test
