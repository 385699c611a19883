#include <limits>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hangtime/analysis/level_svg.hpp>
#include <hangtime/base/text.hpp>

#include "drawn_world.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;
using testing::Not;

Level small_room() {
    return Level::from_rows({"P.........", "##########"}).value();
}

TEST(LevelSvg, DrawsEachKindOfTileWhereItIsInAsFewPiecesAsItCan) {
    const std::string svg = to_svg(Level::from_rows({"===.H..G",  //
                                                     "P./.H^^G",  //
                                                     "########",  //
                                                     "########"})
                                       .value());
    EXPECT_THAT(svg, HasSubstr(R"(d="M0 0H8V2H0ZM2 2L3 2L3 3Z")"));  // the floor and the slope
    EXPECT_THAT(svg, HasSubstr(R"(d="M0 4H3M4 4H5")"));  // the ledge and the ladder's top alone
    EXPECT_THAT(svg, HasSubstr(R"(d="M4 2H5V4H4Z")"));
    EXPECT_THAT(svg, HasSubstr(R"(d="M5 2H7V3H5Z")"));
    EXPECT_THAT(svg, HasSubstr(R"(d="M7 2H8V4H7Z")"));
    for (const std::string name : {"solid", "one-way", "ladder", "hazard", "goal", "spawn"})
        EXPECT_THAT(svg, HasSubstr('>' + name + '<'));
    EXPECT_THAT(svg, Not(HasSubstr(">spring<")));
}

TEST(LevelSvg, StaysSmallForAHugePlainMap) {
    Level level{.size = {4096, 64}};
    level.tiles.assign(4096, 64, std::vector(std::size_t{4096} * 64, Tile::solid)).value();
    const std::string svg = to_svg(level);
    EXPECT_THAT(svg, HasSubstr(R"(d="M0 0H4096V64H0Z")"));
    EXPECT_LT(svg.size(), 40'000U);
}

TEST(LevelSvg, WindsPolygonsOneWaySoThatOverlapsLeaveNoHole) {
    Level level{.size = {4, 4}};
    level.shapes = ShapeWorld::from({Shape{{{0, 0}, {0, 3}, {3, 0}}}}).value();
    EXPECT_THAT(to_svg(level), HasSubstr(R"(d="M3 0L0 3L0 0Z")"));
}

TEST(LevelSvg, DrawsWhatIsNotOnTheGrid) {
    Level level = small_room();
    level.platforms.emplace_back(Shape::box({{1, 3}, {3, 4}}), PlatformPath{{4, 1}, 2});
    level.springs.push_back({{{4, 1}, {5, 1.5}}, 3});
    level.checkpoints.push_back({{6, 1}, {7, 2}});
    level.pickups.push_back({{{8, 1}, {9, 2}}});
    level.camera_rooms.push_back({{0, 0}, {9, 6}});
    level.objects.push_back({.kind = "Slime", .shape = {{{3, 1}}}});
    const std::string svg = to_svg(level);
    EXPECT_THAT(svg, HasSubstr("M2 3.5L6 4.5"));      // the track
    EXPECT_THAT(svg, HasSubstr("M4.5 1.5L4.5 4.5"));  // the spring's reach
    EXPECT_THAT(svg, HasSubstr("M6 1L7 1L7 2L6 2Z"));
    EXPECT_THAT(svg, HasSubstr("M8.8 1.5L8.5 1.8"));
    EXPECT_THAT(svg, HasSubstr("M0 0H9V6H0Z"));
    EXPECT_THAT(svg, HasSubstr(">Slime<"));
}

TEST(LevelSvg, TakesOverlaysAndHasNothingThatWouldClashInAPage) {
    const std::string svg =
        to_svg(small_room(),
               {.shades = {{.cells = {{{2, 1}, {3, 2}}, {{1, 1}, {2, 2}}}, .legend = "reached"}},
                .paths = {{{{0.5, 1}, {2.25, 1.75}}, Color::from_hex(0x0a10ff), "route"}},
                .marks = {{{2, 1}, "jump"}, {{2, 1}, "dash"}, {{2, -90}, "fall"}}});
    EXPECT_THAT(svg, HasSubstr(R"(d="M1 1H3V2H1Z")"));
    EXPECT_THAT(svg, testing::ContainsRegex(R"(stroke="#0a10ff"[^>]*d="M0.5 1L2.25 1.75")"));
    for (const std::string text : {"reached", "route", "jump", "dash", "fall"})
        EXPECT_THAT(svg, HasSubstr('>' + text + '<'));
    for (const char* shared : {" id=", "<style", "url("}) EXPECT_THAT(svg, Not(HasSubstr(shared)));
    EXPECT_THAT(to_svg(small_room(), {.legend = false}), Not(HasSubstr(">solid<")));
}

TEST(LevelSvg, NamesAClusterOnceAndLeavesOutNamesThatWouldOverlap) {
    Level level = small_room();
    for (const double x : {1.0, 2.0, 3.0})
        level.objects.push_back({.kind = "Coin", .shape = {{{x, 1}}}});
    level.objects.push_back({.kind = "Hidden", .shape = {{{1, 1}}}});
    level.objects.push_back({.kind = "Door", .shape = {{{3, 1}}}});
    const std::string svg = to_svg(level);
    EXPECT_THAT(svg,
                testing::AllOf(HasSubstr(">Coin<"), HasSubstr(">Door<"), Not(HasSubstr("Hidden"))));
    EXPECT_EQ(svg.find(">Coin<"), svg.rfind(">Coin<"));
}

TEST(LevelSvg, KeepsEveryNameAsText) {
    const std::string name = "<b a=\"'>&\x01\xFF";
    Level level = small_room();
    level.objects.push_back({.name = name, .shape = {{{8, 1}}}});
    const std::string svg = to_svg(level, {.title = name + '1',
                                           .shades = {{{{{0, 0}, {1, 1}}}, {}, name + '2'}},
                                           .paths = {{{{0, 0}, {1, 1}}, {}, name + '3'}},
                                           .marks = {{{1, 1}, name + '4'}}});
    for (const std::string end : {"<", "1<", "2<", "3<", "4<"})
        EXPECT_THAT(svg, HasSubstr(">&lt;b a=&quot;&#39;&gt;&amp;\uFFFD\uFFFD" + end));
    EXPECT_THAT(svg, Not(HasSubstr("<b")));
}

TEST(LevelSvg, WritesOnlyNumbersForAnEmptyLevelAndWildOverlays) {
    const Vec2 wild{std::numeric_limits<double>::quiet_NaN(),
                    std::numeric_limits<double>::infinity()};
    const std::string svg = to_svg(Level{}, {.size = wild.x,
                                             .shades = {{{{wild, wild}}}},
                                             .paths = {{{{}, wild}}},
                                             .marks = {{wild, "lost"}}});
    EXPECT_THAT(svg, HasSubstr(">lost<"));
    EXPECT_THAT(svg, Not(testing::ContainsRegex("nan|inf")));
}

/// That attribute of the last element to have it before `end`.
double number_before(const std::string& svg, std::size_t end, const std::string& name) {
    return std::stod(svg.substr(svg.rfind(' ' + name + "=\"", end) + name.size() + 3, 16));
}

TEST(LevelSvg, KeepsNumbersOffARoomsNameAndOffEachOther) {
    const testing_worlds::Drawing rows{"........", "........", "...P....", "########"};
    const AnyGame game = testing_worlds::world_game({{{0, 0}, rows}, {{8, 0}, rows}});
    const Vec2 on_name{8.3, 3.7};
    const std::string svg = to_svg(WorldLayout::of(game).value(),
                                   {.marks = {{on_name, "21"}, {on_name, "22"}, {on_name, "23"}}});
    // The second room's name is "1": a digit is about 8 by 9 pixels, and a dot's radius is 7.
    const std::size_t name = svg.find(">1<");
    const Vec2 baseline{number_before(svg, name, "x"), number_before(svg, name, "y")};
    const Box letters{baseline - Vec2{0, 9}, baseline + Vec2{8, 0}};
    std::vector<Vec2> dots;
    for (const char* number : {">21<", ">22<", ">23<"}) {
        const std::size_t at = svg.find(number);
        const Vec2 dot{number_before(svg, at, "cx"), number_before(svg, at, "cy")};
        EXPECT_FALSE(letters.grown(7).contains(dot)) << number;
        EXPECT_LT(length(dot - baseline), 32) << number;
        for (const Vec2 other : dots) EXPECT_GE(length(dot - other), 14) << number;
        dots.push_back(dot);
    }
}

TEST(EscapeXml, EscapesWhatCouldEndItsContext) {
    const std::string text = "<a>&\"'\x01";
    EXPECT_EQ(detail::escape_xml(text), "&lt;a&gt;&amp;&quot;&#39;\uFFFD");
    EXPECT_EQ(detail::escape_xml(text, detail::XmlContext::text), "&lt;a&gt;&amp;\"'\uFFFD");
    EXPECT_EQ(detail::escape_xml(text, detail::XmlContext::attribute), "&lt;a>&amp;&quot;'\uFFFD");
}

TEST(Printable, KeepsLettersAndReplacesWhatIsBrokenOrWouldAct) {
    EXPECT_EQ(printable("Höhle 洞 🦇"), "Höhle 洞 🦇");
    EXPECT_EQ(printable("a\tb\nc"), "a b c");
    EXPECT_EQ(printable("\x1B[2J\xC2\x9B\xEF\xBF\xBF"), "\uFFFD[2J\uFFFD\uFFFD");
    EXPECT_EQ(printable("\xC0\xBC"), "\uFFFD\uFFFD");            // '<', spelt too long
    EXPECT_EQ(printable("\xED\xA0\x80"), "\uFFFD\uFFFD\uFFFD");  // half of a UTF-16 pair
    EXPECT_EQ(printable("a\xE6\xB4"), "a\uFFFD\uFFFD");
    EXPECT_EQ(printable("洞窟の奥", 2), "洞窟...");
    EXPECT_EQ(printable("洞窟", 2), "洞窟");
}

}  // namespace
}  // namespace hangtime::test
