#include <gmock/gmock.h>

#include <hangtime/anim/sprite.hpp>
#include <hangtime/io/aseprite.hpp>

#include "io/corpus.hpp"

namespace hangtime {
namespace {

std::string sheet_text(const std::string& name) {
    return corpus::read(HANGTIME_SOURCE_DIR "/tests/fuzz/seeds/aseprite/" + name).value();
}

Result<AsepriteFile> edited_knight(const std::string& from, const std::string& to) {
    std::string text = sheet_text("knight.json");
    return parse_aseprite(text.replace(text.find(from), from.size(), to), "knight.json");
}

TEST(Aseprite, ReadsAHashInFileOrderWithTagsSlicesAndEvents) {
    const AsepriteFile file = parse_aseprite(sheet_text("knight.json")).value();
    const SpriteSheet& sheet = file.sheet;
    EXPECT_TRUE(file.warnings.empty());
    EXPECT_EQ(sheet.image, "knight.png");
    ASSERT_EQ(sheet.frames.size(), 11U);
    EXPECT_EQ(sheet.frames[2].source, (SpriteRect{20, 0, 10, 20}));
    EXPECT_EQ(sheet.frames[10].seconds, 0.2);
    EXPECT_EQ(sheet.frames[0].offset, (Vec2{4, 12}));
    EXPECT_EQ(sheet.frames[0].canvas, (Vec2{32, 32}));
    EXPECT_THAT(sheet.frames[1].events, testing::ElementsAre("step"));
    EXPECT_TRUE(sheet.frames[2].events.empty());
    EXPECT_EQ(sheet.tags.at(0).repeats, 2);
    EXPECT_EQ(sheet.tags.at(1).repeats, 0);
    EXPECT_EQ(sheet.tags.at(2).direction, SpriteDirection::reverse);
    EXPECT_EQ(sheet.slices.at(0).data, "damage=2");
    const SpriteSlice::Key& key = sheet.slices[0].keys.at(0);
    EXPECT_EQ(key.frame, 9U);
    EXPECT_EQ(key.bounds, (SpriteRect{20, 8, 12, 4}));
    EXPECT_EQ(key.pivot, (Vec2{0, 2}));
    EXPECT_EQ(key.center, (SpriteRect{1, 1, 10, 2}));
}

TEST(Aseprite, ReadsAnArrayAndWarnsOfASharedSheet) {
    const AsepriteFile file = parse_aseprite(sheet_text("two_sprites.json")).value();
    EXPECT_EQ(file.sheet.tags.at(0).to, 1U);
    EXPECT_EQ(file.sheet.tags.at(0).direction, SpriteDirection::ping_pong_reverse);
    ASSERT_EQ(file.warnings.size(), 1U);
    EXPECT_THAT(file.warnings[0].message, testing::HasSubstr("more than one sprite"));
}

TEST(Aseprite, WarnsOfWhatWouldShowTheWrongPicture) {
    for (const auto& [from, to, words] : std::vector<std::array<std::string, 3>>{
             {"knight 10.", "bat 0.", "more than one sprite"},
             {"knight 10.", "knight 11.", "missing before 'knight 11.aseprite'"},
             {R"("w": 110)", R"("w": 109)", "frame 10 reaches outside"}}) {
        const Warnings warnings = edited_knight(from, to)->warnings;
        ASSERT_EQ(warnings.size(), 1U) << words;
        EXPECT_THAT(warnings[0].message, testing::HasSubstr(words));
    }
}

TEST(Aseprite, RefusalsNameTheFileThePlaceAndTheCause) {
    for (const auto& [from, to, words] : std::vector<std::array<std::string, 3>>{
             {"{", "[", "not the JSON that Aseprite exports"},
             {"{", "1234\xE0\xA5", "Export Sprite Sheet"},
             {"\n}}", "", "cut off"},
             {R"("frames")", R"("f")", "'frames' is missing"},
             {R"("duration": 110)", R"("d": 1)", "frame 1: 'duration' is missing"},
             {R"("duration": 110)", R"("duration": -5)", "frame 1 lasts -0.005"},
             {R"("w": 10)", R"("w": -10)", "frame 0: 'w' must be 0 or more"},
             {"false", "true", "rotated"},
             {R"("to": 10)", R"("to": 11)", "'stab' goes from frame 9 to 11"},
             {R"("from": 3)", R"("from": -3)", "tag 'bob': 'from' must be 0 or more"},
             {"pingpong", "sideways", "tag 'bob': the direction 'sideways'"},
             {R"("2")", R"("two")", "tag 'walk': the repeat 'two'"},
             {"event:step", "event: ", "layer 'body': an event's name"},
             {R"("frame": 1,)", R"("frame": 11,)", "'step' is on frame 11"}}) {
        const Result<AsepriteFile> file = edited_knight(from, to);
        EXPECT_EQ(file.error().file, "knight.json") << words;
        EXPECT_THAT(file.error().message, testing::HasSubstr(words));
    }
}

TEST(Aseprite, AHashWhoseKeysWereSortedKeepsTheOrderOfItsFrames) {
    const AsepriteFile file =
        parse_aseprite(nlohmann::json::parse(sheet_text("knight.json")).dump()).value();
    ASSERT_EQ(file.sheet.frames.size(), 11U);
    for (std::size_t i = 0; i < 11; ++i)
        EXPECT_EQ(file.sheet.frames[i].source.x, 10 * static_cast<int>(i));
    EXPECT_TRUE(file.warnings.empty());
}

TEST(Aseprite, InnerPaddingDoesNotMoveThePicture) {
    const SpriteFrame frame =
        edited_knight(R"("w": 10, "h": 20})", R"("w": 14, "h": 24})")->sheet.frames.at(0);
    EXPECT_EQ(frame.source, (SpriteRect{2, 2, 10, 20}));
    EXPECT_EQ(frame.offset, (Vec2{4, 12}));
}

TEST(Aseprite, UserDataMayHaveRawLineBreaksAndAnEventOnEachLine) {
    EXPECT_THAT(edited_knight("event:step", "say \\\"hi\\\"\r\nevent:step\nevent: dust")
                    ->sheet.frames.at(1)
                    .events,
                testing::ElementsAre("step", "dust"));
    EXPECT_EQ(edited_knight("damage=2", "a\n\tb")->sheet.slices.at(0).data, "a\n\tb");
    EXPECT_EQ(edited_knight(R"(step"})", "step\n\" ?}").error().line,
              edited_knight(R"(step"})", "step\" ?}").error().line + 1);
}

/// A sheet with no tags, and with an event and a slice on frame 3 of the drawing.
AsepriteFile sheet_of_frames(const std::vector<int>& numbers,
                             const std::string& extension = ".aseprite") {
    std::string frames;
    for (const int number : numbers)
        frames += (frames.empty() ? "\"a " : ", \"a ") + std::to_string(number) + extension +
                  R"(": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 1})";
    return parse_aseprite(R"({"frames": {)" + frames +
                          R"(}, "meta": {"layers": [{"cels": [{"frame": 3, "data": "event:hit"}]}],
        "slices": [{"name": "s", "keys": [{"frame": 3, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}}]}]}})")
        .value();
}

TEST(Aseprite, EventsAndSlicesFollowTheirFrameWhenOthersAreLeftOut) {
    for (const std::vector<int>& numbers : {std::vector{0, 3, 4, 5}, {2, 3, 4, 5}, {0, 4}}) {
        const AsepriteFile file = sheet_of_frames(numbers);
        EXPECT_THAT(file.sheet.frames.at(1).events, testing::ElementsAre("hit"));
        EXPECT_EQ(file.sheet.slices.at(0).keys.at(0).frame, 1U);
        EXPECT_TRUE(file.warnings.empty());
    }
    const auto warning = [](const AsepriteFile& file) { return file.warnings.at(0).message; };
    EXPECT_THAT(warning(sheet_of_frames({4, 5})), testing::HasSubstr("'hit' is on frame 3, which"));
    EXPECT_THAT(warning(sheet_of_frames({1, 2, 3, 4})), testing::HasSubstr("one frame late"));
    EXPECT_THAT(warning(sheet_of_frames({1, 3, 4, 5}, ".png")),
                testing::HasSubstr("events and slices may be"));
}

TEST(Aseprite, LimitsAreEnforced) {
    std::string many = R"({"frames": [0)";
    for (int i = 0; i < 65'535; ++i) many += ",0";
    EXPECT_THAT(parse_aseprite(many + "]}").error().message, testing::HasSubstr("limit of 65535"));
    EXPECT_THAT(parse_aseprite(std::string((16 << 20) + 1, ' ')).error().message,
                testing::HasSubstr("16 MiB"));
}

void expect_clip_as_listed(const Sprite& sprite, std::size_t clip, const nlohmann::json& listed) {
    const SpriteTag& tag = sprite.sheet().tags[clip];
    const std::array directions{"forward", "reverse", "pingpong", "pingpong_reverse"};
    EXPECT_EQ(listed["name"], tag.name);
    EXPECT_EQ(listed["repeat"], tag.repeats);
    EXPECT_EQ(listed["direction"], directions[static_cast<std::size_t>(tag.direction)]);
    EXPECT_THAT(listed["loop_frames"].get<std::vector<std::size_t>>(),
                testing::ElementsAreArray(sprite.cycle(clip).begin(), sprite.cycle(clip).end()));
    EXPECT_NEAR(sprite.clips()[clip].seconds * 1000, listed["loop_ms"].get<double>(), 1e-9);
}

TEST(Aseprite, TheCorpusMatchesAnIndependentReader) {
    if (corpus::folder().empty()) GTEST_SKIP() << "HANGTIME_CORPUS is not set";
    const nlohmann::json all = corpus::expected("aseprite");
    ASSERT_FALSE(all.empty());
    for (const auto& [path, listed] : all.items()) {
        SCOPED_TRACE(path);
        const Result<AsepriteFile> file = load_aseprite(corpus::folder() / path);
        ASSERT_TRUE(file) << to_string(file.error());
        const bool shared = listed.contains("frames_by_filename");
        EXPECT_EQ(file->warnings.size(), shared ? 1U : 0U);

        nlohmann::json durations;
        int trimmed = 0;
        for (const SpriteFrame& frame : file->sheet.frames) {
            durations.push_back(std::lround(frame.seconds * 1000));
            if (frame.canvas != Vec2{1.0 * frame.source.width, 1.0 * frame.source.height})
                ++trimmed;
        }
        EXPECT_EQ(durations, listed["durations_ms"]);
        EXPECT_EQ(trimmed, listed["trimmed_frames"]);
        auto slices = nlohmann::json::array();
        for (const SpriteSlice& slice : file->sheet.slices) slices.push_back(slice.name);
        EXPECT_EQ(slices, listed["slices"]);

        const Sprite sprite = Sprite::from(file->sheet).value();
        ASSERT_EQ(sprite.clips().size(), std::max<std::size_t>(listed["tags"].size(), 1));
        for (std::size_t i = 0; i < listed["tags"].size(); ++i)
            expect_clip_as_listed(sprite, i, listed["tags"][i]);
    }
}

}  // namespace
}  // namespace hangtime
