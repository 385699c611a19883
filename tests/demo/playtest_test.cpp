#include <hangtime/io/playtest_file.hpp>
#include <hangtime/io/replay_file.hpp>

#include "off_screen.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

struct DemoPlaytest : DemoOffScreen {
    const std::string level = scratch.write("gap.txt",
                                            ".P................G.\n"
                                            "########......######\n"
                                            "########^^^^^^######\n");

    std::string tool(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), HANGTIME_TOOL_PROGRAM);
        Process program{scratch, arguments};
        EXPECT_EQ(program.finish(), 0) << program.err();
        return program.out();
    }

    void act(std::vector<std::string> arguments, const std::string& actions, int frames) {
        arguments.insert(arguments.end(),
                         {"--actions", scratch.write("a.actions", actions), "--frames",
                          std::to_string(frames), "--size", "800x480", "--log"});
        ASSERT_EQ(run(arguments), 0) << err;
        EXPECT_THAT(err, testing::Not(HasSubstr("No control")));
    }

    static double height_in(const PackedAttempt& attempt) {
        const Recording run = decode_replay(attempt.replay).value();
        return std::ranges::find(run.tuning, "jump.height", &TuningChange::key)->value;
    }
};

TEST_F(DemoPlaytest, ABlindTestKeepsEveryAttemptWithItsTuningAndThePreference) {
    tool({"pack", level, "-o", "a.playtest", "--set", "jump.height=4", "--b-set", "jump.height=5"});
    const std::string own = "[jump]\nheight = 2\n";
    act({"a.playtest", "--tuning", scratch.write("own.toml", own)},
        "2 key Space\n10 retry\n12 restart\n14 key Space\n20 click Version 2\n30 key Space\n"
        "35 click Prefer 2\n45 locate jump.height\n",
        50);
    EXPECT_THAT(err, HasSubstr("off in a playtest"));
    EXPECT_EQ(scratch.read("own.toml"), own);
    EXPECT_THAT(load_playtest(scratch / "a.playtest").value().attempts, testing::IsEmpty());

    const PlaytestFile back = load_playtest(scratch / "a.played-1.playtest").value();
    ASSERT_EQ(back.attempts.size(), 3U);
    for (const PackedAttempt& attempt : back.attempts)
        EXPECT_EQ(height_in(attempt), attempt.tuning == 0 ? 4 : 5);
    EXPECT_EQ(back.attempts[0].tuning, back.attempts[1].tuning);
    EXPECT_NE(back.attempts[1].tuning, back.attempts[2].tuning);
    EXPECT_EQ(back.preference, back.attempts[2].tuning == 0 ? Preference::a : Preference::b);
    EXPECT_THAT(tool({"playtest", "a.played-1.playtest"}), HasSubstr("0 of 3 runs finished"));
}

TEST_F(DemoPlaytest, AFolderOfRunsFollowsTheSlidersAndARunOpensOnTheTimeline) {
    create_directories(scratch / "runs");
    int before = 0;
    int after = 0;
    for (const int tick : {36, 42, 48, 54}) {
        scratch.write("run.input", std::to_string(tick) + " right\n90 right jump\n");
        const auto wins = [&](const char* option, const std::string& value) {
            const std::string trace = tool({"sim", level, "--input", "run.input", option, value});
            return trace.find("goal") != std::string::npos ? 1 : 0;
        };
        before += wins("--record", "runs/" + std::to_string(tick) + ".replay");
        after += wins("--set", "jump.time_to_apex=0.6");
    }
    ASSERT_LT(before, after);
    act({"runs", "--preset", "default"},
        "2 click Jump 1\n10 set jump.time_to_apex 0.6\n12 click Runs\n20 click Run 1\n", 110);
    EXPECT_THAT(out, testing::ContainsRegex(std::to_string(before) + " of 4 attempts now make.*" +
                                            std::to_string(after) + " of 4 attempts now make"));
    EXPECT_EQ(last_logged(out, "jump").at(0), 37);
}

TEST_F(DemoPlaytest, TheDemosOwnRoomsAndLevelsCanBePacked) {
    const std::string pack = "2 click Playtest\n9 click Pack...\n18 type own\n";
    act({"--room", "moves"}, pack, 30);
    EXPECT_TRUE(load_playtest(scratch / "own.playtest").value().level.built);
    remove(scratch / "own.playtest");
    act({"--room", "6-full-tilt"}, pack, 30);
    const PlaytestFile packed = load_playtest(scratch / "own.playtest").value();
    EXPECT_EQ(packed.level.path, "levels/6-full-tilt.tmx");
    EXPECT_TRUE(packed.level.files.contains("art/tiles.png"));
}

}  // namespace
}  // namespace hangtime::test
