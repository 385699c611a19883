// What names and flags in an editor's file are taken to mean.
#include "drawn_level.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string bottom_row = "0,0,0,0, 0,0,0,0, 1,1,1,1";
const std::string top_left = "1,0,0,0, 0,0,0,0, 0,0,0,0";
const std::string four_tiles = "0,0,0,0, 0,0,0,0, 1,2,3,4";
const std::string ground = tile_layer("Ground", bottom_row);

std::string tile_with(int id, const std::string& kind, const Files& properties = {}) {
    return "<tile id=\"" + std::to_string(id) + "\" type=\"" + kind + "\">" +
           properties_xml(properties) + "</tile>";
}

TEST(LevelMeaning, ALayerIsNamedByWholeWords) {
    const Files expected{{"Walls", "#"},       {"main_terrain2", "#"},     {"Background", "."},
                         {"Underground", "."}, {"Don't Touch", "^"},       {"water/spikes", "^"},
                         {"LADDERS", "H"},     {"JumpThru", "="},          {"semi-solid", "="},
                         {"OneWayWalls", "="}, {"Platforms", "="},         {"back wall", "."},
                         {"Trapeze", "."},     {"Player Death Zones", "^"}};
    for (const auto& [name, symbol] : expected)
        EXPECT_EQ(as_rows(drawn(ground + tile_layer(name, top_left)).level),
                  symbol + "... .... ####")
            << name;
}

TEST(LevelMeaning, HiddenLayersCollideAndParallaxLayersDoNot) {
    const auto rows = [](const std::string& layer) { return as_rows(drawn(ground + layer).level); };
    EXPECT_EQ(rows(tile_layer("Walls", top_left, "visible=\"0\"")), "#... .... ####");
    EXPECT_EQ(rows(tile_layer("Walls", top_left, "parallaxx=\"0.5\"")), ".... .... ####");
    EXPECT_EQ(rows("<group name=\"decor\">" + tile_layer("Walls", top_left) + "</group>"),
              ".... .... ####");
    EXPECT_EQ(rows("<group name=\"Hazards\">" + tile_layer("one", top_left) + "</group>"),
              "^... .... ####");
}

TEST(LevelMeaning, APropertyBeatsAClassAndAClassBeatsTheLayer) {
    const std::string tiles = tile_with(0, "Spike", {{"ladder", "True"}}) + tile_with(1, "Spike") +
                              tile_with(2, "", {{"collides", "false"}}) +
                              tile_with(3, "", {{"isSpike", "false"}, {"deathSound", "1"}});
    EXPECT_EQ(as_rows(drawn(tile_layer("Ground", four_tiles), tiles).level), ".... .... H^.#");
}

TEST(LevelMeaning, TilesCanBeMarkedInALayerWhoseNameSaysNothing) {
    const std::string tiles = tile_with(0, "", {{"collider", ""}}) +
                              tile_with(1, "", {{"TileType", "Ladder"}}) +
                              tile_with(2, "", {{"nez:isOneWayPlatform", "true"}});
    EXPECT_EQ(as_rows(drawn(tile_layer("main", four_tiles), tiles).level), ".... .... #H=.");
}

TEST(LevelMeaning, ALayerTakesFlagsToo) {
    const std::string layers =
        tile_layer("a", bottom_row, "", properties_xml({{"collidable", "true"}})) +
        tile_layer("Walls", top_left, "", properties_xml({{"solid", "false"}}));
    EXPECT_EQ(as_rows(drawn(layers).level), ".... .... ####");
}

TEST(LevelMeaning, ACollisionLayerMakesTheOtherTileLayersArt) {
    const std::string others = tile_layer("Walls", top_left) +
                               tile_layer("Platforms", "0,1,0,0, 0,0,0,0, 0,0,0,0") +
                               tile_layer("OneWay", "0,0,1,0, 0,0,0,0, 0,0,0,0") +
                               tile_layer("Spikes", "0,0,0,1, 0,0,0,0, 0,0,0,0");
    const LevelFile file = drawn(tile_layer("Collision", bottom_row) + others);
    EXPECT_EQ(as_rows(file.level), "..=^ .... ####");
    EXPECT_EQ(file.layers[1].findings[0].why, "layer 'Collision' holds the collision");
    EXPECT_EQ(as_rows(drawn(object_layer("Collision", "") + others).level), "#==^ .... ....");
}

TEST(LevelMeaning, PlatformsAreSolidWhenThereIsNothingElse) {
    const LevelFile file = drawn(tile_layer("Platforms", bottom_row) + tile_layer("a", top_left));
    EXPECT_EQ(as_rows(file.level), ".... .... ####");
    EXPECT_THAT(all_warnings(file), Not(HasSubstr("nothing is marked")));
}

TEST(LevelMeaning, WithNothingMarkedTheTilesAreSolidAndThatIsSaid) {
    const LevelFile file = drawn(tile_layer("Layer 1", bottom_row) + tile_layer("Sky", top_left));
    EXPECT_EQ(as_rows(file.level), ".... .... ####");
    EXPECT_THAT(all_warnings(file), HasSubstr("a.tmx: nothing is marked as solid, so all tiles"));

    const std::string shaped =
        R"(<tile id="1"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>)";
    EXPECT_EQ(as_rows(drawn(tile_layer("Layer 1", four_tiles), shaped).level), ".... .... .#..");
    const std::string box = R"(<object x="0" y="32" width="32" height="16"/>)";
    EXPECT_EQ(as_rows(drawn(object_layer("Layer 1", box)).level), ".... .... ##..");
}

TEST(LevelMeaning, ObjectsInACollisionLayerKeepTheirOwnMeanings) {
    const LevelFile file = drawn(object_layer("Collision", R"(
        <object x="0" y="32" width="64" height="16"/>
        <object type="platform" x="0" y="16"><polyline points="0,0 16,0"/></object>
        <object name="spikes" x="16" y="16" width="16" height="16"/>
        <object type="Coin" x="32" y="16" width="16" height="16"/>
        <object type="goal" x="48" y="16" width="16" height="16"/>
        <object name="note" x="8" y="8"><point/></object>)"));
    EXPECT_EQ(as_rows(file.level), ".... =^.G ####");
    ASSERT_EQ(file.level.objects.size(), 2U);
    EXPECT_EQ(file.level.objects[0].kind, "Coin");
    EXPECT_THAT(file.level.objects[1].shape.points, testing::ElementsAre(Vec2{0.5, 2.5}));
}

TEST(LevelMeaning, WhereTileObjectsHaveABodyTypeThoseWithNoneArePictures) {
    const std::string post = R"(<object gid="1" x="16" y="48"/>)";
    const std::string slab =
        R"(<object gid="1" x="0" y="48">)" + properties_xml({{"bodyType", "static"}}) + "</object>";
    EXPECT_EQ(as_rows(drawn(object_layer("ground", post)).level), ".... .... .#..");
    EXPECT_EQ(as_rows(drawn(object_layer("ground", post + slab)).level), ".... .... #...");
}

TEST(LevelMeaning, TheSurestSpawnWinsAndPutsTheFeetAtItsBottomMiddle) {
    const std::string start = R"(<object name="start" x="8" y="8"/>)";
    const std::string player = R"(<object type="Player" x="16" y="0" width="16" height="32"/>)";
    const std::string surest = R"(<object name="player_spawn" x="40" y="24"/>)";
    const auto spawn = [](const std::string& layers) { return drawn(ground + layers).level.spawn; };
    EXPECT_EQ(spawn(object_layer("a", start)), (Vec2{0.5, 2.5}));
    EXPECT_EQ(spawn(object_layer("a", start + player)), (Vec2{1.5, 1}));
    EXPECT_EQ(spawn(object_layer("a", player + surest + start)), (Vec2{2.5, 1.5}));
    EXPECT_EQ(spawn(object_layer("spawnpoints", R"(<object name="FireStarter" x="8" y="8"/>
                                                   <object x="56" y="16"/>)")),
              (Vec2{3.5, 2}));
    EXPECT_THAT(all_warnings(drawn(ground + object_layer("a", player + player))),
                HasSubstr("there are 2 spawns"));
}

TEST(LevelMeaning, WithNoSpawnASafeSpotOnTheGroundIsChosenAndThatIsSaid) {
    const LevelFile file = drawn(tile_layer("Ground", "1,0,0,0, 1,0,0,0, 1,1,1,1") +
                                 tile_layer("Spikes", "0,0,0,0, 0,1,0,0, 0,0,0,0"));
    EXPECT_EQ(file.level.spawn, (Vec2{2.5, 1}));
    EXPECT_THAT(all_warnings(file), HasSubstr("starting on the ground, at 2.5, 1"));
    EXPECT_EQ(drawn("").level.spawn, (Vec2{2, 1.5}));
    EXPECT_THAT(all_warnings(drawn("")), HasSubstr("in the centre"));
}

TEST(LevelMeaning, AMappingOverridesTheGuessesAndNamesItsOwnMistakes) {
    const std::string mapping =
        "spawn = [1, 2]\n[layers]\nbackground = 'solid'\nwalls = 'scenery'\n"
        "wals = 'solid'\n[names]\ngoo = 'hazard'\nwals = 'solid'\n";
    const LevelFile file =
        drawn(tile_layer("Background", four_tiles) + tile_layer("Walls", top_left),
              tile_with(1, "Goo", {{"solid", "true"}}), mapping);
    EXPECT_EQ(as_rows(file.level), ".... .... #^##");
    EXPECT_EQ(file.level.spawn, (Vec2{1, 2}));
    EXPECT_EQ(all_warnings(file),
              "a.tmx: the mapping names 'wals', but nothing in this level is called that\n");
    EXPECT_THAT(file.sources, testing::ElementsAre("a.tmx", "a.hangtime.toml"));
    EXPECT_EQ(
        as_rows(
            drawn(tile_layer("Ground", "0,0,0,0, 0,0,0,0, 1,0,0,1"), "", "tile_size = 8").level),
        "........ ........ ........ ........ ##....## ##....##");
}

std::string ldtk_of(const Files& layers) {
    std::string instances;
    for (const auto& [name, cells] : layers) {
        instances += instances.empty() ? "" : ",";
        instances.append(R"({"__type":"IntGrid","__gridSize":16,"__cWid":6,"__cHei":1,)")
            .append(R"("layerDefUid":1,"__identifier":")")
            .append(name)
            .append(R"(","intGridCsv":[)")
            .append(cells) += "]}";
    }
    return R"({"jsonVersion":"1.5.3","defaultGridSize":16,"defs":{"tilesets":[],"layers":[
        {"uid":1,"intGridValues":[{"value":3,"identifier":"Platform"},{"value":1,"identifier":"dirt"},
        {"value":2,"identifier":"water"},{"value":4,"identifier":null},
        {"value":5,"identifier":"slope_up"},{"value":6,"identifier":"ladder"}]}]},
        "levels":[{"identifier":"A","pxWid":96,"pxHei":16,"layerInstances":[)" +
           instances + "]}]}";
}

TEST(LevelMeaning, IntGridValuesGoByTheirIdentifiers) {
    const auto rows = [](const Files& layers, const std::string& mapping = "") {
        const Files files{{"a.json", ldtk_of(layers)}, {"a.hangtime.toml", mapping}};
        return as_rows(open_from(files, "a.json").value().level);
    };
    EXPECT_EQ(rows({{"IntGrid", "1,2,3,4,5,6"}}), "#^=#/H");
    EXPECT_EQ(rows({{"Walls", "1,0,0,0,0,0"}, {"Pipes", "0,1,0,0,0,0"}, {"Spikes", "0,0,4,0,0,0"}}),
              "#.^...");
    EXPECT_EQ(rows({{"Walls", "1,2,3,4,0,0"}}, "[names]\n4 = 'goal'\nwater = 'hazard'"), "#^=G..");
}

TEST(LevelMeaning, AValueIsSceneryWhereTagsMarkTheSolidsAndNeverItsTiles) {
    const std::string project = R"({"jsonVersion":"1.5.3","defaultGridSize":16,"defs":{"layers":[],
        "tilesets":[{"uid":7,"tileGridSize":16,"__cWid":2,"__cHei":1,
                     "enumTags":[{"enumValueId":"Solid","tileIds":[0]}]}]},
        "levels":[{"identifier":"A","pxWid":48,"pxHei":16,"layerInstances":[
          {"__identifier":"Tiles","__type":"IntGrid","__gridSize":16,"__cWid":3,"__cHei":1,
           "__tilesetDefUid":7,"intGridCsv":[1,2,1],"autoLayerTiles":[
             {"px":[0,0],"src":[0,0],"t":0,"f":0},{"px":[16,0],"src":[16,0],"t":1,"f":0}]}]}]})";
    EXPECT_EQ(as_rows(open_from({{"a.ldtk", project}}, "a.ldtk").value().level), "#.#");
}

TEST(LevelFormat, IsToldFromTheContent) {
    EXPECT_EQ(open_from({{"a.txt", "\xEF\xBB\xBF\r\n" + small_tmx("")}}, "a.txt")->format, "tiled");
    EXPECT_EQ(open_from({{"a", ldtk_of({})}}, "a")->format, "ldtk");
    EXPECT_EQ(open_from({{"a", "P\n#"}}, "a")->format, "text");
    EXPECT_EQ(to_string(open_from({{"a.tmx", ""}}, "a.tmx").error()), "a.tmx: it is empty");
    EXPECT_EQ(to_string(open_from({{"a.tmx", small_tmx("")}}, "a.tmx", {.mapping = "m"}).error()),
              "m: there is no such file");
}

}  // namespace
}  // namespace hangtime::test
