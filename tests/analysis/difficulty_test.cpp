#include <cmath>

#include <hangtime/analysis/level_check.hpp>

#include "support/play.hpp"

namespace hangtime::test {
namespace {

struct Rated {
    explicit Rated(Level level, const Tuning& tuning = {})
        : play{std::move(level), tuning},
          route{forgiving_route(play.stage, find_route(play.stage).value().witness)},
          jumps{measure_jumps(play.stage, route)} {
        for (const Hold& hold : route) play.hold(hold.ticks, hold.controls);
        EXPECT_EQ(play.count(Event::goal), 1);
        EXPECT_EQ(play.count(Event::die), 0);
    }

    Play play;
    Script route;
    std::vector<RouteJump> jumps;
};

Level gaps_of(int width, int count = 1) {
    std::string floor(10, '#');
    for (int i = 0; i < count; ++i)
        floor += std::string(static_cast<std::size_t>(width), '.') + std::string(12, '#');
    const std::string air = 'P' + std::string(floor.size() - 2, '.') + 'G';
    return Level::from_rows({air, floor}).value();
}

// A held jump at top speed is 5.585 tiles long, the body 0.75 wide, and a tick 8/60 of a tile.
constexpr double stride = 8.0 / 60;

TEST(Difficulty, AGapsWindowIsItsSpareLengthInTicks) {
    for (const int width : {3, 4, 5, 6}) {
        const Rated rated{gaps_of(width)};
        ASSERT_EQ(rated.jumps.size(), 1U) << width;
        const double spare = (5.585 + 0.75 - width) / stride;
        EXPECT_NEAR(rated.jumps[0].unassisted, spare, 1) << width;
        // Coyote time adds 6 ticks, and the ledge nudge 0.15 tiles of falling at 20 tiles/s.
        EXPECT_NEAR(rated.jumps[0].window, spare + 6 + 0.45, 1) << width;
        EXPECT_FALSE(rated.jumps[0].open_ended);
    }
}

TEST(Difficulty, AJumpThatNeedsCoyoteTimeHasNoWindowWithoutIt) {
    const Rated rated{gaps_of(6), {.run = {.max_speed = 7.2}}};
    ASSERT_EQ(rated.jumps.size(), 1U);
    EXPECT_EQ(rated.jumps[0].unassisted, 0);
    EXPECT_LE(rated.jumps[0].window, 5);
}

TEST(Difficulty, TheBotClearsAsOftenAsItsErrorFallsInsideTheWindows) {
    for (const int count : {1, 3}) {
        const Rated rated{gaps_of(6, count)};
        ASSERT_EQ(rated.jumps.size(), static_cast<std::size_t>(count));
        const auto normal_below = [](double ticks) {
            return std::erfc(-ticks / 3 / std::sqrt(2)) / 2;
        };
        double expected = 1;
        for (const RouteJump& jump : rated.jumps) {
            const Ticks early = (jump.window - 1) / 2;
            expected *= normal_below(jump.window - early - 0.5) - normal_below(-early - 0.5);
        }
        const Stage& stage = rated.play.stage;
        EXPECT_NEAR(clear_rate(stage, rated.route, {.timing_error = 0.05, .attempts = 2000}),
                    expected, 0.035);
        EXPECT_EQ(clear_rate(stage, rated.route, {.timing_error = 0}), 1);
        EXPECT_EQ(clear_rate(stage, rated.route), clear_rate(stage, rated.route));
        EXPECT_NE(clear_rate(stage, rated.route, {.attempts = 999}),
                  clear_rate(stage, rated.route, {.attempts = 999, .seed = 2}));
    }
}

TEST(Difficulty, AGapThatNeedsADashIsOneJumpWithAWideWindow) {
    const Rated rated{gaps_of(7), {.dash = {.enabled = true, .jump_multiplier = 0}}};
    ASSERT_EQ(rated.jumps.size(), 1U);
    // The dash at the top of the jump adds 3 tiles.
    EXPECT_NEAR(rated.jumps[0].window, (5.585 + 3 + 0.75 - 7) / stride + 6.45, 1);
    EXPECT_GT(clear_rate(rated.play.stage, rated.route), 0.98);
}

TEST(Difficulty, AForgivingRouteDoesNotJumpWhereItCanWalk) {
    const Rated rated{
        Level::from_rows({"P.................", "####.../##\\......G", "##################"})
            .value()};
    EXPECT_TRUE(rated.jumps.empty());
    EXPECT_EQ(route_path(rated.play.stage, rated.route).back(), rated.play.position());
}

TEST(Difficulty, ItTakesTheSteppingStoneRatherThanTheLeapThatBarelyWorks) {
    const Rated rated{
        Level::from_rows({"P..................G", "#######......#######", "#######......#######",
                          "#######......#######", "####################"})
            .value(),
        {.run = {.max_speed = 7.2}}};
    ASSERT_FALSE(rated.jumps.empty());
    for (const RouteJump& jump : rated.jumps) EXPECT_GE(jump.window, 15);
}

TEST(Difficulty, TurnsPlatformsAndWallJumpsAreRatedToo) {
    const Rated detour{
        Level::from_rows({"################", "#..............#", "#..............#",
                          "#G.............#", "##########.....#", "#...........===#",
                          "#P.............#", "#..........#####", "################"})
            .value()};
    for (const RouteJump& jump : detour.jumps) EXPECT_GE(jump.window, 10);

    Level ferry =
        Level::from_rows({"P......................G", "####................####"}).value();
    ferry.platforms.emplace_back(Shape::box({{16, 0.5}, {19, 1}}), PlatformPath{{-11, 0}, 3});
    const Rated ride{ferry};
    ASSERT_EQ(ride.jumps.size(), 2U);
    for (const RouteJump& jump : ride.jumps) EXPECT_GE(jump.window, 10);

    const Rated shaft{Level::from_rows({"#....G", "#...##", "#...##", "#...##", "#...##", "#...##",
                                        "#P..##", "######"})
                          .value(),
                      {.wall = {.enabled = true}}};
    EXPECT_GE(shaft.jumps.size(), 2U);
    for (const RouteJump& jump : shaft.jumps) EXPECT_LE(jump.unassisted, jump.window);
}

}  // namespace
}  // namespace hangtime::test
