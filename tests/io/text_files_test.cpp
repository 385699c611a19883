// Hangtime's own text formats: levels, input scripts and ghosts.
#include <filesystem>
#include <string>

#include <gmock/gmock.h>

#include <hangtime/io/ghost_file.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/io/script_file.hpp>

#include "support/runner.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

/// The same text as various editors save it.
std::vector<std::string> as_saved(const std::string& text) {
    std::string crlf;
    for (const char letter : text) crlf += letter == '\n' ? "\r\n" : std::string{letter};
    std::string utf16 = "\xFF\xFE";
    for (const char letter : crlf) utf16 += {letter, '\0'};
    return {text,
            "\xEF\xBB\xBF" + text,
            crlf,
            utf16,
            text + "\n \n\n",
            "\n" + text,
            "Version 1\n" + text,
            text.substr(0, text.size() - 1)};
}

TEST(TextLevel, ReadsTheSameHoweverItWasSaved) {
    for (const std::string& text : as_saved("#  \n\n#.P\n####\n")) {
        const Level level = parse_text_level(text).value();
        EXPECT_EQ(level.size, (Vec2{4, 4}));
        EXPECT_EQ(level.spawn, (Vec2{2.5, 1}));
        EXPECT_TRUE(level.warnings.empty());
    }
}

TEST(TextLevel, RefusesWithFileLineAndCause) {
    EXPECT_THAT(to_string(parse_text_level("\n\nP\n#x", "a.txt").error()),
                HasSubstr("a.txt:4: 'x' in column 2"));
    EXPECT_THAT(to_string(parse_text_level("version 3\n#").error()),
                HasSubstr("line 1: this is version 3"));
    EXPECT_THAT(parse_text_level(" \n").error().message, HasSubstr("empty"));
    EXPECT_THAT(parse_text_level("#" + std::string(40000, '\n') + "#").error().message,
                HasSubstr("limit"));
    EXPECT_EQ(load_level("no/such.txt").error().file, "no/such.txt");
}

TEST(InputScript, ReadsTheSameHoweverItWasSaved) {
    const Script expected{{30, right}, {24, leap_right}, {60, {{}, {0.5, -1}}}, {2}};
    for (const std::string& text :
         as_saved("30 right\n0.4s Right\tJUMP # up\n# rest\n1 s x = .5 Y=-1\n2.0\n")) {
        EXPECT_EQ(parse_script(text, 60).value(), expected);
    }
}

TEST(InputScript, APressFallsOnTheFirstTickOfItsLine) {
    const std::vector<Input> inputs =
        to_inputs(parse_script("2 right\n2 right jump\n1", 60).value());
    ASSERT_EQ(inputs.size(), 5U);
    EXPECT_EQ(inputs[2].pressed, Buttons{Button::jump});
    EXPECT_FALSE(inputs[3].pressed.any());
    EXPECT_EQ(inputs[4].released, leap_right.held);
}

TEST(InputScript, RefusesWithFileLineAndCause) {
    for (const auto& [line, cause] : {std::pair{"0,5s right", "comma"},
                                      {"1.5 right", "whole"},
                                      {"-3", "negative"},
                                      {"right", "starts with ticks"},
                                      {"3 rihgt", "'rihgt' is not a control"},
                                      {"3 x=2", "-1 to 1"},
                                      {"3 x=nan", "x: "},
                                      {"1e300", "limit"},
                                      {"1e300s", "limit"},
                                      {"version 2", "version 2"}}) {
        const std::string text =
            to_string(parse_script(std::string{"1\n"} + line, 60, "s").error());
        EXPECT_THAT(text, testing::StartsWith("s:2: "));
        EXPECT_THAT(text, HasSubstr(cause));
    }
}

TEST(ScriptText, ReadsBackAsTheSameScript) {
    const Script script{{3, {}}, {24, {{Button::left, Button::custom8}}}, {1, {{}, {0.1, -1}}}};
    EXPECT_EQ(format_script(script), "version 1\n3\n24 left custom8\n1 x=0.1 y=-1\n");
    EXPECT_EQ(parse_script(format_script(script), 60).value(), script);
}

Ghost short_ghost() {
    return Ghost::from(144, {{0, {{0.1, 1.0 / 3}}},
                             {10, {{-1e5, 2e-9}, {8, -20}, {1, 2}, -1, true, false, Move::dash}},
                             {100'000, {.active = Move::wall_memory}, true}})
        .value();
}

TEST(GhostFile, ReadsBackExactly) {
    const std::filesystem::path path = testing::TempDir() + "hangtime-best.ghost";
    for (const Ghost& ghost : {short_ghost(), Ghost{}}) {
        save_ghost(path, ghost).value();
        EXPECT_EQ(load_ghost(path).value(), ghost);
    }
    remove(path);
    EXPECT_EQ(load_ghost(path).error().file, path.string());
}

TEST(GhostFile, SurvivesWindowsLineEndsAndAByteOrderMark) {
    std::string text = "\xEF\xBB\xBF";
    for (const char c : format_ghost(short_ghost())) text += c == '\n' ? "\r\n" : std::string{c};
    EXPECT_EQ(parse_ghost(text).value(), short_ghost());
}

TEST(GhostFile, KeepsWhichPosesAreFlipped) {
    const Ghost ghost = Ghost::from(60, {{0, {}}, {4, {.flipped = true}}}).value();
    std::string text = format_ghost(ghost);
    EXPECT_EQ(parse_ghost(text).value(), ghost);
    EXPECT_FALSE(parse_ghost(text.erase(text.find(" flipped"), 8)).ok());
}

TEST(GhostFile, NoCutAndNoChangedByteGivesAnotherGhost) {
    const std::string text = format_ghost(short_ghost());
    for (std::size_t at = 0; at + 1 < text.size(); ++at) {
        const Result<Ghost> cut = parse_ghost(text.substr(0, at));
        ASSERT_FALSE(cut.ok()) << at;
        if (at > text.find('#')) {
            EXPECT_THAT(cut.error().message, testing::HasSubstr("cut off"));
        }
        std::string changed = text;
        changed[at] = static_cast<char>(changed[at] ^ 1);
        const Result<Ghost> read = parse_ghost(changed);
        EXPECT_TRUE(!read || *read == short_ghost()) << changed;
    }
}

TEST(GhostFile, ANewerFileAndAnotherKindAreToldApart) {
    EXPECT_EQ(
        to_string(parse_ghost("hangtime-ghost 2\n", "a.ghost").error()),
        "a.ghost:1: this is version 2 of the ghost format, and this Hangtime reads version 1");
    EXPECT_THAT(parse_ghost("30 right\n").error().message, testing::HasSubstr("not a ghost file"));
}

}  // namespace
}  // namespace hangtime::test
