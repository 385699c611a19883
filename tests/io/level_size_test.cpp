#include <new>

#include <gmock/gmock.h>

#include "drawn_level.hpp"

namespace hangtime::test::sizes {
namespace {

using testing::HasSubstr;

/// One cell of ground, at the origin of the editor.
LevelFile infinite(const std::string& more, const std::string& mapping = "") {
    const char* const layer =
        "<layer name='Ground'><data encoding='csv'><chunk x='0' y='0' width='1' "
        "height='1'>1</chunk></data></layer>";
    return open_from(
               {{"a", std::string{"<map infinite='1' tilewidth='16' tileheight='16'><tileset/>"} +
                          layer + more + "</map>"},
                {"a.hangtime.toml", mapping}},
               "a")
        .value();
}

TEST(InfiniteMap, GrowsByWholeCellsToHoldAllButScenery) {
    const std::string below = object_layer("Things",
                                           "<object type='solid' x='-20' y='400' width='40' "
                                           "height='8'/><object name='note' x='900' y='900'/>");
    const Level level = infinite(below).level;
    EXPECT_EQ(level.size, (Vec2{4, 26}));
    EXPECT_EQ(level.shapes.shapes()[0].bounds(), (Box{{0.75, 0.5}, {3.25, 1}}));
    EXPECT_EQ(level.tiles.at(2, 25), Tile::solid);
    EXPECT_EQ(infinite(below, "spawn = [0.5, 1]").level.spawn, (Vec2{2.5, 26}));

    const std::string moved =
        "<layer name='Floor' offsety='160'><data encoding='csv'><chunk x='0' y='0' width='1' "
        "height='1'>1</chunk></data></layer>";
    EXPECT_EQ(infinite(moved).level.size, (Vec2{1, 11}));
}

/// One tile in the second cell of the bottom row.
LevelFile large_tile(const std::string& layer, const std::string& size,
                     const std::string& inside = "", const std::string& gid = "1") {
    return open_from(
               {{"a", "<map width='4' height='3' tilewidth='16' tileheight='16'><tileset " + size +
                          ">" + inside + "</tileset>" +
                          tile_layer(layer, "0,0,0,0, 0,0,0,0, 0," + gid + ",0,0") + "</map>"}},
               "a")
        .value();
}

TEST(LargeTiles, FillTheCellsThatTheyAreDrawnOver) {
    const std::string square = "tilewidth='32' tileheight='32'";
    EXPECT_EQ(as_rows(large_tile("Ground", square).level), ".... .##. .##.");
    EXPECT_THAT(all_warnings(large_tile("Ground", square)),
                testing::Not(HasSubstr("taken to fill")));
    EXPECT_EQ(as_rows(large_tile("Spikes", square).level), ".... .^^. .^^.");
    EXPECT_EQ(as_rows(large_tile("Ladders", square).level), ".... .HH. .HH.");
    EXPECT_EQ(as_rows(large_tile("OneWay", square).level), ".... .==. ....");
    EXPECT_EQ(as_rows(large_tile("SlopeUp", square).level), ".... ../. ./#.");
    EXPECT_EQ(as_rows(large_tile("Ground", square, "<tileoffset x='-16' y='-16'/>").level),
              "##.. ##.. ....");
    EXPECT_EQ(
        large_tile("Ground", square, "<tileoffset x='-8'/>").level.shapes.shapes()[0].bounds(),
        (Box{{0.5, 0}, {2.5, 2}}));
    EXPECT_EQ(large_tile("x", square, "<tile id='0' type='pickup'/>").level.pickups.at(0).bounds,
              (Box{{1, 0}, {3, 2}}));
    // 0x20000001 is the tile flipped diagonally.
    EXPECT_EQ(
        as_rows(large_tile("Ground", "tilewidth='48' tileheight='16'", "", "536870913").level),
        ".#.. .#.. .#..");
}

TEST(LargeTiles, AnOverhangIsLeftOutAndOnlyADoubtfulOneIsReported) {
    const LevelFile grass = large_tile("Ground", "tilewidth='16' tileheight='19'");
    EXPECT_EQ(as_rows(grass.level), ".... .... .#..");
    EXPECT_THAT(all_warnings(grass), testing::Not(HasSubstr("taken to fill")));
    const LevelFile odd = large_tile("Ground", "tilewidth='24' tileheight='26'");
    EXPECT_EQ(as_rows(odd.level), ".... .#.. .#..");
    EXPECT_THAT(all_warnings(odd),
                HasSubstr("24 x 26 pixels in layer 'Ground' are taken to fill 1 x 2"));
}

std::string refusal(const std::string& text) {
    return open_from({{"a", text}}, "a").error().message;
}

// Each of these is also damaged further on, which a reader that got that far would report.
TEST(OversizedMaps, AreRefusedBeforeTheirCellsAreRead) {
    const auto past_limit = HasSubstr("limit of 16777216 cells");
    EXPECT_THAT(refusal("<map width='4097' height='4096'>" + std::string(1 << 16, ' ') + "<<"),
                past_limit);
    const std::string half =
        "<layer width='4096' height='2049'><data encoding='csv'>?</data></layer>";
    EXPECT_THAT(refusal(small_tmx(half + "<group>" + half + "</group>")), past_limit);
    const std::string grid = R"({"__type": "IntGrid", "__cWid": 4096, "__cHei": 2049})";
    EXPECT_THAT(refusal(R"({"identifier": "L", "pxWid": 1, "pxHei": 1, "layerInstances": [)" +
                        grid + ',' + grid + "]}"),
                past_limit);
    EXPECT_THAT(refusal("<map width='1' height='1' tilewidth='1' tileheight='1'><tileset "
                        "tilewidth='9000' tileheight='9000'/>"
                        "<layer name='Ground'><data encoding='csv'>1</data></layer></map>"),
                HasSubstr("cover more cells than the limit"));
}

TEST(OversizedMaps, RunningOutOfMemoryIsAnError) {
    const FileReader read = [](const std::filesystem::path&) -> Result<std::string> {
        throw std::bad_alloc{};
    };
    EXPECT_EQ(to_string(load_level("a.tmj", {.read = read}).error()),
              "a.tmj: there is not enough memory to read it");
}

}  // namespace
}  // namespace hangtime::test::sizes
