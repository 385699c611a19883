#include <string>
#include <tuple>

#include <hangtime/base/text.hpp>
#include <hangtime/io/level_file.hpp>

#include "io/map/mapping.hpp"
#include "support/printers.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

/// "name=meaning" for each, in lower case, since names match in any.
std::vector<std::string> pairs_of(const std::vector<NamedMeaning>& list) {
    std::vector<std::string> pairs;
    pairs.reserve(list.size());
    for (const auto& [name, meaning, heights] : list)
        pairs.push_back(lower_case(name) + '=' + std::string{meaning_name(meaning)});
    return pairs;
}

TEST(MappingFile, ReadsEveryKeyAsPeopleTypeIt) {
    Warnings warnings;
    const auto mapping = parse_level_mapping(
        "\xEF\xBB\xBFversion = 1\r\nTile_Size = 8\r\nspawn = [\r\n  2.5, # x, then y\r\n  "
        "-1,\r\n]\r\n"
        "[Layers]\r\n\"Don't Touch\" = 'Hazard'\r\n\"v1.2 höhle\" = \"one-way\"\r\n"
        "[names]\r\n2 = \"Camera Room\"\r\n",
        "m.toml", warnings);
    ASSERT_TRUE(mapping) << to_string(mapping.error());
    EXPECT_EQ(mapping->tile_size, 8);
    EXPECT_EQ(mapping->spawn, (Vec2{2.5, -1}));
    EXPECT_THAT(pairs_of(mapping->layers),
                testing::ElementsAre("don't touch=hazard", "v1.2 höhle=one_way"));
    EXPECT_THAT(pairs_of(mapping->names), testing::ElementsAre("2=camera_room"));
    EXPECT_TRUE(warnings.empty());
}

TEST(MappingFile, OverridesNothingWhenEmpty) {
    for (const char* text : {"", "# later\n", "[layers]\n[names]\n", "layers = {}\n"}) {
        Warnings warnings;
        const auto mapping = parse_level_mapping(text, "m.toml", warnings);
        ASSERT_TRUE(mapping) << text;
        EXPECT_EQ(mapping->tile_size, 0);
        EXPECT_FALSE(mapping->spawn);
        EXPECT_TRUE(mapping->layers.empty() && mapping->names.empty() && warnings.empty());
    }
}

TEST(MappingFile, RefusesAMistakeWithItsLineAndWhatWouldBeRight) {
    for (const auto& [text, line, advice] : std::vector<std::tuple<std::string, int, std::string>>{
             {"tile_size = 0\nversion = 2", 2, "newer Hangtime"},
             {"version = \"1\"", 1, "use 1"},
             {"tile_size = 0", 1, "1 to 65536"},
             {"tile_size = \"16\"", 1, "without quotes"},
             {"\nspawn = [2,5, 1]", 2, "[x, y]"},
             {"spawn = [1e7, 0]", 1, "too far"},
             {"spawn = [nan, 0]", 1, "nan"},
             {"[spawn]\nx = 1", 2, "spawn = [x, y]"},
             {"layers = \"solid\"", 1, "under [layers]"},
             {"[layers]\nRock = \"soild\"", 2, "solid, one_way"},
             {"[names]\nspawn = [1, 2]", 2, "above [names]"},
             {"[names]\nRock = \"solid\"\nrock = \"hazard\"", 3, "line 2"},
             {std::string((1 << 20) + 1, '#'), 0, "limit"}}) {
        Warnings warnings;
        const auto mapping = parse_level_mapping(text, "m.toml", warnings);
        ASSERT_FALSE(mapping) << advice;
        EXPECT_EQ(mapping.error().file, "m.toml");
        EXPECT_EQ(mapping.error().line, line) << advice;
        EXPECT_THAT(mapping.error().message, HasSubstr(advice));
    }
}

TEST(MappingFile, WarnsOfUnknownKeysButNotWithoutEnd) {
    std::string text = "tile_size = 8\n";
    for (int i = 0; i < 200; ++i) text += "key" + std::to_string(i) + " = 1\n";
    Warnings warnings;
    EXPECT_EQ(parse_level_mapping(text, "m.toml", warnings)->tile_size, 8);
    ASSERT_EQ(warnings.size(), 51U);
    EXPECT_THAT(to_string(warnings.front()), HasSubstr("m.toml:2: key0: unknown key"));
    EXPECT_THAT(warnings.back().message, HasSubstr("any that follow"));
}

TEST(MappingFile, LiesBesideItsLevel) {
    EXPECT_EQ(mapping_path("maps/cave.v2.tmx"), "maps/cave.v2.hangtime.toml");
}

}  // namespace
}  // namespace hangtime::test
