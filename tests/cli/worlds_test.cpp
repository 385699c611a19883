// Every command, on worlds of several rooms.
#include "cli/worlds.hpp"

#include <pugixml.hpp>

#include "cli/tool.hpp"

namespace hangtime::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

class WorldTool : public Tool {
protected:
    void SetUp() override {
        folder.write("keep.ldtk", ldtk_project(keep));
        folder.write("right.input", "200 right\n");
    }

    json result() const { return json::parse(out); }
    bool finishes(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), "sim");
        return run(arguments) == 0 && trace().back()["events"].find("goal") != std::string::npos;
    }

    /// The start is not the first room, nor at the origin. The key is through the portal behind it,
    /// the floor of the hall is a tile higher within its room, and the attic is joined to nothing.
    // clang-format off
    std::vector<RoomSketch> keep{
        {"Hall",  18, 0,  {"########",
                           "....D..#",
                           "....D.G#",
                           "########",
                           "########"}},
        {"Yard",  10, 0,  {"########",
                           "#.......",
                           "#O.x.P..",
                           "########"}, "Vault"},
        {"Vault", 40, 20, {"########",
                           "#x.k..O#",
                           "########"}, "Yard"},
        {"Attic", 0, -9,  {"#.*#",
                           "####"}}};
    /// The ledge in the second room is 2 tiles high.
    std::vector<RoomSketch> steps{
        {"low",  0, 0, {"#.....",
                        "#.....",
                        "#.....",
                        "#.P...",
                        "######"}},
        {"high", 6, 0, {".....#",
                        "....G#",
                        "...###",
                        "...###",
                        "######"}}};
    // clang-format on
};

TEST_F(WorldTool, TheTraceNamesTheRoomAndCountsFromIt) {
    ASSERT_EQ(run({"sim", "keep.ldtk", "--input", "right.input"}), 0) << err;
    EXPECT_EQ(err, "") << "the door's key is in another room";
    auto rows = trace();
    EXPECT_EQ(rows[0]["room"], "Yard");
    EXPECT_EQ(rows[0]["x"], "5.5");
    const auto crossing =
        std::find_if(rows.begin(), rows.end(), [](auto& row) { return row["room"] == "Hall"; });
    ASSERT_NE(crossing, rows.end());
    EXPECT_THAT(crossing->at("events"), HasSubstr("room"));
    EXPECT_NEAR(std::stod(crossing->at("x")) + 8 - std::stod(crossing[-1]["x"]), 8.0 / 60, 1e-9);
    EXPECT_EQ(rows.back()["y"], "2");
    EXPECT_NEAR(std::stod(rows.back()["x"]), 4 - 0.375, 1e-6);

    ASSERT_EQ(run({"sim", "keep.ldtk", "--input", "right.input", "--level", "Yard"}), 0) << err;
    EXPECT_THAT(out, HasSubstr("die"));
    EXPECT_THAT(out, Not(HasSubstr("Hall")));
    EXPECT_EQ(run({"sim", "keep.ldtk", "--input", "right.input", "--backend", "box2d"}), 2);
    EXPECT_THAT(err, HasSubstr("--level"));
}

TEST_F(WorldTool, SpawnAndGoalCountFromTheStartingRoom) {
    ASSERT_TRUE(finishes({"keep.ldtk", "--input", "right.input", "--spawn", "13.5,1"})) << err;
    EXPECT_EQ(trace()[0]["room"], "Hall");
    EXPECT_EQ(trace()[0]["x"] + ' ' + trace()[0]["y"], "5.5 2");
    ASSERT_TRUE(finishes({"keep.ldtk", "--input", "right.input", "--goal", "10.5,1"})) << err;
    EXPECT_NEAR(std::stod(trace().back()["x"]), 2 - 0.375, 8.0 / 60);
    EXPECT_FALSE(
        finishes({"keep.ldtk", "--input", "right.input", "--spawn", "13.5,1", "--goal", "7,1"}))
        << "the hall's own goal is gone";
}

TEST_F(WorldTool, ARoomsNameStaysOneCellOfText) {
    for (const auto& [name, cell] : std::map<std::string, std::string>{
             {"a,\"b\"", R"("a,""b""")"}, {"=1+2", "'=1+2"}, {"-1_2", "-1_2"}}) {
        folder.write(name + ".txt", "P\n#\n");
        ASSERT_EQ(run({"sim", "./" + name + ".txt", "--input", "right.input"}), 0) << err;
        EXPECT_THAT(out, testing::EndsWith(',' + cell + '\n'));
    }
}

TEST_F(WorldTool, LevelListsAndDrawsEveryRoomAndLink) {
    ASSERT_EQ(run({"level", "keep.ldtk", "--json", "--svg", "keep.svg"}), 0) << err;
    const json rooms = result()["rooms"];
    ASSERT_EQ(rooms.size(), 4U);
    EXPECT_EQ(rooms[0]["size"], json({8, 5}));
    const auto from_yard = [&](std::size_t room, std::size_t axis) {
        return rooms[room]["position"][axis].get<double>() -
               rooms[1]["position"][axis].get<double>();
    };
    EXPECT_EQ(from_yard(0, 0), 8);
    EXPECT_EQ(from_yard(0, 1), -1);
    EXPECT_EQ(from_yard(3, 1), 11);
    EXPECT_EQ(result()["start"], "Yard");
    EXPECT_EQ(result()["links"].size(), 2U + 2U) << "the portals, and the key to each door";

    const std::string picture = folder.read("keep.svg");
    EXPECT_TRUE(pugi::xml_document{}.load_string(picture.c_str()));
    for (const std::string word : {"Hall", "Attic", "way between rooms", "link", "portal"})
        EXPECT_THAT(picture, HasSubstr('>' + word + '<'));
    // In world coordinates: from the key to the door, and from the yard's portal to the vault.
    EXPECT_THAT(picture, testing::ContainsRegex("M33.5 -17.5L12.5 [12]"));
    EXPECT_THAT(picture, HasSubstr("M1.5 1.5L31.5 -18"));

    ASSERT_EQ(run({"level", "keep.ldtk"}), 0) << err;
    EXPECT_THAT(out, testing::ContainsRegex("Yard: 8 by 4 .*touches Hall"));
}

TEST_F(WorldTool, CheckGivesOneVerdictAndAWitnessThatRecordsAndReplays) {
    ASSERT_EQ(run({"check", "keep.ldtk", "--json", "--witness", ".", "--report", "page.html",
                   "--junit", "tests.xml"}),
              0)
        << out << err;
    ASSERT_EQ(result()["levels"].size(), 1U);
    const json missed = result()["levels"][0]["map"]["missed_pickups"];
    ASSERT_EQ(missed.size(), 1U) << missed;
    EXPECT_EQ(missed[0]["room"], "Attic");
    EXPECT_EQ(missed[0]["position"], json({2, 1}));
    EXPECT_THAT(folder.read("page.html"), HasSubstr(">Vault<"));
    EXPECT_THAT(folder.read("tests.xml"), HasSubstr(R"(tests="1" failures="0")"));

    ASSERT_TRUE(finishes({"keep.ldtk", "--input", "keep.input", "--record", "run.replay"})) << err;
    EXPECT_THAT(out, HasSubstr("Vault"));
    std::filesystem::remove(folder / "keep.ldtk");
    EXPECT_EQ(run({"replay", "run.replay"}), 0) << out << err;

    keep[2].rows[1] = "#x....O#";
    keep[3].rows[0] = "#k.#";
    folder.write("keep.ldtk", ldtk_project(keep));
    EXPECT_EQ(run({"check", "keep.ldtk"}), 1) << out << err;
}

TEST_F(WorldTool, ExplainNamesTheRoomOfEachPress) {
    write_tiled_world(folder, "steps.world", steps);
    folder.write("hops.input", "1 jump\n40\n35 right\n1 jump\n40\n");
    ASSERT_EQ(run({"sim", "steps.world", "--input", "hops.input", "--record", "run.replay"}), 0)
        << err;
    ASSERT_EQ(run({"replay", "run.replay", "--explain"}), 0) << out << err;
    EXPECT_THAT(out, HasSubstr("tick 1 at 2.50, 1.00 in low: fired"));
    EXPECT_THAT(out, testing::ContainsRegex("tick 77 at 0\\..., 1.00 in high: fired"));
}

TEST_F(WorldTool, DiffNamesTheRoomInWhichTheRouteBreaks) {
    steps[1].rows = {"..........#", ".........G#", "........###", "........###", "###########"};
    write_tiled_world(folder, "steps.world", steps);
    folder.write("old.toml", "");
    folder.write("new.toml", "jump.height = 1\n");
    ASSERT_EQ(
        run({"diff", "old.toml", "new.toml", "steps.world", "--json", "--report", "page.html"}), 1)
        << out << err;
    const json place = result()["levels"][0]["breaks_at"];
    EXPECT_EQ(place["room"], "high");
    EXPECT_LT(place["from"][0], 8);
    EXPECT_GT(place["to"][0], 7);
    EXPECT_LT(place["to"][0], 10);
}

TEST_F(WorldTool, RoomsThatEachHaveASpawnAndAGoalAreJudgedAlone) {
    steps[0].rows[3] = "#GP...";
    steps[1].rows = {"...#.#", "...#G#", "...###", "P..###", "######"};
    write_tiled_world(folder, "steps.world", steps);
    folder.write("steps.ldtk", ldtk_project(steps));
    for (const std::string file : {"steps.world", "steps.ldtk"}) {
        EXPECT_EQ(run({"check", file, "--json", "--set", "jump.height=1"}), 1) << err;
        const json levels = result()["levels"];
        ASSERT_EQ(levels.size(), 2U);
        EXPECT_EQ(levels[0]["verdict"], "beatable");
        EXPECT_EQ(levels[1]["level"], "high");
        EXPECT_EQ(levels[1]["verdict"], "no_route");
        EXPECT_EQ(run({"check", file, "--json", "--level", "low"}), 0) << err;
        EXPECT_EQ(result()["levels"].size(), 1U);
    }
    EXPECT_EQ(run({"check", "keep.ldtk", "--json", "--all-levels"}), 2);
    EXPECT_EQ(result()["levels"].size() + result()["errors"].size(), 4U);
}

TEST_F(WorldTool, NoOutputReplacesAnyOfAWorldsFiles) {
    write_tiled_world(folder, "steps.world", steps);
    const std::string map = folder.read("high.tmx");
    for (const std::vector<std::string>& command :
         {std::vector<std::string>{"level", "steps.world", "--svg", "high.tmx"},
          {"check", "steps.world", "--junit", "high.tmx"},
          {"sim", "steps.world", "--input", "right.input", "--record", "high.tmx"}}) {
        EXPECT_EQ(run(command), 2);
        EXPECT_THAT(err, testing::ContainsRegex("high.tmx.*(input|read)"));
        EXPECT_EQ(folder.read("high.tmx"), map);
    }
}

}  // namespace
}  // namespace hangtime::test
