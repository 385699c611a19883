#include <nlohmann/json.hpp>

#include "cli/tool.hpp"
#include "cli/worlds.hpp"

namespace hangtime::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Starts with one small cave, as each editor saves it, in its folder.
class LevelTool : public Tool {
protected:
    LevelTool() { std::filesystem::copy(HANGTIME_SOURCE_DIR "/tests/cli/levels", folder.path()); }

    std::string edited(const std::string& file, const std::string& from, const std::string& to) {
        std::string text = folder.read(file);
        return text.replace(text.find(from), from.size(), to);
    }
};

TEST_F(LevelTool, GivesTheSameFactsForEachEditorsFile) {
    for (const char* file : {"cave.tmx", "cave.tmj", "cave.ldtk"}) {
        SCOPED_TRACE(file);
        ASSERT_EQ(run({"level", file, "--json"}), 0) << err;
        json level = json::parse(out);
        EXPECT_EQ(level["size"], json({4, 3}));
        EXPECT_EQ(level["spawn"], json({1.75, 1}));
        EXPECT_EQ(level["tile_size"], 16);
        EXPECT_EQ(level["layers"][0]["name"], "Ground");
        EXPECT_EQ(level["layers"][0]["findings"][0]["meaning"], "solid");
        EXPECT_EQ(level["layers"][0]["findings"][0]["count"], 4);
        ASSERT_EQ(level["objects"].size(), 1U);
        EXPECT_EQ(level["objects"][0]["kind"], "Bat");
        EXPECT_EQ(level["objects"][0]["position"], json({2.5, 2.5}));
        EXPECT_EQ(level["objects"][0]["size"], json({0.5, 0.25}));
        EXPECT_EQ(level["objects"][0]["properties"]["speed"], "2.5");
    }
}

TEST_F(LevelTool, TellsPeopleWhatItReadAndDrawsIt) {
    ASSERT_EQ(run({"level", "cave.tmx", "--svg", "cave.svg"}), 0) << err;
    EXPECT_THAT(out, AllOf(HasSubstr("4 by 3 tiles of 16 pixels"), HasSubstr("Ground (tiles)"),
                           HasSubstr("4 solid"), HasSubstr("Bärbel (Bat) at 2.5, 2.5 on Things"),
                           HasSubstr("speed = 2.5")));
    EXPECT_THAT(folder.read("cave.svg"), AllOf(HasSubstr("M0 0H4V1H0Z"), HasSubstr(">Bärbel<")));
}

TEST_F(LevelTool, CountsTheObjectsThatItDoesNotList) {
    std::string objects = R"(<object x="1" y="1" width="2" height="2"/>)";
    for (int i = 0; i < 202; ++i) objects += R"(<object name="Moth" x="1" y="1"/>)";
    folder.write("swarm.tmx", edited("cave.tmx", "</objectgroup>", objects + "</objectgroup>"));
    ASSERT_EQ(run({"level", "swarm.tmx"}), 0) << err;
    EXPECT_THAT(out, AllOf(HasSubstr("  4 not listed"), Not(HasSubstr("(no name)"))));
    ASSERT_EQ(run({"level", "swarm.tmx", "--json"}), 0) << err;
    EXPECT_EQ(json::parse(out)["objects"].size(), 204U);
}

TEST_F(LevelTool, SaysWhatItGuessed) {
    folder.write("bare.txt", "...\n.##\n");
    ASSERT_EQ(run({"level", "bare.txt", "--json"}), 0);
    EXPECT_EQ(json::parse(out)["spawn"], json({1.5, 1}));
    EXPECT_THAT(json::parse(out)["warnings"][0].get<std::string>(), HasSubstr("no spawn"));
    EXPECT_THAT(err, HasSubstr("no spawn"));
}

TEST_F(LevelTool, ListsAProjectsLevelsAndPicksOneInEveryCommand) {
    ASSERT_EQ(run({"level", "cave.ldtk"}), 0) << err;
    EXPECT_THAT(out, AllOf(HasSubstr("level   Cave"), HasSubstr("  Attic\n  Cave\n")));
    ASSERT_EQ(run({"level", "cave.ldtk", "--level", "Attic", "--json"}), 0) << err;
    EXPECT_EQ(json::parse(out)["size"], json({2, 2}));
    EXPECT_EQ(json::parse(out)["levels"], json::array({"Attic", "Cave"}));
    folder.write("wait.input", "1\n");
    ASSERT_EQ(run({"sim", "cave.ldtk", "--level", "Attic", "--input", "wait.input"}), 0) << err;
    EXPECT_EQ(trace().front()["x"], "1.5");
}

TEST_F(LevelTool, FollowsTheMappingBesideALevelUnlessGivenAnother) {
    folder.write("cave.hangtime.toml", "[names]\nBat = \"hazard\"\n");
    folder.write("other.toml", "spawn = [0.5, 2]\n");
    folder.write("wait.input", "1\n");
    ASSERT_EQ(run({"level", "cave.tmx"}), 0) << err;
    EXPECT_THAT(out, HasSubstr("1 hazard"));
    ASSERT_EQ(run({"level", "cave.tmx", "--mapping", "other.toml"}), 0) << err;
    EXPECT_THAT(out, AllOf(HasSubstr("spawn   0.5, 2"), Not(HasSubstr("hazard"))));
    ASSERT_EQ(run({"sim", "cave.tmx", "--mapping", "other.toml", "--input", "wait.input"}), 0);
    EXPECT_EQ(trace().front()["y"], "2");
}

TEST_F(LevelTool, WritesAStarterMappingForAWholeWorldThatChangesNothing) {
    write_tiled_world(folder, "all.world",
                      {{"west", 0, 0, {"P*", "##"}}, {"east", 2, 0, {"xG", "##"}}});
    folder.write("east.tmx", edited("east.tmx", "marker", "Enemy"));
    ASSERT_EQ(run({"level", "all.world", "--json"}), 0) << err;
    const std::string before = out;
    ASSERT_EQ(run({"level", "all.world", "--write-mapping"}), 0) << err;
    const std::string text = folder.read("all.hangtime.toml");
    const std::size_t rest = text.find("# The rest");
    ASSERT_NE(rest, std::string::npos) << text;
    EXPECT_THAT(text.substr(0, rest), HasSubstr("# Doubtful\n# names.Enemy = \"scenery\"  # 1:"));
    EXPECT_THAT(text.substr(rest), AllOf(HasSubstr("names.Player = \"spawn\"  # 1:"),
                                         HasSubstr("names.pickup = \"pickup\"  # 1:"),
                                         HasSubstr("names.goal = \"goal\"  # 1:"),
                                         HasSubstr("names.solid = \"solid\"  # 4:")));
    ASSERT_EQ(run({"level", "all.world", "--json"}), 0) << err;
    EXPECT_EQ(out, before);
}

TEST_F(LevelTool, ReplacesAStarterMappingOnlyWhileItIsUnedited) {
    ASSERT_EQ(run({"level", "cave.tmx", "--write-mapping"}), 0) << err;
    folder.write("cave.tmx", edited("cave.tmx", "Bat", "Moth"));
    ASSERT_EQ(run({"level", "cave.tmx", "--write-mapping"}), 0) << err;
    const std::string chosen =
        edited("cave.hangtime.toml", R"(# names.Moth = "scenery")", R"(names.Moth = "hazard")");
    for (const std::string& mine : {std::string{"names.Moth = 'hazard'\n"}, chosen}) {
        folder.write("cave.hangtime.toml", mine);
        EXPECT_EQ(run({"level", "cave.tmx", "--write-mapping"}), 2);
        EXPECT_THAT(err, HasSubstr("will not overwrite"));
        EXPECT_EQ(folder.read("cave.hangtime.toml"), mine);
    }
    EXPECT_EQ(run({"level", "cave.tmx", "--write-mapping", "cave.tmx"}), 2);
    ASSERT_EQ(run({"level", "cave.tmx", "--write-mapping", "new.toml"}), 0) << err;
    ASSERT_EQ(run({"level", "cave.tmj", "--mapping", "new.toml"}), 0) << err;
    EXPECT_THAT(folder.read("new.toml"), HasSubstr("\nnames.moth = \"hazard\"\n"));
}

TEST_F(LevelTool, ALevelWithNoGoalNamesWhatCouldBeOneAndTheMappingThatWorks) {
    EXPECT_EQ(run({"check", "cave.tmx"}), 2);
    EXPECT_THAT(out + err, AllOf(HasSubstr("no goal"), HasSubstr("'Bat'"),
                                 HasSubstr("[names] in the mapping file")));
    folder.write("cave.hangtime.toml", "[names]\nBat = 'goal'\n");
    EXPECT_EQ(run({"check", "cave.tmx"}), 0) << out << err;
}

TEST_F(LevelTool, TakesPathsInAnyAlphabet) {
    std::filesystem::create_directory(folder / "Höhle 洞");
    folder.write("Höhle 洞/скала.tsx", R"(<tileset name="r" tilewidth="16" tileheight="16">
        <tile id="0" type="Spike"/></tileset>)");
    folder.write("Höhle 洞/é.tmx", edited("cave.tmx", R"(name="rock")", R"(source="скала.tsx")"));
    folder.write("Höhle 洞/é.hangtime.toml", "[names]\n\"Bärbel\" = \"goal\"\n");
    ASSERT_EQ(run({"level", "Höhle 洞/é.tmx", "--svg", "Höhle 洞/図.svg"}), 0) << err;
    EXPECT_THAT(out,
                AllOf(HasSubstr("Höhle 洞/é.tmx"), HasSubstr("4 hazard"), HasSubstr("1 goal")));
    EXPECT_THAT(folder.read("Höhle 洞/図.svg"), HasSubstr(">é.tmx<"));
}

TEST_F(LevelTool, KeepsHostileNamesAsText) {
    const std::string name = "</text><script>\"{}%n\x1B[2J";
    const std::string file = "<i>\xFF.tmj";
    folder.write(file, edited("cave.tmj", "\"Bärbel\"", json(name).dump()));
    ASSERT_EQ(run({"level", file, "--json", "--svg", "cave.svg"}), 0) << err;
    EXPECT_EQ(json::parse(out)["objects"][0]["name"], name);
    EXPECT_EQ(json::parse(out)["file"], "<i>\uFFFD.tmj");
    EXPECT_THAT(folder.read("cave.svg"),
                AllOf(HasSubstr(">&lt;/text&gt;&lt;script&gt;&quot;{}%n\uFFFD[2J<"),
                      HasSubstr(">&lt;i&gt;\uFFFD.tmj<")));
    ASSERT_EQ(run({"level", file}), 0) << err;
    EXPECT_THAT(out, HasSubstr("\"{}%n\uFFFD[2J"));
    EXPECT_EQ(run({"level", "cave.ldtk", "--level", name}), 2);
    EXPECT_THAT(err, Not(HasSubstr("\x1B")));
}

TEST_F(LevelTool, RefusesABadFileByNameAndCauseAndLeavesTheOldPicture) {
    folder.write("iso.tmx", edited("cave.tmx", "orthogonal", "isometric"));
    folder.write("lost.tmx", edited("cave.tmx", R"(name="rock")", R"(source="gone.tsx")"));
    folder.write("cut.ldtk", folder.read("cave.ldtk").substr(0, 600));
    folder.write("null.ldtk", edited("cave.ldtk", "[28, 32]", "[null, 32]"));
    folder.write("note.tmj", "// mine\n" + folder.read("cave.tmj"));
    folder.write("bad.toml", "tile_size = 0\n");
    folder.write("old.svg", "old");
    for (auto [arguments, cause] : std::vector<std::pair<std::vector<std::string>, std::string>>{
             {{"none.tmx"}, "none.tmx"},
             {{"iso.tmx"}, "iso.tmx.*isometric"},
             {{"lost.tmx"}, "gone.tsx"},
             {{"cut.ldtk"}, "cut.ldtk"},
             {{"null.ldtk"}, "null.ldtk.*number in 'px'.*null"},
             {{"note.tmj"}, "note.tmj.*before the first"},
             {{"cave.ldtk", "--level", "Roof"}, "cave.ldtk.*Roof.*Attic"},
             {{"cave.tmx", "--mapping", "none.toml"}, "none.toml"},
             {{"cave.tmx", "--mapping", "bad.toml"}, "bad.toml:1: tile_size"}}) {
        arguments.insert(arguments.begin(), {"level", "--json", "--svg", "old.svg"});
        EXPECT_EQ(run(arguments), 2) << cause;
        EXPECT_THAT(err, testing::ContainsRegex(cause));
        EXPECT_EQ(out, "");
    }
    EXPECT_EQ(folder.read("old.svg"), "old");
    EXPECT_EQ(run({"level", "cave.tmx", "--svg", "no/folder.svg"}), 2);
}

}  // namespace
}  // namespace hangtime::test
