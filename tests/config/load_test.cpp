#include <algorithm>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <hangtime/character/tuning.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/toml_file.hpp>

#include "config/sample.hpp"

namespace hangtime::sample {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Load : public testing::Test {
protected:
    /// The message for a text that must be refused and must change nothing.
    std::string refusal(const std::string& text) {
        const ParamValues before = table.values();
        const auto loaded = parse_params(table, text, "f.toml");
        EXPECT_EQ(table.values(), before) << text;
        return loaded ? "accepted" : to_string(loaded.error());
    }

    Result<> assign(const std::vector<std::string>& settings) const {
        return assign_params(table, settings);
    }

    Feel feel;
    ParamTable table = params_of(feel);
};

TEST_F(Load, EveryWayOfWritingAFileGivesTheSameValues) {
    Feel wanted;
    wanted.jump.height = 4;
    wanted.impact = {true, Edge::wrap, {0.5}, {}};
    const ParamValues defaults = table.values();
    for (const char* text : {
             "version = 1\n[jump]\nheight = 4.0\n[impact]\nenabled = true\nedge = \"wrap\"\n"
             "[impact.light_hit]\ntrauma = 0.5\n\n\n",
             "[JUMP]\r\nHeight=4 # é = "
             "[\r\n[Impact]\r\nEnabled=TRUE\r\nEdge=Wrap\r\nlight_hit.trauma=.5",
             "jump.height = 0x4\nimpact = {enabled = True, edge = 'WRAP', light_hit = {trauma = "
             "5e-1}}",
             "\"jump.height\"\u00A0=\u00A04\n'impact'.enabled = true\nimpact.edge = \"wrap\"\n"
             "impact . light_hit . trauma = 0.5_0",
         }) {
        table.restore(defaults);
        const auto loaded = parse_params(table, text);
        ASSERT_TRUE(loaded) << to_string(loaded.error());
        EXPECT_TRUE(loaded->empty());
        EXPECT_EQ(table.values(), params_of(wanted).values()) << text;
    }
}

TEST_F(Load, AMisspeltKeyWarnsAndNamesTheNearest) {
    const auto warnings = parse_params(table, "[jump]\nhieght = 5\ntime = 1", "f.toml").value();
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_EQ(to_string(warnings[0]),
              "f.toml:2: jump.hieght: unknown key, ignored; the nearest is jump.height");
    EXPECT_EQ(feel.jump.height, 3);
    EXPECT_EQ(feel.jump.time, 1);
}

TEST_F(Load, ABadValueIsRefusedWithFileLineKeyAndCause) {
    for (const auto& [value, cause] : {std::pair{"3,5", "decimal comma"},
                                       {"nan", "NaN"},
                                       {"\"4\"", "string"},
                                       {"true", "not a number"},
                                       {"[4]", "list"},
                                       {"{}", "table"},
                                       {"101", "out of range; use 0.1 to 100 tiles"}}) {
        const std::string message = refusal(std::string{"scale = 2\n[jump]\nheight = "} + value);
        EXPECT_THAT(message, StartsWith("f.toml:3: jump.height: "));
        EXPECT_THAT(message, HasSubstr(cause));
    }
    EXPECT_THAT(refusal("jump = {height = 3,5}"), HasSubstr("jump.height: \"3,5\" has a decimal"));
    EXPECT_THAT(refusal("jump.air_jumps = 1.5"), HasSubstr("not a whole number"));
    EXPECT_THAT(refusal("impact.enabled = 1"), HasSubstr("true or false"));
    EXPECT_THAT(refusal("impact.edge = 'x'"), HasSubstr("one of \"clamp\", \"wrap\""));
}

TEST_F(Load, BadStructureIsRefused) {
    EXPECT_THAT(refusal("scale = 2\n[jump\n"), StartsWith("f.toml:2: not valid TOML"));
    EXPECT_THAT(refusal("scale = 2\nSCALE = 3"), HasSubstr("2: scale: already set on line 1"));
    EXPECT_THAT(refusal("jump = 3"), HasSubstr("such as jump.height"));
    EXPECT_THAT(refusal("scale = # none"), HasSubstr("the value is missing"));
    EXPECT_THAT(refusal("[.a]"), HasSubstr("not valid TOML"));
    EXPECT_THAT(refusal("scale = 'x'\nversion = 2"),
                HasSubstr("2: version: the file is version 2"));
}

TEST_F(Load, ABrokenRuleIsReportedAtTheLineThatBrokeIt) {
    EXPECT_THAT(refusal("[jump]\nmin_height = 5"), StartsWith("f.toml:2: jump.min_height: must"));
    EXPECT_THAT(refusal("[jump]\ntime = 1\nheight = 0.5"), StartsWith("f.toml:3: jump.min_height"));
}

TEST_F(Load, SizeAndNestingAreLimited) {
    std::string key = "a";
    for (int part = 1; part < 16; ++part) key += ".a";
    EXPECT_EQ(refusal(key + " = 1.5"), "accepted");
    EXPECT_THAT(refusal(key + ".a = 1"), HasSubstr("limit of 16 levels"));
    for (int part = 0; part < 200'000; ++part) key += ".a";
    EXPECT_THAT(refusal('[' + key + ']'), HasSubstr("limit of 16 levels"));
    EXPECT_THAT(refusal("a = " + std::string(100'000, '[')), HasSubstr("limit of 16 levels"));
    EXPECT_THAT(refusal(std::string((1 << 20) + 1, '#')), HasSubstr("larger than"));
    EXPECT_EQ(refusal("a = '" + std::string(99, '.') + "' #" + std::string(99, '[')), "accepted");
}

TEST_F(Load, WhatWouldCrashTheParserIsRefusedAtItsLine) {
    for (const char* text : {"[]", " \t[[ .a]]", "\u00A0[", "[ [a]]", "\u201Cscale\u201D = 2"})
        EXPECT_THAT(refusal(std::string{"a = [\n[-1]]\n"} + text),
                    StartsWith("f.toml:3: not valid TOML"));
    std::string nested = "a = ";
    for (int level = 0; level < 100'000; ++level) nested += "{a='}',b=";
    EXPECT_THAT(refusal(nested), HasSubstr("limit of 16 levels"));
}

TEST(Toml, EntriesHaveTheirKindValueLineAndBytes) {
    using Kind = TomlEntry::Kind;
    const std::string text =
        "B = it's é # \x01\n[T]\ns = \"é\\\"#=\"\ni = {n = 7, x = 0x10}\nl = [1, 2.5]\nm = [1, "
        "'']\n[e]";
    const auto entries = parse_toml(text, 1).value();
    ASSERT_EQ(entries.size(), 7U);
    const auto expect = [&](std::size_t i, const char* key, Kind kind, const char* value, int line,
                            const char* typed) {
        const TomlEntry& entry = entries[i];
        EXPECT_EQ(entry.key, key);
        EXPECT_EQ(entry.kind, kind) << key;
        EXPECT_EQ(entry.value, value);
        EXPECT_EQ(entry.line, line) << key;
        EXPECT_EQ(text.substr(entry.begin, entry.end - entry.begin), typed);
    };
    expect(0, "b", Kind::bare, "it's é", 1, "it's é");
    expect(1, "t.s", Kind::string, "é\"#=", 3, R"("é\"#=")");
    expect(2, "t.i.n", Kind::bare, "7", 4, "7");
    expect(3, "t.i.x", Kind::bare, "16", 4, "0x10");
    expect(4, "t.l", Kind::array, "", 5, "[1, 2.5]");
    EXPECT_THAT(entries[4].numbers, testing::ElementsAre(1, 2.5));
    EXPECT_TRUE(entries[5].numbers.empty());
    EXPECT_EQ(entries[6].kind, Kind::empty_table);
}

TEST_F(Load, AssignmentsAreValidatedTogether) {
    EXPECT_TRUE(assign({"jump.min_height=5", "Jump.Height = 6", "impact.edge=\"Wrap\""}));
    EXPECT_EQ(feel.jump.min_height, 5);
    EXPECT_EQ(feel.impact.edge, Edge::wrap);
    EXPECT_EQ(assign({"scale=2", "jump.height=4"}).error().key, "jump.min_height");
    EXPECT_THAT(assign({"scale=2", "height=4"}).error().message, HasSubstr("is jump.height"));
    EXPECT_THAT(assign({"scale"}).error().message, HasSubstr("KEY=VALUE"));
    EXPECT_EQ(feel.scale, 1);
}

TEST(TuningOptions, AFailureChangesNothing) {
    Tuning tuning{.jump = {.height = 5}};
    EXPECT_FALSE(
        load_tuning(tuning, {.preset = "default", .assignments = {"jump.height=-1"}}).ok());
    EXPECT_EQ(tuning.jump.height, 5);
    EXPECT_TRUE(
        load_tuning(tuning, {.preset = "Default", .assignments = {"run.max_speed=9"}}).ok());
    EXPECT_EQ(tuning.jump.height, 3);
    EXPECT_EQ(tuning.run.max_speed, 9);
}

bool leaves_a_key_unread(const std::string& text) {
    Tuning tuning;
    return std::ranges::any_of(parse_params(params_of(tuning), text).value(), &Problem::unread);
}

TEST(TuningOptions, AMisspeltKeyIsUnreadAndAGroupOfTheGamesOwnIsNot) {
    for (const char* text :
         {"[jump]\nheigth = 1", "[jump]\nanything = 1", "[jmup]\nheight = 1", "[jmup]\nheigth = 1",
          "[jumping]\nheight = 1", "height = 1", "gravity = 9", "jump_height = 1",
          "[run]\nheight = 1", "[impact.ligth_hit]\nhit_stop = 1", "[light_hit]\nhit_stop = 1"})
        EXPECT_TRUE(leaves_a_key_unread(text)) << text;
    for (const char* text :
         {"[glide]\nenabled = true", "[enemy]\nheight = 1", "[enemy.jump]\nheight = 1",
          "[ball]\nenabled = true\nradius = 1", "[impact.boss]\nhit_stop = 1"})
        EXPECT_FALSE(leaves_a_key_unread(text)) << text;
}

TEST(TuningOptions, TheLimitOnWarningsHidesNoMisspeltKey) {
    for (const int own_keys : {49, 50, 51, 200}) {
        std::string text = "[mine]\n";
        for (int i = 0; i < own_keys; ++i) text += "key" + std::to_string(i) + " = 1\n";
        EXPECT_FALSE(leaves_a_key_unread(text));
        EXPECT_TRUE(leaves_a_key_unread(text + "[jump]\nheigth = 1\n")) << own_keys;
    }
}

}  // namespace

}  // namespace hangtime::sample
