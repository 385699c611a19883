#include <random>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hangtime/config/file.hpp>
#include <hangtime/io/playtest_link.hpp>
#include <hangtime/io/replay_file.hpp>

#include "io/base64.hpp"
#include "io/link_text.hpp"
#include "io/playtest_sections.hpp"
#include "support/process.hpp"

namespace hangtime {
namespace {

using testing::HasSubstr;

struct Links : testing::Test {
    static constexpr std::size_t chat_message = 2000;  // characters, in Discord

    /// 40 by 23, walled, with a ledge on every other row.
    static std::string room_text() {
        std::mt19937 random{7};
        std::vector<std::string> rows(23, '#' + std::string(38, '.') + '#');
        rows.front() = rows.back() = std::string(40, '#');
        for (std::size_t y = 3; y < 20; y += 2) {
            for (const char tile : {'#', '=', '^'}) rows[y].replace(1 + random() % 33, 5, 5, tile);
        }
        rows[21][2] = 'P';
        rows[2][37] = 'G';
        std::string text;
        for (const std::string& row : rows) text += row + '\n';
        return text;
    }

    /// The buttons change three times a second.
    Recording run_of(int ticks) const {
        Tuning tuning;
        tuning.jump.height = 4;
        const Stage stage = Stage::from(level, tuning, 60).value();
        StageState state = stage.start();
        Recorder recorder{stage, state};
        std::mt19937 random{11};
        std::vector<Hold> holds;
        for (int left = ticks; left > 0; left -= holds.back().ticks) {
            const Button way = random() % 2 == 0 ? Button::left : Button::right;
            const Buttons held = holds.size() % 2 == 0 ? Buttons{way} : Buttons{way, Button::jump};
            holds.push_back({std::min(left, 5 + static_cast<int>(random() % 30)), {held}});
        }
        for (const Input& input : to_inputs(holds)) recorder.step(stage, state, input);
        return recorder.recording();
    }

    std::string link_with(const Recording& run) const {
        PlaytestFile back = sent;
        back.attempts = {{0, encode_replay(run).value()}};
        back.comment = "Too hard";
        return encode_link(back).value();
    }

    static std::optional<Ticks> first_difference_in(const std::string& text) {
        const PlaytestFile back = decode_link(text).value();
        Playback playback =
            Playback::from(decode_replay(back.attempts.at(0).replay).value()).value();
        while (!playback.done()) playback.step().value();
        return playback.first_difference();
    }

    static std::string refusal_of(std::string_view text) {
        return decode_link(text).error().message;
    }

    /// As a stranger could make it, with none of `encode_link`'s checks.
    static std::string forged(const PlaytestFile& playtest) {
        return link_io::link_of_sections(
            encode_sections(playtest, playtest_io::Carrier::link).value());
    }

    std::shared_ptr<const Level> level =
        std::make_shared<const Level>(parse_text_level(room_text()).value());
    PlaytestFile sent{
        .level = {.built = Atlas::of(level)}, .tunings = {"jump.height = 4\n"}, .note = "Höher!"};
    std::string link = encode_link(sent, "https://example.org/hangtime1-0-0/#old").value();
    std::string fragment = link.substr(link.find('#'));
};

TEST(Base64, GivesTheExamplesOfItsStandard) {
    EXPECT_EQ(base64::encode("fooba"), "Zm9vYmE=");
    EXPECT_EQ(base64::encode("foob"), "Zm9vYg==");
    EXPECT_EQ(base64::encode("\xFB\xFF", base64::url_digits), "-_8");
    EXPECT_EQ(base64::decode("Zm9v\r\nYmE="), "fooba");
    EXPECT_EQ(base64::decode("-_8"), std::nullopt);
}

TEST_F(Links, ARoomAndItsTuningAreAllInAShortFragment) {
    EXPECT_THAT(
        link, testing::MatchesRegex("https://example\\.org/hangtime1-0-0/#[-_A-Za-z0-9]*[0-9a-f]"));
    EXPECT_LT(fragment.size(), chat_message / 2);
    const PlaytestFile back = decode_link(link).value();
    EXPECT_TRUE(same_level(back.level.built.value(), Atlas::of(level)));
    EXPECT_EQ(back.tunings, sent.tunings);
    EXPECT_EQ(back.note, sent.note);
}

TEST_F(Links, ALevelOfFilesGoesAsBuiltAndAGamesOwnByName) {
    sent.level = {.files = {{"secret/a.txt", room_text()}}, .path = "secret/a.txt"};
    EXPECT_EQ(encode_link(sent).value(), fragment);
    sent.level = {.name = "moves"};
    EXPECT_EQ(decode_link(encode_link(sent).value()).value().level.name, "moves");
    EXPECT_FALSE(encode_playtest(sent).ok());
}

TEST_F(Links, AMinutesRunFitsAChatMessageAndVerifiesWithItsWholeTuning) {
    const Recording run = run_of(3600);
    const std::string text = link_with(run);
    EXPECT_LT(text.size(), chat_message);
    EXPECT_EQ(first_difference_in(text), std::nullopt);
    const LoadedRuns loaded = runs_of(decode_link(text).value(), "Ana").value();
    EXPECT_EQ(loaded.runs.at(0).recording.inputs, run.inputs);
    EXPECT_THAT(loaded.runs.at(0).recording.tuning, testing::UnorderedElementsAreArray(run.tuning));
    EXPECT_EQ(loaded.answers.at(0).comment, "Too hard");
}

TEST_F(Links, ARunThatPlaysDifferentlyIsCaughtAtTheNextWholeHash) {
    Recording run = run_of(600);
    std::fill_n(run.inputs.begin() + 300, 60, Input{});
    EXPECT_EQ(first_difference_in(link_with(run)), 2 * Recording::whole_hash_period);
}

TEST_F(Links, WhatChatAndMailDoToALinkDoesNoHarm) {
    std::string wrapped;
    std::string encoded;
    std::string twice;
    for (std::size_t at = 0; at < link.size(); ++at) {
        wrapped += link.substr(at, 1) + (at % 13 == 12 ? "\r\n> \xE2\x80\x8B" : "");
        const auto code = static_cast<unsigned char>(link[at]);
        const std::string hex{"0123456789ABCDEF"[code / 16], "0123456789abcdef"[code % 16]};
        encoded += '%' + hex;
        twice += "%25" + hex;
    }
    for (const std::string& text :
         {link + ".", "(" + link + "), thanks", "On #hangtime: <" + link + ">\nAna", wrapped,
          "https://example.org/?to=" + encoded + "&from=chat", twice, fragment,
          fragment.substr(1)}) {
        EXPECT_TRUE(is_link(text)) << text;
        EXPECT_EQ(encode_link(decode_link(text).value()).value(), fragment) << text;
    }
    for (const char* path : {"hangtime1.tmx", "hangtime-1-2-3.playtest", "runs/#1.replay", ""})
        EXPECT_FALSE(is_link(path)) << path;
}

TEST_F(Links, ALinkThatIsCutAnywhereSaysSo) {
    for (std::size_t size = 0; size < link.size(); ++size)
        EXPECT_THAT(refusal_of(link.substr(0, size)), HasSubstr("cut off")) << size;
}

TEST_F(Links, NoChangeOfOneCharacterGetsIn) {
    for (std::size_t at = 1; at < fragment.size(); ++at) {
        std::string changed = fragment;
        changed[at] = changed[at] == '7' ? '8' : '7';
        EXPECT_FALSE(decode_link(changed).ok()) << at;
    }
    EXPECT_THAT(refusal_of(fragment.replace(40, 4, "oops")), HasSubstr("damaged"));
}

TEST_F(Links, ALaterVersionSaysToUpdate) {
    EXPECT_THAT(refusal_of("#hangtime2-anything"), HasSubstr("newer version"));
}

TEST_F(Links, BombsAndHugeCountsAreRefusedByTheirSizes) {
    const std::string zeros(LinkLimits::max_bytes + 1, '\0');
    const std::string bomb = replay::pack_section("HEAD", zeros);
    EXPECT_THAT(refusal_of(link_io::link_of_sections(zeros)), HasSubstr("4 MiB"));
    EXPECT_THAT(refusal_of(link_io::link_of_sections(bomb)), HasSubstr("4 MiB"));
    sent.attempts = {{0, bomb}};
    EXPECT_THAT(refusal_of(forged(sent)), HasSubstr("4 MiB"));
    sent.attempts = std::vector<PackedAttempt>(LinkLimits::max_attempts + 1);
    EXPECT_THAT(refusal_of(forged(sent)), HasSubstr("256 attempts"));
    EXPECT_THAT(refusal_of("#hangtime1-4000000000-AAAA"), HasSubstr("32000 characters"));
    EXPECT_THAT(refusal_of(fragment + zeros), HasSubstr("too large"));
}

TEST_F(Links, ALinkCannotBringFiles) {
    sent.level = {.files = {{"a.txt", room_text()}}, .path = "a.txt"};
    const std::string sections = replay::plain_sections(encode_playtest(sent).value()).value();
    EXPECT_THAT(refusal_of(link_io::link_of_sections(sections)), HasSubstr("holds no files"));
}

TEST_F(Links, OneTooLargeToMakeSaysToSendAFile) {
    std::mt19937 random{3};
    while (sent.tunings[0].size() < LinkLimits::max_characters)
        sent.tunings[0] += static_cast<char>(random());
    EXPECT_THAT(encode_link(sent).error().message, HasSubstr("send a file"));
    EXPECT_TRUE(encode_playtest(sent).ok());
}

TEST_F(Links, RunsLoadFromALinkOrFromAFileThatHoldsOne) {
    const test::Scratch scratch;
    const std::string text = link_with(run_of(60));
    const std::vector<std::filesystem::path> paths{
        text, scratch.write("ana.url", "[InternetShortcut]\r\nURL=https://example.org/" + text),
        text.substr(0, 50)};
    const LoadedRuns loaded = load_runs(paths).value();
    EXPECT_EQ(loaded.runs.size(), 2U);
    EXPECT_THAT(to_string(loaded.left_out.at(0)), HasSubstr("link 2: the link is cut off"));
}

// The file is never made again: links that people have sent must go on opening.
TEST_F(Links, OneOfVersion1StillOpensAndVerifies) {
    const std::string text =
        read_text_file(HANGTIME_SOURCE_DIR "/tests/fuzz/seeds/link/version-1.txt", 4096).value();
    const Recording run = runs_of(decode_link(text).value(), "").value().runs.at(0).recording;
    EXPECT_GT(run.ticks(), Ticks{Recording::whole_hash_period});
    EXPECT_EQ(first_difference_in(text), std::nullopt);
    EXPECT_THAT(run.tuning, testing::Contains(TuningChange{0, "jump.height", 4}));
}

}  // namespace
}  // namespace hangtime
