// Every command, on levels that have things.
#include <nlohmann/json.hpp>

#include <hangtime/io/replay_file.hpp>

#include "cli/tool.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class ThingsTool : public Tool {
protected:
    /// The key is behind the start, and the way on leads through water and past a walker.
    void SetUp() override {
        folder.write("cave.txt",
                     "####################\n"
                     "#......D...--..a...#\n"
                     "#......D...........#\n"
                     "#k..P..D.~~~...w..G#\n"
                     "####################\n"
                     "[legend]\n"
                     "k = key flag=red\n"
                     "D = door flag=red\n"
                     "~ = water\n"
                     "- = moving_platform path=@a wait=1\n"
                     "a = marker\n"
                     "w = walker\n");
        folder.write("right.input", "120 right\n");
        folder.write("fetch.input", "40 left\n600 right\n");
    }
    double last_x() const { return std::stod(trace().back().at("x")); }
};

TEST_F(ThingsTool, SimStopsAtADoorUntilItsKeyIsTaken) {
    ASSERT_EQ(run({"sim", "cave.txt", "--input", "right.input"}), 0) << err;
    EXPECT_NEAR(last_x(), 7 - Tuning{}.body.width / 2, 1e-6);
    ASSERT_EQ(run({"sim", "cave.txt", "--input", "fetch.input", "--goal", "8.5,1"}), 0) << err;
    EXPECT_THAT(trace().back().at("events"), HasSubstr("goal"));
    ASSERT_EQ(run({"sim", "cave.txt", "--input", "right.input", "--spawn", "8.5,1"}), 0) << err;
    EXPECT_GT(last_x(), 9);
}

TEST_F(ThingsTool, CheckGivesAWitnessThatFinishesInSimAndDrawsTheThings) {
    ASSERT_EQ(run({"check", "cave.txt", "--witness", ".", "--report", "page.html"}), 0)
        << out << err;
    EXPECT_THAT(folder.read("page.html"), HasSubstr(">link<"));
    ASSERT_EQ(run({"sim", "cave.txt", "--input", "cave.input"}), 0) << err;
    EXPECT_THAT(trace().back().at("events"), HasSubstr("goal"));
    EXPECT_EQ(
        run({"check", "cave.txt", "--spawn", "16.5,1", "--goal", "2.5,1", "--max-states", "2000"}),
        3);
}

TEST_F(ThingsTool, AReplayIsSimulatedWholeAndAlsoPlaysAsAStage) {
    ASSERT_EQ(run({"sim", "cave.txt", "--input", "fetch.input", "--record", "run.replay"}), 0)
        << err;
    const double end = last_x();
    std::filesystem::remove(folder / "cave.txt");
    EXPECT_EQ(run({"replay", "run.replay", "--explain"}), 0) << out;
    EXPECT_EQ(err, "");

    Recording recording = load_replay(folder / "run.replay").value();
    Playback playback = Playback::from(recording).value();
    while (!playback.done()) ASSERT_TRUE(playback.step());
    EXPECT_EQ(playback.first_difference(), std::nullopt);
    EXPECT_NEAR(playback.state().hero().body.position.x, end, 0.2);
    EXPECT_EQ(playback.stage().level().platforms.back().path().wait, 1);

    // The stage view would not notice this.
    recording.tuning.push_back({0, "walker.speed", 2.5});
    save_replay(folder / "other.replay", recording).value();
    EXPECT_EQ(run({"replay", "other.replay"}), 1);
    EXPECT_THAT(out, HasSubstr("actors[0]"));
}

TEST_F(ThingsTool, Box2dIsRefusedWithTheReason) {
    EXPECT_EQ(run({"sim", "cave.txt", "--input", "right.input", "--backend", "box2d"}), 2);
    EXPECT_THAT(err, HasSubstr("use --backend tiles"));
}

TEST_F(ThingsTool, LevelDrawsEachKindThatItHas) {
    ASSERT_EQ(run({"level", "cave.txt", "--svg", "cave.svg"}), 0) << err;
    const std::string picture = folder.read("cave.svg");
    for (const std::string kind : {"link", "enemy", "track", "moving platform"})
        EXPECT_THAT(picture, HasSubstr('>' + kind + '<'));
    EXPECT_THAT(picture, Not(HasSubstr(">crate<")));
}

TEST_F(ThingsTool, ALegendsObjectIsListedWithoutALayer) {
    folder.write("bat.txt", "P.BG\n####\n[legend]\nB = bat\n");
    ASSERT_EQ(run({"level", "bat.txt"}), 0) << err;
    EXPECT_THAT(out, HasSubstr("  B (bat) at 2, 1\n"));
}

TEST_F(ThingsTool, ADoorThatNothingOpensIsReportedOnceWithItsFile) {
    folder.write("shut.txt", "P.GD\n####\n[legend]\nD = door flag=lost\n");
    ASSERT_EQ(run({"level", "shut.txt", "--json"}), 0) << err;
    const auto warnings = nlohmann::json::parse(out).at("warnings").get<std::vector<std::string>>();
    ASSERT_THAT(warnings, testing::ElementsAre(AllOf(HasSubstr("shut.txt"), HasSubstr("lost"))));
    run({"sim", "shut.txt", "--input", "right.input"});
    EXPECT_EQ(err, "warning: " + warnings[0] + '\n');
    run({"check", "shut.txt"});
    EXPECT_THAT(err, HasSubstr("lost"));
}

TEST_F(ThingsTool, EveryRouteOfTheCampaignFinishes) {
    const std::filesystem::path assets = HANGTIME_SOURCE_DIR "/assets";
    int routes = 0;
    for (const auto& route : std::filesystem::directory_iterator{assets / "routes"}) {
        std::filesystem::path level = assets / "levels" / route.path().filename();
        if (!exists(level.replace_extension(".tmx"))) level.replace_extension(".ldtk");
        SCOPED_TRACE(level);
        ASSERT_EQ(run({"sim", level.string(), "--input", route.path().string(), "--tuning",
                       (assets / "tuning.toml").string()}),
                  0)
            << err;
        EXPECT_THAT(trace().back().at("events"), HasSubstr("goal"));
        EXPECT_THAT(out, Not(HasSubstr("die")));
        EXPECT_EQ(err, "");
        ++routes;
    }
    EXPECT_GE(routes, 9);
}

}  // namespace
}  // namespace hangtime::test
