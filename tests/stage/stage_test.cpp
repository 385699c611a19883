#include <hangtime/stage/stage.hpp>

#include "support/allocations.hpp"
#include "support/play.hpp"

namespace hangtime::test {
namespace {

TEST(Stage, StartsGroundedAtTheSpawn) {
    const Play play{{"..P.", "####"}};
    EXPECT_EQ(play.position(), (Vec2{2.5, 1}));
    EXPECT_TRUE(play.state.hero().body.grounded);
    EXPECT_FALSE(Play({"P", ".", "#"}).state.hero().body.grounded);
}

TEST(Stage, AHazardKillsAndTheHeroComesBackWithoutASmear) {
    Play play{{"P...^...", "########"}};
    const Ticks died = play.until(Event::die, right).tick;
    EXPECT_NEAR(play.position().x, 4 - 0.375, 0.25);
    EXPECT_EQ(play.until(Event::respawn, right).tick, died + 15);
    EXPECT_EQ(play.state.hero().position_at(0), (Vec2{0.5, 1}));
    EXPECT_EQ(play.state.hero().body.velocity, Vec2{});
}

TEST(Stage, TouchingAHazardIsNotBeingInIt) {
    Play play{{"^^^^^^^^", "P......G", "########"}};
    play.until(Event::goal, right);
    EXPECT_EQ(play.count(Event::die), 0);
}

TEST(Stage, NoSpeedSkipsAHazard) {
    Play play{{"P.........^...........G", "#######################"},
              {.run = {.max_speed = 3000, .acceleration = 1e6}}};
    EXPECT_EQ(play.until(Event::die, right).tick, 1);
    EXPECT_EQ(play.count(Event::goal), 0);
}

TEST(Stage, AFallWellBelowTheLevelKills) {
    Play play{{"P", "#"}};
    EXPECT_NEAR(play.until(Event::die, right).position.y, -8.2, 0.2);
}

TEST(Stage, TheGoalIsReportedOnce) {
    Play play{{"P..G....", "########"}};
    play.hold(120, right);
    EXPECT_EQ(play.count(Event::goal), 1);
    EXPECT_TRUE(play.state.players[0].finished);
}

TEST(Stage, EachPlayerHasItsOwnInputAndEvents) {
    Play play{{"P...", "####"}};
    play.state = play.stage.start(2);
    const std::array inputs{Input{}, Input::from(leap)};
    const Events events = play.stage.step(play.state, inputs);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].actor, 1);
    EXPECT_TRUE(play.state.hero().body.grounded);
}

TEST(Stage, ATickAllocatesNothing) {
    Play play{{"#....==...#", "#P./#\\..^.#", "###########"}, {.jump = {.air_jumps = 1}}};
    const std::vector<Input> inputs =
        to_inputs({{40, right}, {20, leap_right}, {1, left}, {9, leap}, {200, right}});
    const std::size_t before = allocation_count();
    std::size_t events = 0;
    for (const Input& input : inputs) events += play.stage.step(play.state, input).size();
    EXPECT_EQ(allocation_count(), before);
    EXPECT_GT(events, 4U);
    EXPECT_GT(before, 0U) << "the counter must be live";
}

TEST(Level, WithNoSpawnStartsOnFreeGroundAndSaysSo) {
    const Level level = Level::from_rows({"#..", "#^.", "###"}).value();
    EXPECT_EQ(level.spawn, (Vec2{2.5, 1}));
    EXPECT_EQ(level.warnings.size(), 1U);
}

}  // namespace
}  // namespace hangtime::test
