#include <gmock/gmock.h>

#include <hangtime/config/param_file.hpp>

#include "config/sample.hpp"
#include "support/process.hpp"

namespace hangtime::sample {
namespace {

using testing::HasSubstr;

/// Loads the text, applies the settings and patches it.
std::string patched(const std::string& text, const std::vector<std::string>& settings) {
    Feel feel;
    const ParamTable table = params_of(feel);
    const ParamValues defaults = table.values();
    parse_params(table, text).value();
    assign_params(table, settings).value();
    const auto result = patch_params(table, text, defaults);
    return result ? *result : to_string(result.error());
}

TEST(Save, ChangesOnlyTheValuesThatDiffer) {
    EXPECT_EQ(patched("# Mine é\n[JUMP]\n  time=0.50 # slow\nodd = [1]\nHeight = 4   # tall",
                      {"jump.height=4.1"}),
              "# Mine é\n[JUMP]\n  time=0.50 # slow\nodd = [1]\nHeight = 4.1   # tall");
    EXPECT_EQ(patched("impact = {note = 'éé', edge = 'wrap', enabled = True}",
                      {"impact.edge=clamp", "impact.enabled=false"}),
              "impact = {note = 'éé', edge = \"clamp\", enabled = false}");
}

TEST(Save, AddsAKeyInTheFilesOwnManner) {
    const std::vector<std::string> time{"jump.time=0.1"};
    EXPECT_EQ(patched("[jump]\nheight = 4 # a\n\n# b\n[x]\n", time),
              "[jump]\nheight = 4 # a\ntime = 0.1\n\n# b\n[x]\n");
    EXPECT_EQ(patched("[jump] # a", time), "[jump] # a\ntime = 0.1\n");
    EXPECT_EQ(patched("jump.height = 4\n", time), "jump.height = 4\njump.time = 0.1\n");
    EXPECT_EQ(patched("jump = { height = 4 }", time), "jump = { height = 4, time = 0.1 }");
    EXPECT_EQ(patched("# a\n", time), "# a\n\n[jump]\ntime = 0.1\n");
    EXPECT_EQ(patched("[jump]\n", {"scale=2"}), "scale = 2\n[jump]\n");
}

TEST(Save, EveryKeyFindsAPlaceInEveryLayout) {
    const std::vector<std::string> all{"scale=2",
                                       "jump.time=0.3",
                                       "jump.air_jumps=1000",
                                       "impact.enabled=true",
                                       "impact.edge=wrap",
                                       "impact.light_hit.trauma=1",
                                       "impact.heavy_hit.trauma=0.00001"};
    Feel wanted;
    assign_params(params_of(wanted), all).value();
    for (const char* text :
         {"", "jump = {}\nimpact = {light_hit = {}}", "[impact.light_hit]\ntrauma = 0",
          "[impact.light_hit]\n[impact]\nheavy_hit.x = 1", "impact.light_hit.trauma = 0\n[jump.x]",
          "[[jump.notes]]\na = 1\n[impact]\nx = [\n1,\n]\n[[impact.y]]\n",
          "[jump]\nx = '''\n[impact]\n'''", "\"impact.enabled\" = false",
          "impact.enabled = false\n[impact.light_hit]\n", "[Impact]\n[impact.heavy_hit]\n"}) {
        const std::string saved = patched(text, all);
        Feel feel;
        EXPECT_TRUE(parse_params(params_of(feel), saved)) << text << "\ngave\n" << saved;
        EXPECT_EQ(params_of(feel).values(), params_of(wanted).values()) << saved;
    }
}

TEST(Save, KeepsEncodingAndLineEnds) {
    const std::vector<std::string> edits{"scale=2", "jump.time=1"};
    EXPECT_EQ(patched(utf16(u"\uFEFFscale = 1 #\U0001F600\r\n[jump]\r\n", true), edits),
              utf16(u"\uFEFFscale = 2 #\U0001F600\r\n[jump]\r\ntime = 1\r\n", true));
    EXPECT_EQ(patched("scale = 1 #\xE9\x80\r[jump]\r", edits),
              "scale = 2 #\xE9\x80\r[jump]\rtime = 1\r");
}

TEST(Save, KeepsStrayBytesAndMixedLineEnds) {
    EXPECT_EQ(
        patched("\uFEFF# é \xE9\x81\r\nscale = 1 #\xFF\n[jump] #é\r", {"scale=2.5", "jump.time=1"}),
        "\uFEFF# é \xE9\x81\r\nscale = 2.5 #\xFF\n[jump] #é\rtime = 1\r\n");
}

TEST(Save, ANewFileHasTheVersionAndHelpAndReadsBackExactly) {
    const test::Scratch folder;
    Feel feel;
    const ParamValues defaults = params_of(feel).values();
    feel.jump.time = 1.0 / 3;
    feel.scale = 2;
    save_params(params_of(feel), folder / "f", defaults).value();
    EXPECT_THAT(folder.read("f"), testing::StartsWith("version = 1\n"));
    EXPECT_THAT(folder.read("f"), HasSubstr("# Grace after a ledge. (0 to 1 s)\ncoyote = 0.1\n"));
    Feel back;
    EXPECT_TRUE(load_params(params_of(back), folder / "f").value().empty());
    EXPECT_EQ(params_of(back).values(), params_of(feel).values());
}

TEST(Save, NeverOverwritesWhatItCannotRead) {
    const test::Scratch folder;
    Feel feel;
    const ParamValues defaults = params_of(feel).values();
    feel.scale = 2;
    for (const char* text : {"[jump", "version = 2", "scale = 1,5"}) {
        EXPECT_FALSE(save_params(params_of(feel), folder.write("f", text), defaults));
        EXPECT_EQ(folder.read("f"), text);
    }
}

TEST(Save, WithoutDefaultsTheFileAloneGivesEveryValue) {
    Feel feel;
    const ParamTable table = params_of(feel);
    const std::string text = patch_params(table, "[jump]\nheight = 9 # mine\n").value();
    EXPECT_THAT(text, testing::HasSubstr("height = 3 # mine\n"));

    const ParamValues wanted = table.values();
    for (const Param& param : table.params())
        param.store(param.get() == param.info.legal.min ? param.info.legal.max
                                                        : param.info.legal.min);
    parse_params(table, text).value();
    EXPECT_EQ(table.values(), wanted);
}

}  // namespace
}  // namespace hangtime::sample
