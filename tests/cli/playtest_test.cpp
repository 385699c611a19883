#include <nlohmann/json.hpp>

#include <hangtime/io/playtest_file.hpp>

#include "tool.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

struct PlaytestTool : Tool {
    const std::string level = folder.write("gap.txt",
                                           ".P................G.\n"
                                           "########......######\n"
                                           "########^^^^^^######\n");

    /// Whether the run reaches the goal.
    bool play(int jump_tick, std::vector<std::string> more) {
        folder.write("run.input", std::to_string(jump_tick) + " right\n90 right jump\n");
        more.insert(more.begin(), {"sim", level, "--input", "run.input"});
        EXPECT_EQ(run(more), 0) << err;
        return out.find("goal") != std::string::npos;
    }
};

TEST_F(PlaytestTool, CountsRunsAndDeathsAndWhoWouldNowMakeTheJump) {
    int finished = 0;
    int floaty = 0;
    for (const int tick : {36, 42, 48, 54}) {
        finished += play(tick, {"--record", std::to_string(tick) + ".replay"}) ? 1 : 0;
        floaty += play(tick, {"--set", "jump.time_to_apex=0.6"}) ? 1 : 0;
    }
    ASSERT_LT(finished, floaty);
    folder.write("torn.replay", folder.read("36.replay").substr(0, 100));
    ASSERT_EQ(
        run({"playtest", ".", "--set", "jump.time_to_apex=0.6", "--json", "--report", "a.html"}), 0)
        << err;
    const auto result = nlohmann::json::parse(out);
    EXPECT_EQ(result["runs"], 4);
    EXPECT_EQ(result["finished"], finished);
    int deaths = 0;
    for (const auto& site : result["deaths"]) {
        deaths += site["count"].get<int>();
        EXPECT_NEAR(site["position"][0].get<double>(), 11, 3);
        EXPECT_TRUE(site["room"].is_string());
    }
    EXPECT_EQ(deaths, 4 - finished);
    EXPECT_EQ(result["jumps"][0]["made_now"], floaty);
    EXPECT_THAT(err, HasSubstr("torn.replay: left out: the replay is cut off"));
    EXPECT_THAT(folder.read("a.html"), HasSubstr(" died</text>"));
}

TEST_F(PlaytestTool, BadInputIsAnErrorAndNoRunIsWrittenOver) {
    play(36, {"--record", "a.replay"});
    EXPECT_EQ(run({"playtest", "a.replay", "missing.replay"}), 2);
    EXPECT_EQ(run({"playtest", "gap.txt"}), 2);
    EXPECT_EQ(run({"playtest", "a.replay", "--set", "jump.hieght=4"}), 2);
    EXPECT_EQ(run({"playtest", "a.replay", "--report", "a.replay"}), 2);
    EXPECT_EQ(run({"playtest", "a.replay"}), 0) << err;
}

TEST_F(PlaytestTool, ExplainListsDeaths) {
    ASSERT_FALSE(play(36, {"--record", "a.replay"}));
    std::string tick;
    for (const auto& row : trace()) {
        if (row.at("events").find("die") != std::string::npos) tick = row.at("tick");
    }
    ASSERT_EQ(run({"replay", "a.replay", "--explain"}), 0) << err;
    EXPECT_THAT(out, testing::ContainsRegex("tick " + tick + " at [0-9., ]+: died\n"));
}

TEST_F(PlaytestTool, PacksTwoTuningsForABlindComparison) {
    ASSERT_EQ(run({"pack", level, "-o", "a.playtest", "--set", "jump.height=4", "--b-set",
                   "jump.height=5", "--note", "Mind the gap"}),
              0)
        << err;
    const PlaytestFile packed = load_playtest(folder / "a.playtest").value();
    EXPECT_EQ(packed.level.path, "gap.txt");
    EXPECT_EQ(packed.note, "Mind the gap");
    EXPECT_THAT(packed.tunings,
                testing::ElementsAre(HasSubstr("\nheight = 4"), HasSubstr("\nheight = 5")));
    EXPECT_EQ(run({"playtest", "a.playtest"}), 2);
    EXPECT_THAT(err, HasSubstr("nobody has played it yet"));
}

}  // namespace
}  // namespace hangtime::test
