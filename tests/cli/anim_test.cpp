#include <nlohmann/json.hpp>

#include "cli/tool.hpp"

namespace hangtime::test {
namespace {

class AnimTool : public Tool {
protected:
    AnimTool() {
        std::filesystem::copy(HANGTIME_SOURCE_DIR "/tests/fuzz/seeds/aseprite", folder.path());
    }
};

TEST_F(AnimTool, GivesOneCycleOfEachSpriteClipAsJson) {
    ASSERT_EQ(run({"anim", "knight.json", "--json"}), 0) << err;
    nlohmann::json file = nlohmann::json::parse(out);
    EXPECT_EQ(file["format"], "aseprite");
    EXPECT_EQ(file["slices"], nlohmann::json::array({"blade"}));
    ASSERT_EQ(file["clips"].size(), 3U);
    EXPECT_EQ(file["clips"][0], nlohmann::json::parse(R"({"name": "walk", "seconds": 0.33,
        "repeats": 2, "events": [{"name": "step", "time": 0.1}], "direction": "forward",
        "frames": [0, 1, 2]})"));
    EXPECT_EQ(file["clips"][1]["seconds"], 0.56);  // 130, 140, 150 and 140 ms.
}

TEST_F(AnimTool, ListsClipsAndEventsAndWarnsOnStandardError) {
    ASSERT_EQ(run({"anim", "knight.json"}), 0);
    EXPECT_THAT(out, testing::ContainsRegex("walk +0.330 s +2 times +frames 0 to 2, forward\n"
                                            " +at 0.100 s +step\n"));
    EXPECT_EQ(err, "");
    ASSERT_EQ(run({"anim", "two_sprites.json"}), 0);
    EXPECT_THAT(err, testing::HasSubstr("more than one sprite"));
}

TEST_F(AnimTool, KnowsASkeletonByItsContent) {
    folder.write("hero.txt", R"({"version": "5.5", "frameRate": 24, "armature": [{"name": "hero",
        "bone": [{"name": "root"}], "animation": [{"name": "wave", "duration": 12, "playTimes": 0,
        "frame": [{"duration": 6}, {"duration": 6, "events": [{"name": "hello"}]}]}]}]})");
    ASSERT_EQ(run({"anim", "hero.txt", "--json"}), 0) << err;
    EXPECT_EQ(nlohmann::json::parse(out)["clips"], nlohmann::json::parse(R"([{"name": "wave",
        "seconds": 0.5, "repeats": 0, "events": [{"name": "hello", "time": 0.25}],
        "armature": "hero"}])"));
    ASSERT_EQ(run({"anim", "hero.txt"}), 0);
    EXPECT_THAT(out, testing::HasSubstr("Armature hero: 1 bone, 1 clip"));
}

TEST_F(AnimTool, SaysWhatAWrongFileIsAndWhatToGiveInstead) {
    for (const auto& [bytes, words] : std::vector<std::array<std::string, 2>>{
             {"", "empty"},
             {"DBDT\1\2", ".dbbin"},
             {"1234\xE0\xA5", "Export Sprite Sheet"},
             {"<map/>", "not a JSON object"},
             {R"({"frames": [)", "cut off"},
             {R"({"SubTexture": []})", "_ske.json"},
             {R"({"layers": []})", "neither 'frames' nor 'armature'"}}) {
        folder.write("wrong", bytes);
        EXPECT_EQ(run({"anim", "wrong", "--json"}), 2);
        EXPECT_THAT(err, testing::AllOf(testing::HasSubstr("wrong"), testing::HasSubstr(words)));
        EXPECT_EQ(out, "");
    }
}

}  // namespace
}  // namespace hangtime::test
