#include <gmock/gmock.h>

#include "drawn_level.hpp"
#include "io/map/build.hpp"
#include "support/printers.hpp"

namespace hangtime::map {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

/// A map of 10 x 10 cells of 16 pixels, with one layer and one tile.
struct MapArt : testing::Test {
    Map map{.grid = 16,
            .tiles = {{.size = {16, 16}, .picture = {"tiles.png", {{32, 0}, {48, 16}}}}},
            .layers = {{.cell_size = {16, 16}}}};
    Layer& layer = map.layers[0];

    LevelArt art() const {
        const LevelMapping mapping;
        return make_art(map, {{0, 160}, 16}, Interpreter{map, mapping});
    }
    std::vector<ArtQuad> quads(const Box& view = {{}, {10, 10}}) const {
        return art().layers.at(0).quads_in(view);
    }
};

TEST_F(MapArt, ACellIsDrawnWhereItIsWithYTurnedUp) {
    layer.cells = {{2, 1}};
    ASSERT_THAT(quads(), SizeIs(1));
    EXPECT_THAT(quads()[0].corners, ElementsAre(Vec2{2, 9}, Vec2{3, 9}, Vec2{3, 8}, Vec2{2, 8}));
    EXPECT_EQ(quads()[0].source, (Box{{32, 0}, {48, 16}}));
}

TEST_F(MapArt, FlipsMirrorAndTurnAsInTiled) {
    const auto corners = [&](Flips flips) {
        layer.cells = {{0, 9, 0, flips}};
        return quads().at(0).corners;
    };
    const Vec2 top_left{0, 1};
    const Vec2 top_right{1, 1};
    const Vec2 low_right{1, 0};
    const Vec2 low_left{0, 0};
    EXPECT_THAT(corners({.horizontal = true}),
                ElementsAre(top_right, top_left, low_left, low_right));
    EXPECT_THAT(corners({.vertical = true}), ElementsAre(low_left, low_right, top_right, top_left));
    // Tiled stores a quarter turn clockwise as these two.
    EXPECT_THAT(corners({.horizontal = true, .diagonal = true}),
                ElementsAre(top_right, low_right, low_left, top_left));
}

TEST_F(MapArt, CellsOfOneTileKeepTheirOwnFlipsAndShifts) {
    layer.cells = {{0, 0}, {1, 0, 0, {.horizontal = true}}, {2, 0, 0, {}, {4, -8}}, {3, 0}};
    std::vector<Vec2> starts;
    for (const ArtQuad& quad : quads()) starts.push_back(quad.corners[0]);
    EXPECT_THAT(starts, ElementsAre(Vec2{0, 10}, Vec2{2, 10}, Vec2{2.25, 10.5}, Vec2{3, 10}));
}

TEST_F(MapArt, ATallTileStandsOnItsCellAndIsSeenWhenOnlyItsTopIsInView) {
    map.tiles[0].size = {16, 48};
    map.tiles[0].offset = {8, 0};
    layer.offset = {0, -16};
    layer.cells = {{0, 9}};
    EXPECT_THAT(quads({{0, 3.5}, {1, 5}}).at(0).corners,
                ElementsAre(Vec2{0.5, 4}, Vec2{1.5, 4}, Vec2{1.5, 1}, Vec2{0.5, 1}));
}

TEST_F(MapArt, OnlyTheCellsInViewOfALargeLayerComeBackAndInOrder) {
    for (int y = 0; y < 10; ++y) {
        for (int x = 0; x < 1000; ++x) layer.cells.push_back({x, y});
    }
    const auto seen = quads({{126.5, 2.5}, {129.5, 4.5}});
    ASSERT_THAT(seen, SizeIs(4 * 3));
    EXPECT_EQ(seen.front().corners[0], (Vec2{126, 5}));
    EXPECT_EQ(seen.back().corners[0], (Vec2{129, 3}));
}

TEST_F(MapArt, ParallaxMovesALayerByItsShareOfTheWayFromTheMapsTopLeft) {
    layer.cells = {{0, 0}};
    layer.parallax = {0.5, 0};
    EXPECT_EQ(quads({{-5, 5}, {5, 15}}).at(0).corners[0], (Vec2{0, 10}));
    EXPECT_EQ(quads({{1, 95}, {11, 105}}).at(0).corners[0], (Vec2{3, 100}));
    EXPECT_THAT(quads({{8, 5}, {18, 15}}), IsEmpty());
}

TEST_F(MapArt, HiddenLayersAndThoseWithNoPicturesAreLeftOut) {
    layer.cells = {{0, 0}};
    map.tiles.emplace_back();
    map.layers.resize(4, Layer{layer});
    map.layers[0].visible = false;
    map.layers[1].opacity = 0;
    map.layers[2].cells[0].tile = 1;
    map.layers[3].opacity = 0.25;
    ASSERT_THAT(art().layers, SizeIs(1));
    EXPECT_EQ(art().layers[0].opacity, 0.25);
}

TEST_F(MapArt, AnImageIsListedOnceForEachTransparentColour) {
    map.tiles.resize(3, TileInfo{map.tiles[0]});
    map.tiles[2].picture.transparent = 0xff00ff;
    layer.cells = {{0, 0, 0}, {1, 0, 1}, {2, 0, 2}};
    ASSERT_THAT(art().images, SizeIs(2));
    EXPECT_EQ(art().images[quads().at(1).image].transparent, std::nullopt);
    EXPECT_EQ(art().images[quads().at(2).image].transparent, 0xff00ffU);
}

TEST_F(MapArt, AnImageLayerOfUnknownSizeIsSeenFarFromItsCorner) {
    layer.picture.file = "sky.png";
    layer.offset = {16, 0};
    const ArtQuad quad = quads({{100, 0}, {110, 5}}).at(0);
    EXPECT_TRUE(quad.per_pixel);
    EXPECT_EQ(quad.corners[2], (Vec2{1 + 1.0 / 16, 10 - 1.0 / 16}));
}

TEST_F(MapArt, AVisibleTileObjectIsDrawnAtItsCorners) {
    const Object turned{.points = {{32, 0}, {32, 16}, {0, 16}, {0, 0}}, .tile = 0};
    layer.objects = {turned, turned, {.points = turned.points}};
    layer.objects[1].visible = false;
    ASSERT_THAT(quads(), SizeIs(1));
    EXPECT_THAT(quads()[0].corners, ElementsAre(Vec2{2, 10}, Vec2{2, 9}, Vec2{0, 9}, Vec2{0, 10}));
}

/// The first layer of a map of 4 x 3 cells, whose tiles are side by side in one image.
ArtLayer tiled_art(const std::string& layers, const std::string& attributes = "") {
    const std::string map = "<map width='4' height='3' tilewidth='16' tileheight='16' " +
                            attributes +
                            "><tileset><image source='t.png' width='64' height='16'/><tile "
                            "id='3'><animation><frame tileid='2'/></animation></tile></tileset>" +
                            layers + "</map>";
    return test::open_from({{"a", map}}, "a", {.art = true}).value().art.layers.at(0);
}

constexpr Box whole_map{{0, 0}, {4, 3}};

TEST(TiledArt, ObjectsAreDrawnTopDownUnlessTheirLayerSaysByIndex) {
    const std::string objects =
        "><object gid='1' y='40' opacity='0.5'/><object gid='2' y='20' type='pickup'/><object "
        "gid='4' y='40'/></objectgroup>";
    const auto tiles = [&](const std::string& order) {
        std::vector<double> shown;
        const ArtLayer art = tiled_art("<objectgroup " + order + objects);
        for (const ArtQuad& quad : art.quads_in(whole_map)) shown.push_back(quad.source.min.x / 16);
        return shown;
    };
    EXPECT_THAT(tiles(""), ElementsAre(1, 0, 2));  // The last shows its animation's first frame.
    EXPECT_THAT(tiles("draworder='index'"), ElementsAre(0, 1, 2));
    const std::vector<ArtQuad> quads = tiled_art("<objectgroup " + objects).quads_in(whole_map);
    EXPECT_EQ(std::pair(quads.at(0).opacity, quads[0].dynamic), std::pair(1.0, true));
    EXPECT_EQ(std::pair(quads.at(1).opacity, quads[1].dynamic), std::pair(0.5, false));
}

TEST(TiledArt, TintsMultiplyImagesRepeatAndParallaxHasAnOrigin) {
    const ArtLayer layer = tiled_art(
        "<group tintcolor='#33ffff00'><imagelayer tintcolor='#00ffff' repeatx='1' offsetx='8' "
        "parallaxx='0.5'>"
        "<image source='sky.png' width='32' height='16'/></imagelayer></group>",
        "parallaxoriginx='32'");
    EXPECT_EQ(layer.tint, (Color{0, 1, 0}));
    EXPECT_EQ(layer.opacity, 0.2);
    std::vector<Vec2> starts;
    for (const ArtQuad& quad : layer.quads_in(whole_map)) starts.push_back(quad.corners[0]);
    EXPECT_THAT(starts, ElementsAre(Vec2{-1.5, 3}, Vec2{0.5, 3}, Vec2{2.5, 3}));
}

/// The one layer of a level of 64 x 48 pixels, at one pixel to a tile.
ArtLayer ldtk_art(const std::string& definitions, const std::string& layer) {
    const std::string project =
        R"({"jsonVersion": "1.5.3", "defs": {"tilesets": [{"uid": 1, "relPath": "t.png"}], )" +
        definitions +
        R"(}, "levels": [{"identifier": "L", "pxWid": 64, "pxHei": 48, "layerInstances": [{"__gridSize": 16, "layerDefUid": 2, )" +
        layer + "}]}]}";
    return test::open_from({{"a", project}, {"a.hangtime.toml", "tile_size = 1"}}, "a",
                           {.art = true})
        .value()
        .art.layers.at(0);
}

TEST(LdtkArt, AnEntitysPictureFillsItsBoxAsItsModeSays) {
    using Parts = std::vector<std::pair<Box, Box>>;  // In the image, and in the level.
    // A picture of 16 x 16, in a box from (0, 0) to (32, 8) with its pivot at the bottom middle.
    const auto parts = [](const std::string& mode) {
        const ArtLayer layer = ldtk_art(
            R"("entities": [{"uid": 3, "tileOpacity": 0.5, "nineSliceBorders": [0, 4, 0, 2], "tileRenderMode": ")" +
                mode + "\"}]",
            R"("__type": "Entities", "entityInstances": [{"defUid": 3, "px": [16, 48], "__pivot": [0.5, 1], "width": 32, "height": 8,
                "__tile": {"tilesetUid": 1, "x": 0, "y": 0, "w": 16, "h": 16}}])");
        Parts found;
        for (const ArtQuad& quad : layer.quads_in({{}, {64, 48}})) {
            EXPECT_EQ(quad.opacity, 0.5);
            found.emplace_back(quad.source, Box{quad.corners[3], quad.corners[1]});
        }
        return found;
    };
    const Box all{{0, 0}, {16, 16}};
    EXPECT_EQ(parts("Stretch"), (Parts{{all, {{0, 0}, {32, 8}}}}));
    EXPECT_EQ(parts("FitInside"), (Parts{{all, {{12, 0}, {20, 8}}}}));
    EXPECT_EQ(parts("Cover"), (Parts{{{{0, 12}, {16, 16}}, {{0, 0}, {32, 8}}}}));
    EXPECT_EQ(parts("FullSizeCropped"), (Parts{{{{0, 8}, {16, 16}}, {{8, 0}, {24, 8}}}}));
    EXPECT_EQ(parts("FullSizeUncropped"), (Parts{{all, {{8, 0}, {24, 16}}}}));
    const auto strip = [](double from, double to, double place) {
        return std::pair{Box{{from, 0}, {to, 8}}, Box{{place, 0}, {place + to - from, 8}}};
    };
    EXPECT_EQ(parts("Repeat"), (Parts{strip(0, 16, 0), strip(0, 16, 16)}));
    EXPECT_EQ(parts("NineSlice"), (Parts{strip(0, 2, 0), strip(2, 12, 2), strip(2, 12, 12),
                                         strip(2, 8, 22), strip(12, 16, 28)}));
}

TEST(LdtkArt, TilesHaveTheirOwnAlphaAndParallaxScalesALayerOrCentresIt) {
    const auto quads = [](const std::string& scaling) {
        return ldtk_art(
                   R"("layers": [{"uid": 2, "parallaxFactorX": 0.5, "parallaxScaling": )" +
                       scaling + "}]",
                   R"("__type": "Tiles", "__tilesetRelPath": "t.png", "gridTiles": [{"px": [16, 0], "src": [0, 0], "t": 0, "a": 0.25}, {"px": [32, 0], "src": [0, 0], "t": 0}])")
            .quads_in({{}, {64, 48}});
    };
    EXPECT_EQ(quads("true").at(0).opacity, 0.25);
    EXPECT_EQ(quads("true").at(1).opacity, 1);
    // At half size, and moved by half of the 32 pixels to the middle of the view.
    EXPECT_THAT(quads("true").at(0).corners,
                ElementsAre(Vec2{24, 48}, Vec2{32, 48}, Vec2{32, 40}, Vec2{24, 40}));
    EXPECT_THAT(quads("false").at(0).corners,
                ElementsAre(Vec2{16, 48}, Vec2{32, 48}, Vec2{32, 32}, Vec2{16, 32}));
}

}  // namespace
}  // namespace hangtime::map
