#include <array>

#include "cli/check_tool.hpp"

namespace hangtime::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class CheckTool : public CheckingTool {
protected:
    // The default jump is 3 tiles high, and clears a gap of about 7.
    CheckTool() {
        folder.write("flat.txt", "P....G\n######\n");
        folder.write("gap.txt", "P..........G\n####.....###\n");
        folder.write("wall.txt", "...#..\n...#..\n...#..\n...#..\nP..#.G\n######\n");
        folder.write("aimless.txt", "P.....\n######\n");
        std::filesystem::copy(HANGTIME_SOURCE_DIR "/tests/cli/levels/cave.ldtk", folder.path());
        std::filesystem::copy(HANGTIME_SOURCE_DIR "/tests/cli/levels/cave.tmx", folder.path());
    }

    /// A gap of 9 tiles between two floors. A jump clears under 8, and a dash adds 3.
    void write_gap(const std::string& name, const std::string& moves) const {
        folder.write(
            name,
            "<map orientation='orthogonal' width='16' height='3' tilewidth='1' tileheight='1'>"
            "<properties><property name='moves' value='" +
                moves +
                "'/></properties>"
                "<objectgroup name='Things'><object type='solid' x='0' y='2' width='3' height='1'/>"
                "<object type='solid' x='12' y='2' width='4' height='1'/>"
                "<object type='Player' x='1' y='1' width='1' height='1'/>"
                "<object type='goal' x='14' y='1' width='1' height='1'/></objectgroup></map>");
    }

    bool plays_to_goal(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), "sim");
        return run(arguments) == 0 && trace().back()["events"].find("goal") != std::string::npos;
    }
};

TEST_F(CheckTool, TheWorstOutcomeSetsTheExitStatus) {
    EXPECT_EQ(run({"check", "flat.txt", "gap.txt"}), 0);
    EXPECT_EQ(err, "") << "progress is for terminals";
    EXPECT_THAT(out, ContainsRegex("beatable +[0-9]+ +no jumps +- +100% +- +flat.txt"));
    EXPECT_EQ(run({"check", "flat.txt", "wall.txt"}), 1);
    EXPECT_THAT(out, AllOf(HasSubstr("the hero gets stuck at"), Not(HasSubstr("cells of")),
                           HasSubstr("2 levels: 1 beatable, 1 no_route"), Not(HasSubstr("proof"))));
    EXPECT_EQ(run({"check", "wall.txt", "--set", "jump.height=5.5"}), 0) << "the wall is 5 high";
    EXPECT_EQ(run({"check", "wall.txt", "--max-states", "20"}), 3);
    folder.write("cell.txt", "###.\n#P#G\n####\n");
    EXPECT_EQ(run({"check", "wall.txt", "cell.txt", "--max-states", "400"}), 1);
    EXPECT_THAT(out, HasSubstr("1 no_route, 1 undecided"));
}

TEST_F(CheckTool, UndecidedNamesTheBudgetAndHowToRaiseIt) {
    const std::string roof(400, '#');
    const std::string air = '#' + std::string(397, '.') + "#\n";
    folder.write("hall.txt", air + air + air + air + "#P" + std::string(396, '.') + "#G\n" + roof);
    for (const auto& [option, value, limit, words] :
         std::vector<std::array<std::string, 4>>{{"--max-states", "20", "states", "20 states"},
                                                 {"--max-memory", "1", "memory", "1 MiB"},
                                                 {"--budget", "1e-9", "time", " s ran out"}}) {
        EXPECT_EQ(run({"check", "hall.txt", "--json", option, value}), 3) << option;
        EXPECT_EQ(level()["verdict"], "undecided");
        EXPECT_EQ(level()["stopped_by"], limit);
        EXPECT_THAT(level()["message"].get<std::string>(),
                    AllOf(HasSubstr(words), HasSubstr(option)));
    }
}

TEST_F(CheckTool, OneBadFileHidesNoOtherResult) {
    EXPECT_EQ(run({"check", "lost.txt", "aimless.txt", "wall.txt", "flat.txt", "--json"}), 2);
    EXPECT_THAT(err,
                AllOf(HasSubstr("lost.txt"), ContainsRegex("aimless.txt.*with G.*--goal X,Y")));
    EXPECT_EQ(level(0)["verdict"], "no_route");
    EXPECT_EQ(level(1)["file"], "flat.txt");
    EXPECT_EQ(json::parse(out)["errors"][1]["file"], "aimless.txt");
    EXPECT_EQ(run({"check", "flat.txt", "--witness", "gap.txt", "--junit", "gap.txt/x.xml"}), 2);
    EXPECT_THAT(out, HasSubstr("beatable"));
}

TEST_F(CheckTool, AWitnessPlaysToTheGoalAndReplacesNoOther) {
    std::filesystem::create_directory(folder / "old");
    folder.write("old/Gap.txt", "G....P\n######\n");
    folder.write("gap-2.txt", "P.G\n###\n");
    ASSERT_EQ(run({"check", "gap.txt", "old/Gap.txt", "gap-2.txt", "--witness", "a/b", "--json"}),
              0);
    EXPECT_THAT(err, HasSubstr("Gap-3.input"));
    EXPECT_EQ(level(1)["witness"], "a/b/Gap-3.input");
    EXPECT_TRUE(plays_to_goal({"gap.txt", "--input", "a/b/gap.input"}));
    EXPECT_TRUE(plays_to_goal({"old/Gap.txt", "--input", "a/b/Gap-3.input"}));
    EXPECT_TRUE(plays_to_goal({"gap-2.txt", "--input", "a/b/gap-2.input"}));
    EXPECT_EQ(run({"check", "wall.txt", "--witness", "a"}), 1);
    EXPECT_FALSE(std::filesystem::exists(folder / "a/wall.input"));
}

TEST_F(CheckTool, TheGoalAndSpawnCanBeGiven) {
    EXPECT_EQ(run({"check", "wall.txt", "--spawn", "4.5,1"}), 0);
    EXPECT_EQ(run({"check", "flat.txt", "--goal", "3,9"}), 1) << "the level's own goal is gone";
    ASSERT_EQ(run({"check", "aimless.txt", "--goal", "5,3", "--rate", "120", "--witness", "."}), 0);
    EXPECT_TRUE(plays_to_goal(
        {"aimless.txt", "--goal", "5,3", "--rate", "120", "--input", "aimless.input"}));
}

TEST_F(CheckTool, OutputIsTheSameForAnyNumberOfJobs) {
    // With 8 jobs a share is 1/8 MiB, which these searches outgrow.
    for (const char* memory : {"1", "1024"}) {
        std::vector<std::string> command{"check", "--json", "--map", "--max-memory", memory};
        for (int i = 0; i < 4; ++i) command.insert(command.end(), {"gap.txt", "wall.txt"});
        command.insert(command.end(), {"--jobs", "1"});
        const int status = run(command);
        const std::string alone = out;
        EXPECT_EQ(level(1)["verdict"], "no_route");
        command.back() = "8";
        EXPECT_EQ(run(command), status);
        EXPECT_EQ(out, alone);
    }
}

TEST_F(CheckTool, TheRatingFollowsItsOptions) {
    const auto rating = [&](const std::string& option, const std::string& value) {
        EXPECT_EQ(run({"check", "gap.txt", "--json", "--bot-attempts", "50", option, value}), 0);
        return level()["rating"];
    };
    EXPECT_EQ(rating("--bot-error", "0")["clear_rate"], 1);
    EXPECT_LT(rating("--bot-error", "0.5")["clear_rate"], 0.7);
    const json jump = rating("--bot-seed", "7")["jumps"][0];
    EXPECT_EQ(json::parse(out)["bot"], json({{"error", 0.05}, {"attempts", 50}, {"seed", 7}}));
    EXPECT_GE(jump["window"].get<int>() - jump["unassisted"].get<int>(), 6)
        << "0.1 s of coyote time";
    ASSERT_EQ(run({"check", "gap.txt", "--jumps"}), 0);
    const std::string windows = jump["window"].dump() + " ticks +" + jump["unassisted"].dump();
    EXPECT_THAT(out, ContainsRegex(windows + " ticks +[0-9]+%.*" + windows));
    EXPECT_THAT(out, ContainsRegex("hardest +level.*%  jump 1 at [0-9.]+, [0-9.]+  gap.txt"));
    json hardest = jump;
    hardest["button"] = "jump";
    EXPECT_EQ(rating("--bot-seed", "7")["hardest"], hardest);
    ASSERT_EQ(run({"check", "gap.txt", "--json", "--no-rating", "--fineness", "2"}), 0);
    EXPECT_EQ(level()["rating"], nullptr);
    EXPECT_EQ(level()["resolution"]["ground_cell"], 0.125 / 2);
}

TEST_F(CheckTool, TheMapListsTrapsAndMissedPickups) {
    folder.write("pit.txt", "P......G\n###..###\n###..###\n###..###\n###..###\n########\n");
    ASSERT_EQ(run({"check", "pit.txt", "--json"}), 0);
    EXPECT_EQ(level()["map"], nullptr);
    ASSERT_EQ(run({"check", "pit.txt", "--json", "--map"}), 0);
    EXPECT_EQ(level()["map"]["traps"], json::parse(R"([{"position": [3, 1], "size": [2, 1]}])"));

    std::string map = folder.read("cave.tmx");
    map.insert(map.find("</objectgroup>"), R"(<object id="9" name="{} &quot;gem&quot;" type="pickup"
        x="0" y="-400" width="16" height="16"/>)");
    folder.write("gem.tmx", map);
    ASSERT_EQ(run({"check", "gem.tmx", "--goal", "0.5,1", "--map"}), 0) << err;
    EXPECT_THAT(out, HasSubstr("not reached: {} \"gem\" at 0.5, 27.5"));
    ASSERT_EQ(run({"check", "pit.txt", "--map", "--goal", "1.5,5", "--max-states", "200"}), 0);
    EXPECT_THAT(out, ContainsRegex("traps are not known.*--max-states"));
}

TEST_F(CheckTool, TakesEveryLevelOfAProjectUnlessOneIsPicked) {
    run({"check", "cave.ldtk", "--goal", "0.5,1", "--json", "--witness", "w"});
    EXPECT_EQ(level(0)["witness"], "w/cave.input") << "the level that sim plays";
    EXPECT_EQ(level(0)["level"], "Cave");
    EXPECT_EQ(level(1)["level"], "Attic");
    run({"check", "cave.ldtk", "--goal", "0.5,1", "--json", "--level", "Attic"});
    EXPECT_EQ(level()["level"], "Attic");
    EXPECT_EQ(json::parse(out)["levels"].size(), 1U);
    run({"check", "cave.ldtk", "--goal", "0.5,1", "--json", "--all-levels", "--witness", "w"});
    EXPECT_EQ(level(0)["level"], "Attic");
    EXPECT_EQ(level(1)["witness"], "w/cave.Cave.input");
}

TEST_F(CheckTool, NamesStayTextInJsonAndJunit) {
    const std::string name = "<a b=\"c\">&amp; {} ]]> \xC3\xA4.txt";
    const std::string broken = "\x1B\xFF\xEF\xBF\xBF.txt";
    folder.write(name, folder.read("wall.txt"));
    EXPECT_EQ(run({"check", name, "flat.txt", broken, "--json", "--junit", "out.xml"}), 2);
    EXPECT_EQ(level()["file"], name);
    EXPECT_EQ(junit("//testcase[failure/@type='no_route']/@name"), name);
    EXPECT_EQ(junit("//testcase[not(*)]/@name"), "flat.txt");
    EXPECT_EQ(junit("//testcase[error]/@name"), "\xEF\xBF\xBD\xEF\xBF\xBD\xEF\xBF\xBD.txt");
    EXPECT_EQ(junit("concat(//@tests, //@failures, //@errors)"), "311");
    EXPECT_EQ(junit("count(//testcase/@*)"), "6") << "the xUnit plugin's schema allows no file";
    EXPECT_EQ(run({"check", "flat.txt", "--junit", "out.xml"}), 0) << err;
}

TEST_F(CheckTool, RefusesBadOptionsByName) {
    const std::string gap = folder.read("gap.txt");
    for (const auto& [option, value] :
         std::vector<std::array<std::string, 2>>{{"--max-states", "-1"},
                                                 {"--max-states", "2.5"},
                                                 {"--max-memory", "0"},
                                                 {"--budget", "nan"},
                                                 {"--fineness", "9"},
                                                 {"--jobs", "many"},
                                                 {"--bot-attempts", "0"},
                                                 {"--goal", "5"},
                                                 {"--spawn", "a,b"},
                                                 {"--junit", "flat.txt"},
                                                 {"--junit", "gap.txt"}}) {
        EXPECT_EQ(run({"check", "flat.txt", option, value}), 2) << option;
        EXPECT_THAT(err, HasSubstr(option));
        EXPECT_EQ(out, "");
    }
    EXPECT_EQ(folder.read("gap.txt"), gap);
}

TEST_F(CheckTool, ALevelsMovesLockTheRestInCheckDiffAndSim) {
    write_gap("with.tmx", "Wall, dash");
    write_gap("without.tmx", "wall");
    folder.write("dash.toml", "dash.enabled = true\n");
    ASSERT_EQ(run({"check", "with.tmx", "--tuning", "dash.toml", "--witness", "."}), 0) << err;
    EXPECT_EQ(run({"check", "without.tmx", "--tuning", "dash.toml"}), 1);
    EXPECT_EQ(run({"check", "with.tmx"}), 1) << "the tuning must enable it too";

    EXPECT_TRUE(plays_to_goal({"with.tmx", "--tuning", "dash.toml", "--input", "with.input"}));
    EXPECT_FALSE(plays_to_goal({"without.tmx", "--tuning", "dash.toml", "--input", "with.input",
                                "--record", "run.replay"}));
    EXPECT_THAT(out, Not(HasSubstr("dash")));
    EXPECT_EQ(run({"replay", "run.replay"}), 0) << out;

    folder.write("fast.toml", "dash.enabled = true\nrun.max_speed = 12\n");
    EXPECT_EQ(run({"diff", "fast.toml", "dash.toml", "with.tmx", "--no-rating"}), 0);
    EXPECT_EQ(run({"diff", "fast.toml", "dash.toml", "without.tmx", "--no-rating"}), 1);
}

TEST_F(CheckTool, TheRatingUsesOnlyTheLevelsMoves) {
    write_gap("locked.tmx", "");
    run({"check", "locked.tmx", "--json", "--set", "run.max_speed=11"});
    const json plain = level();
    ASSERT_EQ(plain["verdict"], "beatable");
    run({"check", "locked.tmx", "--json", "--set", "run.max_speed=11", "--set", "dash.enabled=true",
         "--set", "wall.enabled=true"});
    EXPECT_EQ(level()["rating"], plain["rating"]);
}

TEST_F(CheckTool, NeverPassesOnWhatItDidNotRead) {
    folder.write("typo.toml", "[jump]\nheigth = 1\n");
    folder.write("own.toml", "[glide]\nfall_speed = 1\n");
    EXPECT_EQ(run({"check", "flat.txt", "--tuning", "own.toml"}), 0);
    EXPECT_EQ(run({"check", "flat.txt", "--tuning", "typo.toml"}), 2);
    EXPECT_THAT(err, ContainsRegex("error: typo.toml:2: jump.heigth.*jump.height"));
    EXPECT_EQ(run({"diff", "own.toml", "typo.toml", "flat.txt"}), 2);
    EXPECT_EQ(run({"diff", "typo.toml", "own.toml", "flat.txt"}), 2);

    write_gap("typo.tmx", "dahs");
    EXPECT_EQ(run({"check", "typo.tmx", "--goal", "0.5,1"}), 2);
    EXPECT_THAT(err, HasSubstr("'dahs' is none of"));
    write_gap("mapped.tmx", "");
    ASSERT_EQ(run({"check", "mapped.tmx", "--goal", "0.5,1"}), 0);
    folder.write("mapped.hangtime.toml", "[layer]\nThings = 'hazard'\n");
    EXPECT_EQ(run({"check", "mapped.tmx", "--goal", "0.5,1"}), 2);
}

TEST_F(CheckTool, RunningOutOfMemoryOnOneLevelHidesNoOtherResult) {
    const auto run_in_100_mib = [&](const std::string& arguments) {
        Process tool{folder,
                     {"sh", "-c", "ulimit -v 102400 && exec \"$0\" " + arguments, HANGTIME_TOOL}};
        const int status = tool.finish();
        out = tool.out();
        return status;
    };
    if (run_in_100_mib("--version") != 0) GTEST_SKIP() << "a sanitizer needs more address space";
    std::filesystem::resize_file(folder.write("big.txt", "P"), 120 << 20);
    EXPECT_EQ(run_in_100_mib("check flat.txt big.txt gap.txt --json --junit out.xml"), 2);
    EXPECT_EQ(level(0)["verdict"], "beatable");
    EXPECT_EQ(level(1)["verdict"], "beatable");
    EXPECT_THAT(json::parse(out)["errors"][0]["message"].get<std::string>(),
                ContainsRegex("big.txt: .*memory"));
    EXPECT_THAT(folder.read("out.xml"), HasSubstr(R"(tests="3" failures="0" errors="1")"));
}

}  // namespace
}  // namespace hangtime::test
