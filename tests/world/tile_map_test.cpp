#include <string>

#include <hangtime/world/mover.hpp>
#include <hangtime/world/queries.hpp>

#include "support/runner.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

TEST(TileMap, ReadsRowsFromTheTopAndPadsShortOnes) {
    const TileMap map = TileMap::from_rows({"^", "P =", "#/\\HG"}).value();
    EXPECT_EQ(map.width(), 5);
    EXPECT_EQ(map.height(), 3);
    EXPECT_EQ(map.at(0, 2), Tile::hazard);
    EXPECT_EQ(map.at(4, 2), Tile::empty);
    EXPECT_EQ(map.at(2, 1), Tile::one_way);
    EXPECT_EQ(map.at(2, 0), Tile::slope_down);
    EXPECT_EQ(map.at(-1, 0), Tile::empty);
}

TEST(TileMap, NamesAnUnknownCharacterAndWhereItIs) {
    const Problem problem = TileMap::from_rows({"###", "#é#"}).error();
    EXPECT_EQ(problem.line, 2);
    EXPECT_THAT(problem.message, HasSubstr("'é' in column 2"));
}

TEST(TileMap, RefusesASizePastItsLimits) {
    EXPECT_THAT(TileMap::from_rows({std::string(32769, '#')}).error().message, HasSubstr("32768"));
    EXPECT_FALSE(TileMap{}.assign(4097, 4096).ok());
    EXPECT_FALSE(TileMap{}.assign(-1, 1).ok());
    EXPECT_FALSE(TileMap{}.assign(1, 1, {Tile{999}}).ok());
}

TEST(TileMap, KnowsTheInsideOfItsShapes) {
    const TileMap map = TileMap::from_rows({"#/="}).value();
    EXPECT_TRUE(map.solid_at({0.5, 0.5}, all_layers));
    EXPECT_FALSE(map.solid_at({0.5, 0.5}, 2));
    EXPECT_TRUE(map.solid_at({1.7, 0.5}, all_layers));
    EXPECT_FALSE(map.solid_at({1.3, 0.5}, all_layers));
    EXPECT_FALSE(map.solid_at({2.5, 0.9}, all_layers));
    EXPECT_FALSE(map.solid_at({-0.5, 0.5}, all_layers));
}

TEST(TileMap, AChangedTileOpensAndClosesTheWayEvenAcrossAChunkBorder) {
    TileMap map = TileMap::from_rows({"................##", std::string(18, '#')}).value();
    Runner runner{map, {12, 1}};
    EXPECT_EQ(runner.hold(60, right).position().x, 15.625);
    EXPECT_TRUE(map.set(16, 1, Tile::empty));
    EXPECT_EQ(runner.hold(60, right).position(), (Vec2{16.625, 1}));
    EXPECT_TRUE(map.set(15, 1, Tile::solid));
    EXPECT_EQ(runner.hold(60, left).position(), (Vec2{16.375, 1}));
    EXPECT_FALSE(map.set(18, 0, Tile::solid));
}

TEST(TileMap, HasAllFourOuterSidesAtAnySizeWithOrWithoutChanges) {
    for (const int side : {1, 15, 16, 17, 32, 40, 48}) {
        TileMap map;
        map.assign(side, side, std::vector(static_cast<std::size_t>(side * side), Tile::solid))
            .value();
        TileChanges changes;
        if (side > 1) changes.set(map, 1, 1, Tile::empty);
        const TileMapView changed{map, changes};
        for (const World* world : std::array<const World*, 2>{&map, &changed}) {
            for (int cell = 0; cell < side; ++cell) {
                const double along = cell + 0.5;
                // Each box is a quarter of a tile from the map, and is cast one tile towards it.
                for (const auto& [middle, motion] : {std::pair<Vec2, Vec2>{{-0.5, along}, {1, 0}},
                                                     {{side + 0.5, along}, {-1, 0}},
                                                     {{along, -0.5}, {0, 1}},
                                                     {{along, side + 0.5}, {0, -1}}}) {
                    const auto hit = box_cast(*world, Box{middle, middle}.grown(0.25), motion);
                    ASSERT_TRUE(hit) << side << " tiles, from " << middle.x << ' ' << middle.y;
                    EXPECT_DOUBLE_EQ(hit->fraction, 0.25);
                }
            }
        }
    }
}

TEST(TileMap, TakesTilesOfAnyShapeWithinTheCell) {
    TileMap map = TileMap::from_rows({"...", "###"}).value();
    const Tile half = map.define({{Shape::box({{0, 0}, {1, 0.5}})}}).value();
    map.set(1, 1, half);
    EXPECT_EQ(Runner(map, {1.5, 4}).until(Event::land).position().y, 1.5);
    EXPECT_FALSE(map.define({{Shape::box({{0, 0}, {1, 1.5}})}}).ok());
}

}  // namespace
}  // namespace hangtime::test
