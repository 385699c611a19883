#include <nlohmann/json.hpp>

#include "cli/tool.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

class RequireOption : public Tool {};

TEST_F(RequireOption, MeasureFailsIfOneIsBroken) {
    EXPECT_EQ(run({"measure", "--require", "jump.height>=3", "--require", "jump.height=3"}), 0)
        << err;
    EXPECT_EQ(
        run({"measure", "--require", "jump.height<=3", "--require", "jump.height>3", "--json"}), 1);
    const auto listed = nlohmann::json::parse(out)["requirements"];
    EXPECT_EQ(listed[0]["verdict"], "met");
    EXPECT_EQ(listed[1]["verdict"], "broken");
    EXPECT_EQ(listed[1]["value"], 3);
}

TEST_F(RequireOption, AMistakeIsBadInputAndNeverAPass) {
    EXPECT_EQ(run({"measure", "--require", "widest_gap>=5"}), 2);
    EXPECT_THAT(err, HasSubstr("the nearest is reach.widest_gap"));
    EXPECT_EQ(run({"solve", "--require", "jump.height>=5", "--vary", "jump.hieght"}), 2);
    EXPECT_THAT(err, HasSubstr("the nearest is jump.height"));
    folder.write("t.toml", "[require]\ngap = \"reach.widest_gap >= 5,5\"\n");
    EXPECT_EQ(run({"measure", "--tuning", "t.toml"}), 2);
    EXPECT_THAT(err, HasSubstr("t.toml:2: require.gap"));
    EXPECT_EQ(run({"measure", "--require", "never jump from 1,1 to 5,1 in gone.txt"}), 2);
}

TEST_F(RequireOption, SolvePrintsAWholeFileThatStandsAlone) {
    ASSERT_EQ(run({"solve", "--preset", "knight", "--require", "run_start.speed>=9", "--vary",
                   "run.max_speed"}),
              0)
        << err;
    folder.write("solved.toml", out);
    EXPECT_EQ(run({"measure", "--tuning", "solved.toml", "--require", "run_start.speed=9",
                   "--require", "dash.distance=5"}),
              0)
        << out << err;
    EXPECT_EQ(run({"solve", "--require", "jump.height>=4", "--vary", "run.max_speed"}), 1);
    EXPECT_EQ(out, "");
}

TEST_F(RequireOption, EachCommandHoldsToTheFilesJump) {
    // The ledge is 4 tiles up, and the goal does not need it.
    std::filesystem::create_directory(folder / "game");
    folder.write("game/ledge.txt", ".......\n.....##\n.....##\n.....##\nG.P..##\n#######\n");
    folder.write("game/t.toml",
                 "# Ours.\n[require]\nledge = \"must jump from 4,1 to 6,5 in ledge.txt\"\n");
    EXPECT_EQ(run({"measure", "--tuning", "game/t.toml"}), 1) << err;
    EXPECT_EQ(run({"check", "game/ledge.txt", "--tuning", "game/t.toml", "--junit", "j.xml"}), 1);
    EXPECT_THAT(out, HasSubstr("broken     ledge: must jump"));
    EXPECT_THAT(folder.read("j.xml"), HasSubstr(R"(failures="1")"));
    ASSERT_EQ(run({"solve", "--tuning", "game/t.toml", "--vary", "jump.height"}), 0) << err;
    EXPECT_THAT(out, HasSubstr("# Ours."));
    folder.write("game/solved.toml", out);
    EXPECT_EQ(run({"check", "game/ledge.txt", "--tuning", "game/solved.toml"}), 0) << out;
    EXPECT_EQ(err, "");
}

}  // namespace
}  // namespace hangtime::test
