#include <utility>

#include <hangtime/base/math.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/stage/stage.hpp>
#include <hangtime/time/fixed_step.hpp>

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
    EXPECT_NEAR(play.position().x, 10, 0.55);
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

TEST(Stage, ATimeScaleOfZeroHoldsARiderAndChangesNoTick) {
    const Level level{
        .platforms = {{Shape::box({{-1, -1}, {1, 0}}), {.offset = {99, 0}, .speed = 5}}}};
    Play play{level};
    FixedStep clock{60};
    const auto frame = [&] {
        for (clock.add(1.0 / 144); clock.next_tick();) play.hold(1);
        return play.state.hero().position_at(clock.alpha());
    };
    Vec2 drawn;
    for (int i = 0; i < 31; ++i) drawn = frame();
    clock.set_time_scale(0);
    for (int i = 0; i < 30; ++i) ASSERT_EQ(frame(), drawn);
    clock.set_time_scale(1);
    for (int i = 0; i < 113; ++i) frame();
    EXPECT_NEAR(play.state.tick, 60, 1);
    EXPECT_TRUE(play.state.hero().body.grounded);
    EXPECT_EQ(state_hash(play.state), state_hash(Play{level}.hold(play.state.tick).state));
}

TEST(Stage, ATickWithEveryMoveOnAllocatesNothing) {
    Tuning tuning;
    apply_preset(tuning, "precise").value();
    tuning.strike.enabled = tuning.ledge_grab.enabled = true;
    Play play{{"#.........#", "#...H..#..#", "#...H..#..#", "#P..H..#..#", "###########"}, tuning};
    Random random{7};
    Buttons held;
    Moves seen;
    const std::size_t before = allocation_count();
    for (int tick = 0; tick < 20'000; ++tick) {
        const Buttons now =
            tick % 9 == 0 ? Buttons::from_bits(static_cast<std::uint32_t>(random.integer(0, 255)))
                          : held;
        play.stage.step(play.state, Input::from({now}, std::exchange(held, now)));
        seen = seen | play.state.hero().active;
    }
    EXPECT_EQ(allocation_count(), before);
    EXPECT_FALSE(
        (Moves{Move::dash, Move::climb, Move::ladder, Move::strike, Move::wall_jump} - seen).any());
}

TEST(Level, WithNoSpawnStartsOnFreeGroundAndSaysSo) {
    const Level level = Level::from_rows({"#..", "#^.", "###"}).value();
    EXPECT_EQ(level.spawn, (Vec2{2.5, 1}));
    EXPECT_EQ(level.warnings.size(), 1U);
}

}  // namespace
}  // namespace hangtime::test
