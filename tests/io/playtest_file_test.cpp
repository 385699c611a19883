#include <filesystem>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hangtime/io/playtest_file.hpp>
#include <hangtime/io/replay_file.hpp>

#include "io/replay_container.hpp"
#include "support/process.hpp"

namespace hangtime {
namespace {

using testing::HasSubstr;

std::string map_with_tileset(const std::string& tileset) {
    return R"(<map width="4" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" source=")" +
           tileset + R"("/>
<layer name="Collision"><data encoding="csv">0,0,0,0,1,1,1,1</data></layer><objectgroup>
<object id="1" type="Player" x="0" y="0" width="16" height="16"/>
<object id="2" type="Chest" x="32" y="0" width="16" height="16"/></objectgroup></map>)";
}

std::string tileset_with_image(const std::string& image) {
    return R"(<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
<image source=")" +
           image + R"(" width="16" height="16"/></tileset>)";
}

std::string project_with_gold(int gold) {
    return R"({"propertyTypes": [{"type": "class", "name": "Chest", "useAs": ["object"],
"members": [{"name": "gold", "type": "int", "value": )" +
           std::to_string(gold) + "}]}]}";
}

struct PlaytestPacking : testing::Test {
    test::Scratch scratch;
    Warnings warnings;

    PlaytestPacking() {
        create_directories(scratch / "game/maps");
        create_directories(scratch / "game/art");
        scratch.write("game/maps/a0_0.tmx", map_with_tileset("../art/t.tsx"));
        scratch.write("game/art/t.tsx", tileset_with_image("t.png"));
        scratch.write("game/art/t.png", "\x89PNG pixels");
        scratch.write("game/game.tiled-project", project_with_gold(7));
    }

    PackedLevel pack(const std::string& name = "game/maps/a0_0.tmx") {
        const PlaytestFile sent{.level = pack_level(scratch / name, {}, warnings).value(),
                                .tunings = {""}};
        return decode_playtest(encode_playtest(sent).value()).value().level;
    }

    static PlaytestFile plain() {
        return {.level = {.files = {{"a.txt", "P.G\n###\n"}}, .path = "a.txt"},
                .tunings = {"", ""}};
    }

    static std::string refusal_of(const PlaytestFile& playtest) {
        return encode_playtest(playtest).error().message;
    }
};

TEST_F(PlaytestPacking, ALevelLoadsWithItsSideFilesOnceTheyAreGone) {
    const PackedLevel level = pack();
    remove_all(scratch / "game");
    EXPECT_THAT(warnings, testing::IsEmpty());
    EXPECT_THAT(
        level.files,
        testing::ElementsAre(testing::Key("art/t.png"), testing::Key("art/t.tsx"),
                             testing::Key("game.tiled-project"), testing::Key("maps/a0_0.tmx")));
    const LevelFile file = load_world(level, true).value().room(0).value();
    EXPECT_EQ(reader_of(level)(file.art.images.at(0).file).value(), "\x89PNG pixels");
    EXPECT_THAT(file.level.objects.back().properties, testing::Contains(Property{"gold", "7"}));
}

TEST_F(PlaytestPacking, AWorldFindsTheMapsOfItsPatternInThePack) {
    scratch.write("game/maps/a1_0.tmx", map_with_tileset("../art/t.tsx"));
    scratch.write("game/maps/all.world",
                  R"({"patterns": [{"regexp": "a(\\d+)_(\\d+)\\.tmx", "multiplierX": 64}]})");
    const PackedLevel level = pack("game/maps/all.world");
    remove_all(scratch / "game");
    EXPECT_FALSE(level.built);
    EXPECT_EQ(load_world(level, false).value().atlas.rooms().size(), 2U);
}

TEST_F(PlaytestPacking, AFullPathIsNotSentAndTheLevelStillPlaysAlike) {
    const std::string file = scratch.write("game/maps/a0_0.tmx",
                                           map_with_tileset((scratch / "game/art/t.tsx").string()));
    const PackedLevel level = pack();
    EXPECT_THAT(level.files, testing::IsEmpty());
    EXPECT_THAT(warnings.at(0).message, HasSubstr("without its files"));
    EXPECT_TRUE(same_level(load_world(level, false).value().atlas, load_world(file).value().atlas));
}

TEST_F(PlaytestPacking, AFileThatIsOnlyCalledAnImageIsNotSent) {
    scratch.write("game/art/t.tsx", tileset_with_image("diary.txt"));
    scratch.write("game/art/diary.txt", "dear diary");
    EXPECT_FALSE(pack().files.contains("art/diary.txt"));
    EXPECT_THAT(warnings.at(0).file, HasSubstr("diary.txt"));
}

TEST_F(PlaytestPacking, APackedLevelCannotReadTheDisk) {
    const std::string full = (scratch / "game/art/t.tsx").string();
    for (const std::string& tileset : {full, "../../.." + full}) {
        const PackedLevel level{.files = {{"a.tmx", map_with_tileset(tileset)}}, .path = "a.tmx"};
        const Result<WorldFile> world = load_world(level, true);
        EXPECT_THAT(world ? to_string(world->warnings.at(0)) : to_string(world.error()),
                    HasSubstr("not in the playtest"));
    }
}

TEST_F(PlaytestPacking, PathsThatLeadOutAreRefused) {
    for (const char* name : {"/etc/a", "../a", "a/../../b", "C:/a", "a\\b", "a//b", "./a", "a/", "",
                             "a/.. /b", "a\nb"}) {
        PlaytestFile playtest = plain();
        playtest.level.files[name] = "";
        EXPECT_THAT(refusal_of(playtest), HasSubstr("not a plain one")) << name;
    }
}

TEST_F(PlaytestPacking, ABombIsRefusedBeforeItIsUnpacked) {
    replay::Writer section{"FILE"};
    section.varint(std::uint64_t{1} << 40);
    section.text("zeros");
    EXPECT_THAT(decode_playtest(replay::add_header(section.bytes, 1, replay::playtest_container))
                    .error()
                    .message,
                HasSubstr("limit of 128 MiB"));

    replay::Writer level{"LEVL"};
    level.varint(100 << 20);
    level.text("zeros");
    PlaytestFile playtest = plain();
    playtest.attempts.assign(2, {0, replay::add_header(level.bytes, 2)});
    EXPECT_THAT(refusal_of(playtest), HasSubstr("larger attempts"));
}

TEST_F(PlaytestPacking, ACutOffOrNewerFileSaysSo) {
    const std::string bytes = encode_playtest(plain()).value();
    for (std::size_t size = 1; size < bytes.size(); ++size)
        EXPECT_THAT(decode_playtest(bytes.substr(0, size)).error().message, HasSubstr("cut off"));
    EXPECT_THAT(
        decode_playtest(replay::add_header("", 2, replay::playtest_container)).error().message,
        HasSubstr("the playtest is from a newer version"));
}

TEST_F(PlaytestPacking, AttemptsComeBackWithTheirTuningAndAreNeverOverwritten) {
    const auto level = std::make_shared<const Level>(parse_text_level("P.G\n###\n").value());
    const Stage stage = Stage::from(level, {}, 60).value();
    PlaytestFile playtest = plain();
    playtest.attempts = {{1, encode_replay(Recorder{stage, stage.start()}.recording()).value()},
                         {0, "damaged"}};
    playtest.preference = Preference::b;
    save_playtest(scratch / "back.playtest", playtest).value();
    EXPECT_THAT(save_playtest(scratch / "back.playtest", plain()).error().message,
                HasSubstr("a tester's attempts"));
    EXPECT_FALSE(save_playtest(scratch / "game/art/t.png", plain()));

    const LoadedRuns loaded = load_runs(std::vector{scratch.path()}).value();
    ASSERT_EQ(loaded.runs.size(), 1U);
    EXPECT_EQ(loaded.runs[0].variant, 1U);
    EXPECT_EQ(loaded.answers.at(0).preference, Preference::b);
    EXPECT_THAT(loaded.left_out.at(0).file, testing::EndsWith("back.playtest #2"));
}

}  // namespace
}  // namespace hangtime
