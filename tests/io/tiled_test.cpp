#include <map>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "io/map/map.hpp"
#include "support/printers.hpp"

namespace hangtime::map {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using SideFiles = std::map<std::filesystem::path, std::string>;
using Corners = std::vector<Vec2>;

Result<Map> try_tiled(const std::string& text, const SideFiles& files = {}) {
    return read_tiled(text, "maps/a.tmx",
                      [&](const std::filesystem::path& path) -> Result<std::string> {
                          if (!files.contains(path))
                              return Problem{"there is no such file", path.string()};
                          return files.at(path);
                      });
}

Map tiled_map(const std::string& text, const SideFiles& files = {}) {
    return try_tiled(text, files).value();
}

std::string tiled_refusal(const std::string& text, const SideFiles& files = {}) {
    const Result<Map> map = try_tiled(text, files);
    return map ? "accepted" : to_string(map.error());
}

/// A map of 2 x 2 cells, each 16 x 8 pixels.
std::string tmx(const std::string& body, const std::string& attributes = "") {
    return "<map width='2' height='2' tilewidth='16' tileheight='8' " + attributes + ">" + body +
           "</map>";
}

std::string tmj(const std::string& layers, const std::string& members = "") {
    return R"({"width":2, "height":2, "tilewidth":16, "tileheight":8, )" + members +
           R"("layers":[)" + layers + "]}";
}

std::string tmx_layer(const std::string& format, const std::string& data) {
    return "<layer name='L' width='2' height='2'><data " + format + ">" + data + "</data></layer>";
}

std::string tmx_csv(const std::string& data) {
    return tmx_layer("encoding='csv'", data);
}

std::string tmx_objects(const std::string& objects) {
    return "<objectgroup>" + objects + "</objectgroup>";
}

std::string times(int count, const std::string& text) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
}

/// "x,y=gid" and the letters of the flips, for each cell of the first layer.
std::string cell_list(const Map& map) {
    std::string list;
    for (const Cell& cell : map.layers.at(0).cells) {
        list += std::to_string(cell.x) + "," + std::to_string(cell.y) + "=" +
                std::to_string(map.tiles.at(cell.tile).number) +
                (cell.flips.horizontal ? "h" : "") + (cell.flips.vertical ? "v" : "") +
                (cell.flips.diagonal ? "d " : " ");
    }
    return list;
}

/// The ids 1, 0, 0xE0000002 and 0x10000003 in base64, by compression.
std::map<std::string, std::string> packed_gids() {
    return {{"", "AQAAAAAAAAACAADgAwAAEA=="},
            {"zlib", "eJxjZIAAJgaGB8wMDAIABKwA9w=="},
            {"gzip", "H4sIAAAAAAACA2NkgAAmBoYHzAwMAgDspSAnEAAAAA=="},
            {"zstd", "KLUv/QRYgQAAAQAAAAAAAAACAADgAwAAEIQ03yE="}};
}

std::string packed_tmx(const std::string& compression, const std::string& data) {
    return tmx(
        tmx_layer("encoding='base64' compression='" + compression + "'", "\n " + data + "\n"));
}

std::string packed_tmj(const std::string& compression, const std::string& data, int height = 2) {
    return tmj(R"({"type":"tilelayer", "width":2, "height":)" + std::to_string(height) +
               R"(, "encoding":"base64", "compression":")" + compression + R"(", "data":")" + data +
               "\"}");
}

TEST(Tiled, EveryEncodingGivesTheSameCells) {
    std::vector<std::string> files{
        tmx(tmx_csv("\r\n1,0,<!-- a note -->\r\n3758096386,268435459\r\n")),
        tmx(tmx_layer("", "<tile gid='1'/><tile/><tile gid='3758096386'/><tile gid='268435459'/>")),
        tmj(R"({"type":"tilelayer", "width":2, "height":2, "data":[1,0,3758096386,268435459]})")};
    for (const auto& [compression, data] : packed_gids()) {
        files.push_back(packed_tmx(compression, data));
        files.push_back(packed_tmj(compression, data));
    }
    for (const std::string& file : files)
        EXPECT_EQ(cell_list(tiled_map(file)), "0,0=1 0,1=2hvd 1,1=3 ") << file;
}

TEST(Tiled, DataMustHoldExactlyTheDeclaredCells) {
    for (const auto& [compression, data] : packed_gids()) {
        EXPECT_THAT(tiled_refusal(packed_tmj(compression, data, 1)), HasSubstr("more than the 2"));
        EXPECT_THAT(tiled_refusal(packed_tmj(compression, data, 3)), HasSubstr("4 of the 6"));
        EXPECT_THAT(tiled_refusal(packed_tmx(compression, data.substr(0, 16))),
                    HasSubstr("the tile data is"));
    }
    EXPECT_THAT(tiled_refusal(tmx("\n" + tmx_csv("1,2,3"))),
                HasSubstr("a.tmx:2: layer 'L': the tile data is cut off"));
    EXPECT_THAT(tiled_refusal(tmx(tmx_csv("1,2,3,4,5"))), HasSubstr("more than the 4"));
    EXPECT_THAT(tiled_refusal(tmx(tmx_csv("1,-2,3,4"))), HasSubstr("'-2', is not a tile id"));
    EXPECT_THAT(tiled_refusal(tmx(tmx_csv("1,2,3,4294967296"))), HasSubstr("is not a tile id"));
    EXPECT_THAT(tiled_refusal(packed_tmx("", "AA!A")), HasSubstr("not base64"));
    EXPECT_THAT(tiled_refusal(packed_tmx("lzma", "AAAA")), HasSubstr("'lzma' is not supported"));
}

TEST(Tiled, AnInfiniteMapIsAsLargeAsItsCells) {
    for (const std::string& file :
         {tmx("<layer><data encoding='csv'><chunk x='-3' y='-1' width='3' height='1'>0,1,0</chunk>"
              "<chunk x='6' y='4' width='1' height='2'>2,0</chunk></data></layer>"
              "<layer><data encoding='csv'/></layer>",
              "infinite='1'"),
          tmj(R"({"type":"tilelayer", "startx":-3, "starty":-1, "chunks":[
                    {"x":-3, "y":-1, "width":3, "height":1, "data":[0,1,0]},
                    {"x":6, "y":4, "width":1, "height":2, "data":[2,0]}]})",
              R"("infinite":true,)")}) {
        const Map map = tiled_map(file);
        EXPECT_EQ(cell_list(map), "-2,-1=1 6,4=2 ");
        EXPECT_EQ(map.bounds, (Box{{-2 * 16, -8}, {7 * 16, 5 * 8}}));
    }
}

TEST(Tiled, LayersInheritFromTheirGroups) {
    const Map map = tiled_map(tmx(R"(
        <group name="a/b" offsetx="1.5" parallaxx="0.5" opacity="0.5" visible="0">
          <properties><property name="p" value="outer"/><property name="q" value="outer"/></properties>
          <group name="c" offsetx="2" offsety="-4" parallaxx="0.5">
            <objectgroup name="d" class="K" offsety="1" opacity="0.5">
              <properties><property name="p" value="own"/></properties>
              <object x="10" y="20"/>
        </objectgroup></group></group>)"));
    ASSERT_EQ(map.layers.size(), 1U);
    const Layer& layer = map.layers[0];
    EXPECT_EQ(layer.groups, (std::vector<std::string>{"a/b", "c"}));
    EXPECT_EQ(layer.kind, "K");
    EXPECT_EQ(layer.parallax, (Vec2{0.25, 1}));
    EXPECT_EQ(layer.opacity, 0.25);
    EXPECT_FALSE(layer.visible);
    EXPECT_EQ(layer.properties, (Properties{{"p", "own"}, {"q", "outer"}}));
    EXPECT_EQ(layer.objects.at(0).points, (Corners{{13.5, 17}}));
}

TEST(Tiled, ObjectsOfEveryShapeTurnClockwiseAboutTheirOrigin) {
    const std::string xml = tmx(tmx_objects(R"(
        <object x="10" y="20" width="4" height="2" rotation="-270"/>
        <object x="10" y="20" rotation="180"><polygon points="0,0 4,0 4,-2.5"/></object>
        <object><polyline points="0,0 1,1"/></object>
        <object width="4" height="2"><ellipse/></object>
        <object width="4" height="2"><capsule/></object>
        <object width="4" height="2"><text>Hi</text></object>
        <object><point/></object> <object/>)"));
    const std::string in_json = tmj(R"({"type":"objectgroup", "objects":[
        {"x":10, "y":20, "width":4, "height":2, "rotation":-270, "ellipse":false},
        {"x":10, "y":20, "rotation":180, "polygon":[{"x":0,"y":0}, {"x":4,"y":0}, {"x":4,"y":-2.5}]},
        {"polyline":[{"x":0,"y":0}, {"x":1,"y":1}]},
        {"width":4, "height":2, "ellipse":true}, {"width":4, "height":2, "capsule":true},
        {"width":4, "height":2, "text":{"text":"Hi"}}, {"point":true}, {}]})");
    for (const std::string& file : {xml, in_json}) {
        const std::vector<Object> objects = tiled_map(file).layers.at(0).objects;
        std::vector<Figure> figures(objects.size());
        for (std::size_t i = 0; i < objects.size(); ++i) figures[i] = objects[i].figure;
        using enum Figure;
        ASSERT_EQ(figures, (std::vector{rectangle, polygon, polyline, ellipse, capsule, text, point,
                                        point}));
        EXPECT_EQ(objects[0].points, (Corners{{10, 20}, {10, 24}, {8, 24}, {8, 20}}));
        EXPECT_EQ(objects[1].points, (Corners{{10, 20}, {6, 20}, {6, 22.5}}));
        EXPECT_EQ(objects[3].points, (Corners{{0, 0}, {4, 0}, {4, 2}, {0, 2}}));
    }
}

TEST(Tiled, AnEllipseWithNoSizeStaysAnEllipse) {
    const Map map = tiled_map(tmx(tmx_objects("<object x='1' y='2'><ellipse/></object>")));
    EXPECT_EQ(map.layers.at(0).objects.at(0).figure, Figure::ellipse);
    EXPECT_EQ(map.layers.at(0).objects.at(0).points, Corners(4, {1, 2}));
}

TEST(Tiled, ATileObjectFollowsItsTilesetsAlignmentOffsetAndItsOwnFlips) {
    const std::vector<Object> objects =
        tiled_map(
            tmx("<tileset firstgid='1' tilewidth='10' tileheight='20'><tileoffset x='1' "
                "y='2'/></tileset>"
                "<tileset firstgid='5' tilewidth='10' tileheight='20' objectalignment='top'/>" +
                tmx_objects("<object gid='1' width='20' height='60'/><object gid='2147483653'/>")))
            .layers.at(0)
            .objects;
    EXPECT_EQ(objects.at(0).points, (Corners{{2, -54}, {22, -54}, {22, 6}, {2, 6}}));
    EXPECT_EQ(objects.at(1).points, (Corners{{5, 0}, {-5, 0}, {-5, 20}, {5, 20}}));
}

TEST(Tiled, TheInstanceWinsThenTheTemplateThenItsOwnTilesetsTile) {
    const SideFiles files{
        {u8"d\u00e9cor/t.tj", R"({"tileset":{"firstgid":1, "source":"s.tsx"}, "object":{"gid":2,
            "name":"T", "width":4, "height":6, "properties":{"a":"template", "b":"template"}}})"},
        {u8"d\u00e9cor/s.tsx", R"(<tileset tilewidth="8" tileheight="8"><tile id="1" class="Spike">
            <properties><property name="b" value="tile"/><property name="c" value="tile"/>
            </properties></tile></tileset>)"}};
    const Map map = tiled_map(
        tmx("<tileset firstgid='1'><tile id='1' type='Wrong'/></tileset>" +
            tmx_objects("<object template='../d&#233;cor/t.tj' x='1' height='2'>"
                        "<properties><property name='a' value='own'/></properties></object>")),
        files);
    const Object& object = map.layers.at(0).objects.at(0);
    EXPECT_EQ(object.name, "T");
    EXPECT_EQ(object.kind, "Spike");
    EXPECT_EQ(object.properties, (Properties{{"a", "own"}, {"b", "template"}, {"c", "tile"}}));
    EXPECT_EQ(object.points, (Corners{{1, -2}, {5, -2}, {5, 0}, {1, 0}}));
    EXPECT_TRUE(object.from_template);
}

TEST(Tiled, NestedPropertiesAreFlattened) {
    const Properties expected{{"text", "a\nb"}, {"c.on", "true"}, {"l.0", "2.5"}, {"l.1.n", "3"}};
    EXPECT_EQ(tiled_map(tmx(R"(<properties><property name="text">a&#10;b</property>
        <property name="c" type="class"><properties><property name="on" value="true"/></properties></property>
        <property name="l" type="list"><item type="float" value="2.5"/>
          <item type="class"><properties><property name="n" value="3"/></properties></item>
        </property></properties>)"))
                  .properties,
              expected);
    EXPECT_EQ(tiled_map(tmj("", R"("properties":[{"name":"text", "value":"a\nb"},
        {"name":"c", "type":"class", "value":{"on":true}},
        {"name":"l", "type":"list", "value":[{"type":"float", "value":2.5},
                                             {"type":"class", "value":{"n":3}}]}],)"))
                  .properties,
              expected);
}

TEST(Tiled, OldJsonKeysItsTilesById) {
    const Map map = tiled_map(
        tmj(R"({"type":"tilelayer", "data":[0,0,0,13]})",
            R"("tilesets":[{"firstgid":3, "tileproperties":{"10":{"solid":false}}, "tiles":{"10":{
            "type":"Ramp", "objectgroup":{"objects":[{"x":1, "width":2, "height":3}]}}}}],)"));
    const TileInfo& tile = map.tiles.at(0);
    EXPECT_EQ(tile.kind, "Ramp");
    EXPECT_EQ(tile.properties, (Properties{{"solid", "false"}}));
    EXPECT_EQ(tile.shapes.at(0).points, (Corners{{1, 0}, {3, 0}, {3, 3}, {1, 3}}));
}

TEST(Tiled, PicturesAreFoundInSheetsCollectionsAndImageLayers) {
    const Map map = tiled_map(tmx(R"(
        <tileset firstgid="1" tilewidth="16" tileheight="8" margin="1" spacing="2">
          <image source="art\sheet.png" trans="ff00ff" width="54" height="20"/></tileset>
        <tileset firstgid="7"><tile id="9" x="2" y="3" width="5" height="6">
          <image source="../one.png" width="30" height="40"/></tile></tileset>)" +
                                      tmx_csv("5,16,0,0") +
                                      "<imagelayer><image source='sky.png'/></imagelayer>",
                                  "backgroundcolor='#80102030'"));
    EXPECT_EQ(map.background, 0x102030U);
    EXPECT_EQ(map.tiles.at(0).picture.file, "maps/art/sheet.png");
    EXPECT_EQ(map.tiles.at(0).picture.source, (Box{{19, 11}, {35, 19}}));
    EXPECT_EQ(map.tiles.at(0).picture.transparent, 0xFF00FFU);
    EXPECT_EQ(map.tiles.at(1).picture.file, "one.png");
    EXPECT_EQ(map.tiles.at(1).picture.source, (Box{{2, 3}, {7, 9}}));
    EXPECT_EQ(map.tiles.at(1).size, (Vec2{5, 6}));
    EXPECT_EQ(map.layers.at(1).picture.file, "maps/sky.png");
}

TEST(Tiled, ATileFittedToTheGridTakesItsShapesAlong) {
    const Map map = tiled_map(
        tmx("<tileset tilewidth='32' tileheight='32' tilerendersize='grid' "
            "fillmode='preserve-aspect-fit'>"
            "<tile id='0'>" +
            tmx_objects("<object x='16' y='32'/>") + "</tile></tileset>" + tmx_csv("1,0,0,0")));
    EXPECT_EQ(map.tiles.at(0).size, (Vec2{8, 8}));
    EXPECT_EQ(map.tiles.at(0).offset, (Vec2{4, 0}));
    EXPECT_EQ(map.tiles.at(0).shapes.at(0).points, (Corners{{4, 8}}));
}

TEST(Tiled, OverlappingTilesComeInRenderOrder) {
    const std::string body = "<tileset tilewidth='32' tileheight='32'/>" + tmx_csv("1,2,3,4");
    EXPECT_EQ(cell_list(tiled_map(tmx(body, "renderorder='left-up'"))), "1,1=4 0,1=3 1,0=2 0,0=1 ");
}

TEST(Tiled, TilesWithoutATilesetGetOneWarning) {
    const Map map = tiled_map(tmx(tmx_csv("7,8,0,0")));
    ASSERT_EQ(map.warnings.size(), 1U);
    EXPECT_THAT(map.warnings[0].message, HasSubstr("no tileset holds tile 7"));
}

TEST(Tiled, OtherKindsOfFileAreRefusedByName) {
    for (const std::string name : {"isometric", "staggered", "hexagonal", "oblique"})
        EXPECT_THAT(tiled_refusal(tmx("", "orientation='" + name + "'")), HasSubstr(name));
    EXPECT_THAT(tiled_refusal("<tileset/>"), HasSubstr("tileset, not a map"));
    EXPECT_THAT(tiled_refusal(R"({"type":"template"})"), HasSubstr("template, not a map"));
    EXPECT_THAT(tiled_refusal("<svg/>"), HasSubstr("not a Tiled map"));
    EXPECT_THAT(tiled_refusal("[1]"), HasSubstr("not a Tiled map"));
    EXPECT_THAT(tiled_refusal(" "), HasSubstr("empty"));
}

TEST(Tiled, AFileCutOffAnywhereSaysSo) {
    for (const std::string& file : {tmx(tmx_csv("1,2,3,4")), packed_tmj("", "AAAA")}) {
        for (std::size_t size = 1; size < file.size(); ++size)
            EXPECT_THAT(tiled_refusal(file.substr(0, size)), HasSubstr("cut off")) << size;
    }
}

TEST(Tiled, SideFileProblemsNameTheFile) {
    const std::string uses_tileset = tmx("<tileset source='s.tsx'/>");
    EXPECT_THAT(tiled_refusal(uses_tileset),
                AllOf(HasSubstr("a.tmx:1"), HasSubstr("s.tsx"), HasSubstr("no such file")));
    EXPECT_THAT(tiled_refusal(uses_tileset,
                              {{"maps/s.tsx", "<tileset\n>\n<image width='1,5'/></tileset>"}}),
                AllOf(HasSubstr("s.tsx:3"), HasSubstr("decimal comma")));
    EXPECT_THAT(tiled_refusal(uses_tileset, {{"maps/s.tsx", "<tileset source='s.tsx'/>"}}),
                HasSubstr("cycle"));
    const std::string uses_itself = tmx("<tileset source='a.tmx'/>");
    EXPECT_THAT(tiled_refusal(uses_itself, {{"maps/a.tmx", uses_itself}}), HasSubstr("cycle"));
    EXPECT_THAT(tiled_refusal(tmx(tmx_objects("<object template='t.tx'/>")),
                              {{"maps/t.tx", "<template><object template='t.tx'/></template>"}}),
                HasSubstr("cycle"));
}

TEST(Tiled, SizesPastTheLimitsAreRefused) {
    const auto expect_limit = [](const std::string& body, const std::string& words,
                                 const SideFiles& files = {}) {
        EXPECT_THAT(tiled_refusal(tmx(body), files), AllOf(HasSubstr("limit"), HasSubstr(words)));
    };
    expect_limit("<layer width='4097' height='4096'><data/></layer>", "cells");
    expect_limit("<layer width='1e12' height='1'><data/></layer>", "width");
    expect_limit(times(1025, "<imagelayer/>"), "layers");
    expect_limit(times(65, "<group>") + times(65, "</group>"), "groups nest");
    expect_limit(times(65, "<properties><property>") + times(65, "</property></properties>"),
                 "properties nest");
    expect_limit(tmx_objects("<object x='1e9'/>"), "'x'");
    expect_limit(tmx_objects("<object x='9e7' width='9e7'/>"), "pixels");
    const std::string instances = tmx_objects(times(3000, "<object template='t.tx'/>"));
    expect_limit(instances, "points",
                 {{"maps/t.tx", "<template><object><polygon points='" + times(2000, "1,1 ") +
                                    "'/></object></template>"}});
    expect_limit(
        instances, "names",
        {{"maps/t.tx", "<template><object name='" + times(50000, "n") + "'/></template>"}});
}

}  // namespace
}  // namespace hangtime::map
