#include <algorithm>

#include <hangtime/analysis/press_judge.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/input/input.hpp>

#include "support/play.hpp"

namespace hangtime::test {
namespace {

/// Plays on from where `play` is.
std::vector<PressVerdict> judge(Play play, const Script& script) {
    PressJudge judge;
    std::vector<PressVerdict> all;
    for (const Input& input : to_inputs(script)) {
        const StageState before = play.state;
        const Events events = play.stage.step(play.state, input);
        for (const PressVerdict& verdict :
             judge.observe(play.stage, before, input, play.state, events))
            all.push_back(verdict);
    }
    for (const PressVerdict& verdict : judge.finish()) all.push_back(verdict);
    return all;
}

Play on_a_cliff(const Tuning& tuning = {}) {
    Level level = Level::from_rows({"P..", "###"}).value();
    Tuning deep = tuning;
    deep.respawn.fall_depth = 100;
    return Play{std::move(level), deep};
}

Play above_a_floor(const Tuning& tuning = {}) {
    Level level = Level::from_rows({"P..", "###"}).value();
    level.spawn.y = 12;
    return Play{std::move(level), tuning};
}

/// The tick during which the body leaves the ground, or lands.
Ticks tick_of_change(Play play, const Controls& controls) {
    const bool grounded = play.state.hero().body.grounded;
    while (play.state.hero().body.grounded == grounded) play.hold(1, controls);
    return play.state.tick;
}

PressVerdict press_on(Ticks tick, const Play& play, const Controls& controls = {}) {
    Controls pressed = controls;
    pressed.held.set(Button::jump, true);
    const std::vector<PressVerdict> all = judge(play, {{tick - 1, controls}, {40, pressed}});
    EXPECT_EQ(all.size(), 1U);
    EXPECT_EQ(all.at(0).tick, tick);
    return all.at(0);
}

// By default coyote time is 6 ticks and the buffer 7, and a near miss is within 12 more.

TEST(PressVerdicts, CountTheFramesAfterALedge) {
    const Ticks left_on = tick_of_change(on_a_cliff(), right);
    const auto text = [&](Ticks late) {
        return to_string(press_on(left_on + late, on_a_cliff(), right));
    };
    EXPECT_EQ(text(0), "fired");
    EXPECT_EQ(text(1), "saved by coyote time, 1 tick late");
    EXPECT_EQ(text(6), "saved by coyote time, 6 ticks late");
    EXPECT_EQ(text(8), "missed by 2 ticks: pressed 8 ticks after leaving the ground");
    EXPECT_EQ(text(18), "missed by 12 ticks: pressed 18 ticks after leaving the ground");
    EXPECT_EQ(text(19), "missed: in the air, with nothing to jump off");
}

TEST(PressVerdicts, CountTheFramesBeforeALanding) {
    const Ticks could_jump = tick_of_change(above_a_floor(), idle) + 1;
    const auto text = [&](Ticks early) {
        return to_string(press_on(could_jump - early, above_a_floor()));
    };
    EXPECT_EQ(text(0), "fired");
    EXPECT_EQ(text(7), "saved by the buffer, 7 ticks early");
    EXPECT_EQ(text(8), "missed by 1 tick: pressed 8 ticks before it could jump");
    EXPECT_EQ(text(19), "missed by 12 ticks: pressed 19 ticks before it could jump");
    EXPECT_EQ(text(20), "missed: in the air, with nothing to jump off");
}

TEST(PressVerdicts, TheAdvisedWindowIsTheLeastThatCatchesTheMiss) {
    const Ticks late = tick_of_change(on_a_cliff(), right) + 11;
    const Ticks early = tick_of_change(above_a_floor(), idle) + 1 - 10;
    PressTally tally;
    tally.add(press_on(late, on_a_cliff(), right));
    tally.add(press_on(late - 2, on_a_cliff(), right));
    tally.add(press_on(late - 8, on_a_cliff(), right));
    tally.add(press_on(early, above_a_floor()));
    EXPECT_THAT(summarize(tally, 60),
                testing::ElementsAre(
                    "4 presses of jump", "0 fired with no help", "1 saved by coyote time",
                    "0 saved by the buffer", "2 too late", "1 too early",
                    "jump.coyote_time = 0.1833 (11 ticks) would have caught the late presses",
                    "jump.buffer_time = 0.1667 (10 ticks) would have caught the early presses"));
    for (const double less : {0.0, 1.0 / 60}) {
        const Tuning advised{.jump = {.coyote_time = 0.1833 - less, .buffer_time = 0.1667 - less}};
        EXPECT_EQ(press_on(late, on_a_cliff(advised), right).worked(), less == 0);
        EXPECT_EQ(press_on(early, above_a_floor(advised)).worked(), less == 0);
    }
}

TEST(PressVerdicts, WallsHaveTheirOwnWindows) {
    std::vector<std::string_view> rows(40, "...#");
    rows[0] = "P..#";
    Play play{Level::from_rows(rows).value(), {.wall = {.enabled = true}}};
    std::vector<std::string> texts;
    for (Ticks tick = 1; tick < 40; ++tick) texts.push_back(to_string(press_on(tick, play, right)));
    const auto in_reach = std::find(texts.begin(), texts.end(), "fired, as a wall jump");
    ASSERT_GE(in_reach - texts.begin(), 7);
    EXPECT_EQ(in_reach[-6], "saved by the wall buffer, 6 ticks early");
    EXPECT_EQ(in_reach[-7], "missed by 1 tick: pressed 7 ticks before reaching the wall");

    const auto after_leaving = [&](Ticks ticks) {
        return to_string(judge(play, {{40, right}, {ticks, left}, {40, leap}}).at(0));
    };
    EXPECT_EQ(after_leaving(6), "saved by wall coyote time, 6 ticks late");
    EXPECT_EQ(after_leaving(8), "missed by 2 ticks: pressed 8 ticks after leaving the wall");
}

TEST(PressVerdicts, NameTheOtherCauses) {
    Play locked = on_a_cliff();
    locked.state.hero().locked.set(Move::jump, true);
    EXPECT_EQ(press_on(3, locked).outcome, PressOutcome::locked);

    Play frozen = on_a_cliff();
    frozen.state.hero().freeze(20);
    EXPECT_EQ(press_on(3, frozen).outcome, PressOutcome::fired);

    Play doomed{"P^", "##"};
    const Ticks died = Play{doomed}.until(Event::die, right).tick;
    EXPECT_EQ(press_on(died + 2, doomed, right).outcome, PressOutcome::dead);
    EXPECT_EQ(press_on(5, above_a_floor({.jump = {.air_jumps = 1}})).action, Event::air_jump);
    EXPECT_EQ(judge(above_a_floor(), {{1, leap}, {1}, {1, leap}}).at(0).outcome,
              PressOutcome::replaced);
}

TEST(PressVerdicts, EveryPressGetsOneInOrderAndThoseThatWorkedAreTheJumps) {
    for (const char* preset : {"default", "precise", "knight"}) {
        Tuning tuning;
        apply_preset(tuning, preset).value();
        Play play{{"#..............#", "#..===..H......#", "#.......H..#...#", "#P..../#H..#.^.#",
                   "########.#######"},
                  tuning};
        Random random{7};
        Script script;
        for (int i = 0; i < 2000; ++i) {
            Controls controls;
            for (int button = 0; button < 8; ++button)
                controls.held.set(static_cast<Button>(button), random.integer(0, 2) == 0);
            script.push_back({random.integer(1, 12), controls});
        }
        std::vector<Ticks> presses;
        int jumps = 0;
        Play plain = play;
        for (const Input& input : to_inputs(script)) {
            const Events events = plain.stage.step(plain.state, input);
            if (input.pressed.has(Button::jump)) presses.push_back(plain.state.tick);
            for (const Event type : {Event::jump, Event::air_jump, Event::wall_jump, Event::drop})
                jumps += events.has(type) ? 1 : 0;
        }
        std::vector<Ticks> judged;
        int worked = 0;
        for (const PressVerdict& verdict : judge(play, script)) {
            judged.push_back(verdict.tick);
            worked += verdict.worked() ? 1 : 0;
        }
        EXPECT_EQ(judged, presses) << preset;
        EXPECT_EQ(worked, jumps) << preset;
        EXPECT_GT(jumps, 100) << preset;
    }
}

}  // namespace
}  // namespace hangtime::test
