#include "support/runner.hpp"

namespace hangtime::test {
namespace {

class AtAnyRate : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Rates, AtAnyRate, testing::Values(10, 11, 30, 47, 60, 144, 240, 1000));

double default_jump_height(double t) {
    const double capped_at = 0.4 + 8.0 / 27;
    if (t <= 0.4) return 15 * t - 37.5 * t * t / 2;
    if (t <= capped_at) return 3 - 67.5 * (t - 0.4) * (t - 0.4) / 2;
    return 3 - 80.0 / 27 - 20 * (t - capped_at);
}

TEST_P(AtAnyRate, AJumpLiesOnOneCurve) {
    const TileMap perch = TileMap::from_rows({"#"}).value();
    Runner runner{perch, {0.5, 1}, {}, GetParam()};
    for (int tick = 1; tick <= 2 * GetParam(); ++tick) {
        const double t = 1.0 * tick / GetParam();
        const double top_at = 2.0 / 13;
        const double x = t < top_at ? 26 * t * t : 8 * (t - top_at / 2);
        ASSERT_THAT(runner.hold(1, leap_right).position(),
                    near({0.5 + x, 1 + default_jump_height(t)}))
            << t;
    }
}

TEST_P(AtAnyRate, AStartATurnAndAStopLieOnOneCurve) {
    Runner runner{flat_ground(), {50, 1}, {}, GetParam()};
    EXPECT_THAT(runner.hold(GetParam(), right).position(), near({57.6, 1}));
    for (int tick = 1; tick <= GetParam(); ++tick) {
        const double t = 1.0 * tick / GetParam();
        double x = -0.2 - 8 * (t - 0.15);
        if (t < 0.15) x = 0.2 - 40 * (t - 0.05) * (t - 0.05);
        if (t < 0.05) x = 8 * t - 80 * t * t;
        ASSERT_THAT(runner.hold(1, left).position(), near({57.6 + x, 1})) << t;
    }
    EXPECT_THAT(runner.hold(GetParam()).position(), near({50.6 - 4.0 / 15, 1}));
}

TEST_P(AtAnyRate, AJumpThatJustReachesAOneWayLandsOnIt) {
    const TileMap level = TileMap::from_rows({"=", ".", ".", "#"}).value();
    EXPECT_EQ(Runner(level, {0.5, 1}, {}, GetParam()).until(Event::land, leap).position().y, 4);
    EXPECT_EQ(Runner(level, {0.5, 1}, {.jump = {.height = 2.999}}, GetParam())
                  .until(Event::land, leap)
                  .position()
                  .y,
              1);
}

TEST_P(AtAnyRate, TheLandingSpeedIsThatOfTheCurve) {
    Runner runner{flat_ground(), {5, 3}, {}, GetParam()};
    const double expected = std::sqrt(2 * 67.5 * 2);
    EXPECT_NEAR(runner.until(Event::land).first(Event::land).strength, expected, 1e-9);
}

TEST(Character, TakesSixFramesToStartAndFourToStop) {
    Runner runner{flat_ground(), {5, 1}};
    EXPECT_LT(runner.hold(5, right).velocity().x, 8);
    EXPECT_EQ(runner.hold(1, right).velocity().x, 8);
    EXPECT_GT(runner.hold(3).velocity().x, 0);
    EXPECT_EQ(runner.hold(1).velocity().x, 0);
}

TEST(Character, AJumpReleasedAfterATenthOfASecondIsCut) {
    Runner runner{flat_ground(), {5, 1}};
    EXPECT_NEAR(runner.hold(6, leap).position().y, 2.3125, 1e-9);
    EXPECT_NEAR(runner.until(Event::land).highest, 2.734375, 1e-9);
}

TEST(Character, WalksSlowlyFarFromTheOrigin) {
    TileMap map;
    map.assign(32000, 1, std::vector<Tile>(32000, Tile::solid)).value();
    Runner runner{map, {31900, 1}, {.run = {.max_speed = 0.2, .acceleration = 1e6}}};
    EXPECT_THAT(runner.hold(600, right).position(), near({31902, 1}, 1e-6));
}

}  // namespace
}  // namespace hangtime::test
