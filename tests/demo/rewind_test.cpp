// Rewinding, recording, racing a best run and the reach overlay, in the real program.
#include <cmath>

#include <hangtime/io/ghost_file.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/stage/recording.hpp>

#include "off_screen.hpp"

namespace hangtime::test {
namespace {

using testing::_;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

struct DemoRewind : DemoOffScreen {
    const std::string gap = std::string{HANGTIME_SOURCE_DIR} + "/assets/retune/gap";

    std::vector<std::string> acting(const std::string& actions,
                                    std::vector<std::string> arguments = {}) const {
        arguments.insert(arguments.end(), {"--actions", scratch.write("run.actions", actions)});
        return arguments;
    }

    /// Takes off on tick 49, from a floor at 4, for a ledge 3 tiles higher that begins at x = 12.
    void try_gap(int frames, std::vector<std::string> arguments) {
        arguments.insert(arguments.end(),
                         {gap + ".txt", "--preset", "default", "--input", gap + ".input", "--log",
                          "--frames", std::to_string(frames), "--size", "800x480"});
        ASSERT_EQ(run(arguments), 0) << err;
    }

    /// What the command-line tool says of a recording, which it must pass.
    Recording replayed(const std::string& name) const {
        Process tool{scratch, {HANGTIME_TOOL_PROGRAM, "replay", name}};
        EXPECT_EQ(tool.finish(), 0) << tool.out() << tool.err();
        const auto recording = load_replay(scratch / name);
        return recording ? *recording : Recording{};
    }

    int times_logged(const std::string& word) const {
        int times = 0;
        const std::string lines = '\n' + out;
        for (std::size_t at = 0; (at = lines.find('\n' + word + ' ', at)) != std::string::npos;
             ++at)
            ++times;
        return times;
    }
};

TEST_F(DemoRewind, RecordKeepsARunOfOverTenMinutesWhole) {
    std::string steps;  // Single steps take no frames.
    for (int tick = 0; tick < 6100; ++tick) steps += "1 step 1\n";
    play("", 2, acting(steps, {"--rate", "10", "--record", "run.replay"}));
    EXPECT_EQ(replayed("run.replay").ticks(), 6100);
}

TEST_F(DemoRewind, RecordKeepsEachEarlierRunBesideTheLast) {
    const auto arguments =
        acting("11 restart\n31 restart\n31 restart\n", {"--record", "run.replay"});
    play("", 60, arguments);
    EXPECT_EQ(replayed("run.attempt-1.replay").ticks(), 10);
    EXPECT_EQ(replayed("run.attempt-2.replay").ticks(), 20);
    EXPECT_EQ(replayed("run.replay").ticks(), 30);
    EXPECT_THAT(err, HasSubstr("wrote run.attempt-2.replay"));
    play("", 35, arguments);
    EXPECT_EQ(replayed("run.attempt-4.replay").ticks(), 20);
    EXPECT_EQ(replayed("run.replay").ticks(), 5);
}

TEST_F(DemoRewind, AMissedGapIsClearedByTheSameInputsOnceTheJumpIsRaised) {
    try_gap(240, acting("115 retry\n120 set jump.height 4.5\n125 resume\n"));
    const std::size_t rewound = out.find("\nstretch ");
    ASSERT_NE(rewound, std::string::npos);
    const std::string missed = out.substr(0, rewound + 1);
    EXPECT_THAT(last_logged(missed, "jump"), ElementsAre(49, _, _));
    EXPECT_THAT(last_logged(missed, "land"), IsEmpty());
    EXPECT_THAT(last_logged(missed, "die"), ElementsAre(_, testing::Lt(12), _));

    // The re-run stretch ends on the ledge, and begins half a second before the take-off.
    EXPECT_THAT(last_logged(out, "stretch"), ElementsAre(48 - 30, _, testing::Gt(12), 7));
    // So does live play: 0.4 s up, and 1.5 tiles down under 1.8 times the gravity.
    const double flight = 0.4 + std::sqrt(2 * 1.5 / (1.8 * 2 * 4.5 / (0.4 * 0.4)));
    const std::string cleared = out.substr(rewound);
    EXPECT_THAT(last_logged(cleared, "land"), ElementsAre(48 + std::ceil(60 * flight), _, 7));
    EXPECT_THAT(cleared, Not(HasSubstr("\ndie ")));
}

TEST_F(DemoRewind, ADragDrawsTheNewPathOverTheOld) {
    constexpr std::uint32_t old_path = 0xecf0fa;
    constexpr std::uint32_t new_path = 0xf2be42;
    try_gap(118, {"--actions", gap + ".actions", "--screenshot", "before.png"});
    try_gap(140, {"--actions", gap + ".actions", "--screenshot", "after.png"});
    const Screenshot before{scratch / "before.png"};
    const Screenshot after{scratch / "after.png"};
    // The flight has over 30 marks of several pixels each. The view ends above row 280.
    EXPECT_GT(before.count(old_path, 280), 60);
    EXPECT_EQ(before.count(new_path, 280), 0);
    EXPECT_GT(after.count(old_path, 280), 60);
    EXPECT_GT(after.count(new_path, 280), 60);
}

TEST_F(DemoRewind, RetryingAgainGoesToTheJumpBefore) {
    const std::string script = "40\n1 jump\n79\n1 jump\n";
    play(script, 126, acting("125 retry\n"));
    EXPECT_THAT(last_logged(out, "stretch"), ElementsAre(120 - 30, 124, _, _));
    play(script, 127, acting("125 retry\n126 retry\n127 retry\n"));
    EXPECT_THAT(last_logged(out, "stretch"), ElementsAre(40 - 30, 124, _, _));
    EXPECT_THAT(err, HasSubstr("no earlier jump"));
}

TEST_F(DemoRewind, ARetryNeverBeginsInTheFlightBefore) {
    play("45 jump\n5\n10 jump\n", 60, acting("60 retry\n"));
    EXPECT_THAT(last_logged(out, "stretch"), ElementsAre(last_logged(out, "land").at(0), 59, _, _));
}

TEST_F(DemoRewind, ALoopRepeatsNoEventAndAPausedPictureHoldsStill) {
    const auto picture = [&](int frames) {
        // At this rate the clock is between other ticks on each frame.
        play("0.28s right\n0.08s right attack\n0.2s right jump\n", frames,
             acting("35 retry\n110 seek 20\n", {"--rate", "50", "--screenshot", "still.png"}));
        return Screenshot{scratch / "still.png"}.rows;
    };
    EXPECT_TRUE(picture(111) == picture(114));
    EXPECT_EQ(times_logged("hit"), 1);
    EXPECT_EQ(times_logged("jump"), 1);
}

TEST_F(DemoRewind, TheDummyIsRewoundWithTheHero) {
    play("17 right\n4 right attack\n60\n", 100, acting("40 seek 12\n40 step -2\n41 resume\n"));
    EXPECT_EQ(times_logged("hit"), 2);
    EXPECT_THAT(last_logged(out, "hit"), ElementsAre(21, 5.5, _));
}

TEST_F(DemoRewind, ThePhysicsRoomRefusesToBeRewoundOrRecordedAndPlaysOn) {
    ASSERT_EQ(run(acting("3 step -1\n4 save_recording\n",
                         {"--room", "physics", "--frames", "8", "--log", "--input",
                          scratch.write("run.input", "5\n1 jump\n")})),
              0);
    EXPECT_THAT(err, HasSubstr("cannot be rewound"));
    EXPECT_THAT(err, HasSubstr("cannot be recorded"));
    EXPECT_THAT(last_logged(out, "jump"), ElementsAre(6, _, _));
}

TEST_F(DemoRewind, ARecordingPassesAfterStrikesSlidersRewindsAndRetunes) {
    play("17 right\n4 right attack\n20 right jump\n5 down attack\n90 left\n", 100,
         acting("10 set run.max_speed 9\n50 seek 30\n51 drag jump.height 4\n"
                "52 drag jump.height 5\n53 release\n54 save_recording\n55 resume\n"
                "70 effects\n80 save_recording\n",
                {"--record", "last.replay"}));
    EXPECT_THAT(out, HasSubstr("\nhit "));
    EXPECT_GT(replayed("run-1.replay").ticks(), 30);
    EXPECT_EQ(replayed("run-2.replay").ticks(), 30 + 80 - 55);
    const Recording last = replayed("last.replay");
    EXPECT_EQ(last.ticks(), 30 + 101 - 55);
    EXPECT_THAT(last.tuning, testing::Contains(testing::FieldsAre(_, "jump.height", 5)));
    EXPECT_THAT(last.tuning, Not(testing::Contains(testing::FieldsAre(_, "jump.height", 4))));
}

TEST_F(DemoRewind, ARecordingOfTheMovesRoomPassesThoughItWasRewound) {
    ASSERT_EQ(run(acting("1000 step -200\n1001 resume\n",
                         {"--room", "moves", "--preset", "default", "--frames", "2000", "--size",
                          "800x480", "--log", "--record", "moves.replay", "--input",
                          std::string{HANGTIME_SOURCE_DIR} + "/assets/moves.input"})),
              0)
        << err;
    Playback playback = Playback::from(replayed("moves.replay")).value();
    while (!playback.events().has(Event::goal)) ASSERT_TRUE(playback.step());
    EXPECT_EQ(playback.state().tick, last_logged(out, "goal").at(0));
}

TEST_F(DemoRewind, AnOpenedReplayLogsWhatItsRunDidAtItsOwnRateAndTuning) {
    ASSERT_EQ(run(acting("1 prop_set strike_spin 0.8\n",
                         {"--room", "ball", "--rate", "50", "--frames", "200", "--size", "800x480",
                          "--log", "--record", "run.replay", "--input",
                          scratch.write("run.input", "5 down\n10 down attack\n")})),
              0);
    replayed("run.replay");
    const auto rest = last_logged(out, "ball0_rest");
    ASSERT_THAT(rest, Not(IsEmpty()));
    ASSERT_EQ(run({"run.replay", "--set", "strike.enabled=false", "--frames", "220", "--size",
                   "800x480", "--log"}),
              0);
    EXPECT_EQ(last_logged(out, "ball0_rest"), rest);
    EXPECT_THAT(err, IsEmpty());
}

TEST_F(DemoRewind, AStagesReplayOpensAndADamagedOneIsRefused) {
    const auto level = std::make_shared<const Level>(Level::from_rows({"P..G", "####"}).value());
    const Stage stage = Stage::from(level, {}, 60).value();
    StageState state = stage.start();
    Recorder recorder{stage, state};
    while (!state.players[0].finished && state.tick < 60)
        recorder.step(stage, state, Input::from({.stick = {1, 0}}, {}));
    ASSERT_TRUE(save_replay(scratch / "stage.replay", recorder.recording()));
    ASSERT_EQ(run({"stage.replay", "--frames", "70", "--size", "800x480", "--log"}), 0) << err;
    EXPECT_THAT(last_logged(out, "goal"), ElementsAre(state.tick, _, _));
    EXPECT_THAT(err, IsEmpty());

    scratch.write("cut.replay", scratch.read("stage.replay").substr(0, 40));
    EXPECT_EQ(run({"cut.replay", "--frames", "1"}), 2);
    EXPECT_THAT(err, HasSubstr("cut.replay"));
}

TEST_F(DemoRewind, ABadActionIsNamedWithItsLine) {
    for (const auto& [line, named] :
         std::vector<std::pair<std::string, std::string>>{{"5 rewind", "retry"},
                                                          {"retry", "not a frame"},
                                                          {"5 seek", "TICK"},
                                                          {"5 seek 1.5", "whole number"},
                                                          {"5 set jump.hieght 4", "jump.height"},
                                                          {"5 set jump.height -1", "jump.height"},
                                                          {"version 2", "version 1"}}) {
        EXPECT_EQ(run(acting("1 pause\n" + line, {"--frames", "1"})), 2) << line;
        EXPECT_THAT(err, HasSubstr("run.actions:2"));
        EXPECT_THAT(err, HasSubstr(named));
    }
}

struct DemoRace : DemoRewind {
    /// Waits, and then runs to a goal. Returns the tick that it got there.
    double race(int wait, std::vector<std::string> arguments = {}) {
        arguments.insert(arguments.end(), {"--user-folder", "ghosts"});
        play(std::to_string(wait) + "\n60 right\n", 50, arguments, ".P..G.\n######\n");
        return last_logged(out, "goal").at(0);
    }

    std::vector<std::filesystem::path> files() const {
        std::error_code ignored;
        std::vector<std::filesystem::path> found{
            std::filesystem::directory_iterator{scratch / "ghosts", ignored}, {}};
        std::sort(found.begin(), found.end());
        return found;
    }

    double best_ticks() const { return 60 * load_ghost(files().back()).value().seconds(); }
};

TEST_F(DemoRace, OnlyAFasterRunReplacesTheBest) {
    const double first = race(10);
    EXPECT_DOUBLE_EQ(best_ticks(), first);
    race(15);
    EXPECT_DOUBLE_EQ(best_ticks(), first);
    race(5);
    EXPECT_DOUBLE_EQ(best_ticks(), first - 5);
    race(5, acting("49 forget_best\n"));
    EXPECT_THAT(files(), IsEmpty());
}

TEST_F(DemoRace, TheBestIsDrawnInItsOwnLevelAlone) {
    race(0);
    const auto ghost_shows = [&] {
        const auto picture = [&](const char* actions) {
            EXPECT_EQ(run(acting(actions, {"level.txt", "--user-folder", "ghosts", "--frames", "15",
                                           "--size", "800x480", "--screenshot", "race.png"})),
                      0);
            return Screenshot{scratch / "race.png"}.rows;
        };
        return picture("") != picture("1 ghost\n");
    };
    EXPECT_TRUE(ghost_shows());
    std::filesystem::rename(scratch / "level.txt", scratch / "other.txt");
    std::filesystem::create_symlink("other.txt", scratch / "level.txt");
    EXPECT_FALSE(ghost_shows());
}

TEST_F(DemoRace, ARewoundOrReRunRaceIsNoBestButAWatchedOneIs) {
    race(0, acting("10 step -1\n11 resume\n"));
    race(0, acting("10 seek 9\n11 set run.max_speed 9\n12 resume\n"));
    EXPECT_THAT(files(), IsEmpty());
    const double watched = race(0, acting("10 seek 2\n11 seek 9\n12 resume\n"));
    EXPECT_DOUBLE_EQ(best_ticks(), watched);
}

TEST_F(DemoRace, ADamagedGhostIsSetAsideWithAMessage) {
    race(0);
    const std::string name = "ghosts/" + files().at(0).filename().string();
    const std::string cut = scratch.read(name).substr(0, 100);
    scratch.write(name, cut);
    const double slower = race(5);
    EXPECT_THAT(err, HasSubstr("set aside"));
    ASSERT_EQ(files().size(), 2U);
    EXPECT_EQ(scratch.read("ghosts/" + files()[0].filename().string()), cut);
    EXPECT_DOUBLE_EQ(best_ticks(), slower);
}

TEST_F(DemoRace, OffScreenTheUsersFolderIsLeftAlone) {
    play("60 right\n", 40, {}, ".P..G.\n######\n");
    EXPECT_THAT(out, HasSubstr("goal "));
    EXPECT_FALSE(exists(scratch / "data"));
}

struct DemoReach : DemoOffScreen {
    /// The goal is on a ledge 2 tiles up.
    const std::string ledge = "..........G.\n........####\n.P......####\n############\n";

    void act(const std::string& actions, int frames, const std::string& level,
             std::vector<std::string> arguments = {}) {
        arguments.insert(arguments.end(), {"--actions", scratch.write("run.actions", actions)});
        play("1", frames, arguments, level);
    }
};

TEST_F(DemoReach, TheWatchedRouteArrivesOnTheTickThatWasFoundAndIsNoBestRun) {
    act("20 watch", 200, ledge, {"--user-folder", (scratch / "ghosts").string()});
    const auto found = last_logged(out, "reach beatable");
    ASSERT_THAT(found, ElementsAre(testing::Gt(60), 0, 0));  // over 8 tiles, at 8 tiles/s
    EXPECT_THAT(last_logged(out, "goal"), ElementsAre(found[0], _, _));
    EXPECT_TRUE(!exists(scratch / "ghosts") || is_empty(scratch / "ghosts"));
}

TEST_F(DemoReach, TheDummyIsAwayFromAWatchedRunAndBackAfterARestart) {
    const auto dummy_pixels = [&](const std::string& actions) {
        act(actions, 3, ".P...d..G\n#########\n\n[legend]\nd = dummy\n",
            {"--screenshot", "shot.png"});
        return Screenshot{scratch / "shot.png"}.count(0xecc98c);
    };
    EXPECT_EQ(dummy_pixels("1 watch"), 0);
    EXPECT_GT(dummy_pixels("1 watch\n2 restart"), 0);
}

TEST_F(DemoReach, LoweringTheJumpBelowTheLedgeChangesTheVerdict) {
    act("1 reach\n2 set jump.height 1.5\n3 watch", 4, ledge);
    EXPECT_THAT(out, testing::ContainsRegex("reach beatable.*reach no_route 0 "));
    EXPECT_THAT(err, HasSubstr("Nothing to watch. No route: the hero gets stuck"));
}

TEST_F(DemoReach, TakingOverOrRetuningStopsTheRoute) {
    for (const std::string action : {"take_over", "set jump.height 3.1"}) {
        act("1 watch\n10 " + action, 200, ledge);
        EXPECT_THAT(out, HasSubstr("reach beatable"));
        EXPECT_THAT(last_logged(out, "goal"), IsEmpty()) << action;
    }
}

TEST_F(DemoReach, ALevelWithNoGoalIsMappedAndItsPitIsATrap) {
    const std::string shaft = "####..#\n";
    act("1 reach", 2, ".P.....\n" + shaft + shaft + shaft + shaft + shaft + "#######\n");
    EXPECT_THAT(last_logged(out, "reach no_goal"), ElementsAre(0, 1, 0));
}

TEST_F(DemoReach, TheOverlayIsDrawnTheSameEveryTime) {
    const auto picture = [&](const std::string& actions) {
        act(actions, 2, ".P...........G\n##############\n", {"--screenshot", "shot.png"});
        return Screenshot{scratch / "shot.png"};
    };
    constexpr std::uint32_t route_color = 0xeadcff;
    const Screenshot shown = picture("1 reach");
    EXPECT_GT(shown.count(route_color), 100);
    EXPECT_TRUE(picture("1 reach").rows == shown.rows);
    EXPECT_EQ(picture("1 reach\n2 reach").count(route_color), 0);
}

}  // namespace
}  // namespace hangtime::test
