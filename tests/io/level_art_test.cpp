#include <gmock/gmock.h>

#include "io/map/art.hpp"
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

    LevelArt art() const { return make_art(map, {{0, 160}, 16}); }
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

}  // namespace
}  // namespace hangtime::map
