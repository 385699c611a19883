#include "cli/tool.hpp"

#include <nlohmann/json.hpp>

#include <hangtime/base/library.hpp>

namespace hangtime::test {
namespace {

using testing::HasSubstr;

TEST_F(Tool, SimPrintsTheSpawnAndThenARowPerTick) {
    folder.write("level.txt", "P.........\n##########\n");
    folder.write("run.input", "6 right\n0.4s right jump\n30\n");
    ASSERT_EQ(run({"sim", "level.txt", "--input", "run.input"}), 0) << err;
    auto rows = trace();
    ASSERT_EQ(rows.size(), 61U);
    EXPECT_EQ(rows[0]["x"], "0.5");
    EXPECT_EQ(rows[0]["grounded"], "1");
    EXPECT_EQ(rows[6]["vx"], "8");
    EXPECT_EQ(rows[7]["events"], "jump");
    EXPECT_NEAR(std::stod(rows[30]["y"]), 4, 1e-12);
    EXPECT_EQ(rows[48]["events"], "land");
    EXPECT_EQ(rows[60]["y"], "1");
    EXPECT_NE(rows[59]["hash"], rows[60]["hash"]);
    EXPECT_EQ(err, "");
}

TEST_F(Tool, SimStartsAtTheGivenSpawnAndEndsAtTheGoal) {
    folder.write("level.txt", "P...G\n#####\n");
    folder.write("run.input", "600 right\n");
    ASSERT_EQ(run({"sim", "level.txt", "--input", "run.input", "--spawn", "2,1.5", "--rate", "30"}),
              0);
    EXPECT_EQ(trace().front()["y"], "1.5");
    EXPECT_EQ(trace().back()["events"], "goal");
}

TEST_F(Tool, SimSaysWhenItMovesTheSpawnOutOfASolid) {
    folder.write("level.txt", "P....\n#####\n");
    folder.write("run.input", "1\n");
    ASSERT_EQ(run({"sim", "level.txt", "--input", "run.input", "--spawn", "2.5,0.75"}), 0);
    EXPECT_THAT(err, HasSubstr("starting at 2.5, 1"));
}

TEST_F(Tool, SetComesAfterTheFileWhateverTheOrderTyped) {
    folder.write("t.toml", "[jump]\nheight = 5\ntime_to_apex = 0.5\nhieght = 1\n");
    ASSERT_EQ(run({"measure", "--set", "jump.height=4", "--tuning", "t.toml", "--json"}), 0);
    const auto figures = nlohmann::json::parse(out)["figures"];
    EXPECT_EQ(figures["jump.height"]["value"], 4);
    EXPECT_EQ(figures["jump.time_to_apex"]["frames"], 30);
    EXPECT_THAT(err, testing::AllOf(HasSubstr("t.toml:4"), HasSubstr("jump.height")));
}

TEST_F(Tool, BadInputExitsWithTwoAndPrintsNoResult) {
    folder.write("level.txt", "P\n#\n");
    folder.write("run.input", "1\n");
    folder.write("t.toml", "[jump]\nheight = 3,5\n");
    for (const auto& [arguments, cause] :
         std::vector<std::pair<std::vector<std::string>, std::string>>{
             {{}, "hangtime [OPTIONS] [SUBCOMMAND]"},
             {{"fly"}, "fly"},
             {{"sim", "level.txt"}, "--input"},
             {{"sim", "none.txt", "--input", "run.input"}, "none.txt"},
             {{"sim", "level.txt", "--input", "run.input", "--spawn", "3"}, "X,Y"},
             {{"measure", "--rate", "5"}, "10 to 1000"},
             {{"measure", "--preset", "fancy"}, "default"},
             {{"measure", "--set", "jump.height={}"}, "jump.height"},
             {{"measure", "--tuning", "t.toml"}, "t.toml:2: jump.height"}}) {
        EXPECT_EQ(run(arguments), 2) << cause;
        EXPECT_THAT(err, HasSubstr(cause));
        EXPECT_EQ(out, "");
    }
}

TEST_F(Tool, MeasureCoversAndDrawsTheMovesThatAreOn) {
    ASSERT_EQ(run({"measure", "--set", "dash.enabled=true", "--json", "--svg", "arcs.svg"}), 0);
    const auto figures = nlohmann::json::parse(out)["figures"];
    EXPECT_EQ(figures["dash.distance"]["value"], 3);
    EXPECT_EQ(figures["dash.time"]["frames"], 9);
    EXPECT_FALSE(figures.contains("wall_jump.height"));
    EXPECT_THAT(folder.read("arcs.svg"),
                testing::AllOf(HasSubstr(">dash<"), HasSubstr("3 high, 5.59 far")));
    EXPECT_EQ(run({"measure", "--svg", "no/folder.svg"}), 2);
}

TEST_F(Tool, AnswersHelpAndVersion) {
    EXPECT_EQ(run({"sim", "--help"}), 0);
    EXPECT_THAT(out, HasSubstr("--spawn"));
    EXPECT_EQ(run({"--version"}), 0);
    // The tool has its version from the build, which must agree with the header.
    EXPECT_EQ(out, "hangtime " + std::to_string(HANGTIME_VERSION_MAJOR) + '.' +
                       std::to_string(HANGTIME_VERSION_MINOR) + '.' +
                       std::to_string(HANGTIME_VERSION_PATCH) + '\n');
}

}  // namespace
}  // namespace hangtime::test
