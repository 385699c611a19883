// The order of evidence, what is doubtful, and all that a mapping can say about it.
#include <hangtime/config/file.hpp>
#include <hangtime/io/mapping_file.hpp>
#include <hangtime/io/world_file.hpp>
#include <hangtime/things/things.hpp>

#include "drawn_level.hpp"
#include "support/process.hpp"

namespace hangtime::test {
namespace {
namespace evidence {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string floor_row = "0,0,0,0, 0,0,0,0, 1,1,1,1";
const std::string corner = "1,0,0,0, 0,0,0,0, 0,0,0,0";
const std::string mixed_row = "0,0,0,0, 0,0,0,0, 1,1,2,3";
const std::string hero = object_layer("Hero", "<object type='Player' x='8' y='32'/>");
const std::string ground = tile_layer("Ground", floor_row) + hero;

std::string tile(int id, const std::string& kind, const Files& properties = {}) {
    return "<tile id='" + std::to_string(id) + "' type='" + kind + "'>" +
           properties_xml(properties) + "</tile>";
}

/// In the cell from (1, 2) to (2, 3).
std::string thing(const std::string& attributes, const Files& properties = {}) {
    return "<object x='16' y='0' width='16' height='16' " + attributes + '>' +
           properties_xml(properties) + "</object>";
}

Meaning meaning_in(const std::string& layer, const std::string& object) {
    return drawn(ground + object_layer(layer, object)).decisions.back().meaning;
}

TEST(Evidence, WhatATileSaysBeatsItsLayer) {
    const std::string tiles = tile(1, "", {{"oneway", "true"}});
    const std::string ledge = "0,2,1,0, 0,0,0,0, 0,0,0,0";
    const LevelFile file = drawn(ground + tile_layer("background", ledge), tiles);
    EXPECT_EQ(as_rows(file.level), ".=.. .... ####");
    EXPECT_THAT(all_warnings(file), HasSubstr("'oneway=true' in layer 'background'"));
    EXPECT_EQ(
        as_rows(drawn(tile_layer("Collision", floor_row) + tile_layer("a", ledge), tiles).level),
        ".=.. .... ####");
}

TEST(Evidence, ALayersOwnNameBeatsWhatSurroundsIt) {
    const auto top_row = [](const std::string& layer) {
        return as_rows(drawn(ground + layer).level);
    };
    EXPECT_EQ(top_row(tile_layer("Sky Walls", corner)), "#... .... ####");
    EXPECT_EQ(top_row(tile_layer("Solid Crates", corner)), "#... .... ####");
    EXPECT_EQ(top_row(tile_layer("No Collision", corner)), ".... .... ####");
    EXPECT_EQ(top_row(tile_layer("non-solid", corner)), ".... .... ####");
    for (const std::string group : {"Sky Castle", "Background"}) {
        EXPECT_EQ(
            top_row("<group name='" + group + "'>" + tile_layer("Collision", corner) + "</group>"),
            "#... .... ####");
    }
    const LevelFile only = drawn(tile_layer("background", floor_row) + hero);
    EXPECT_EQ(as_rows(only.level), ".... .... ####");
    EXPECT_THAT(all_warnings(only), HasSubstr("nothing is marked as solid"));
}

TEST(Evidence, TheLastWordOfANameSaysWhatItIs) {
    using Case = std::pair<std::string, std::string>;
    for (const auto& [kind, meaning] : std::vector<Case>{{"CameraBounds", "camera_room"},
                                                         {"TrapDoor", "door"},
                                                         {"KillTrigger", "hazard"},
                                                         {"Exit", "goal"},
                                                         {"LEVEL_EXIT", "goal"},
                                                         {"coin", "pickup"},
                                                         {"End", "goal"},
                                                         {"changeLevel", "goal"},
                                                         {"FinishZone", "goal"},
                                                         {"door", "goal"},
                                                         {"ExitSign", "scenery"},
                                                         {"WallEnd", "solid"},
                                                         {"CoinItem", "pickup"},
                                                         {"treasure", "pickup"},
                                                         {"Start_Point", "spawn"},
                                                         {"Bouncepad", "spring"},
                                                         {"WallSwitch", "switch"},
                                                         {"Background_Gems", "scenery"},
                                                         {"Mine", "hazard"},
                                                         {"Spikeball", "hazard"},
                                                         {"Begin", "spawn"},
                                                         {"final", "goal"},
                                                         {"Boundary", "solid"},
                                                         {"PatrolWall", "scenery"},
                                                         {"Spring_up", "spring"},
                                                         {"KeyBlue", "key"},
                                                         {"fire_pulsing", "hazard"},
                                                         {"FireLight", "scenery"},
                                                         {"Portal", "goal"},
                                                         {"EnemySpawn", "scenery"},
                                                         {"lvlend", "goal"},
                                                         {"StartPos", "spawn"},
                                                         {"WallTorch", "scenery"},
                                                         {"CamBounds", "camera_room"},
                                                         {"collision_off", "scenery"},
                                                         {"NextLvl", "goal"},
                                                         {"powerup_speed", "pickup"},
                                                         {"Salida", "goal"},
                                                         {"Colisiones", "solid"},
                                                         {"BackgroundWall", "scenery"}})
        EXPECT_EQ(meaning_name(meaning_in("A", thing("type='" + kind + "'"))), meaning) << kind;
    EXPECT_EQ(as_rows(drawn(ground + tile_layer("win", corner)).level), "G... .... ####");
}

TEST(Evidence, AnEnemyIsNeitherAWallNorTheStart) {
    EXPECT_EQ(meaning_in("A", thing("type='Enemy'", {{"solid", "true"}})), Meaning::scenery);
    EXPECT_EQ(meaning_in("Enemies", thing("type='spawn'")), Meaning::scenery);
    const LevelFile file = drawn(tile_layer("Ground", floor_row) +
                                 object_layer("A", thing("type='spawn' name='enemy 1'") +
                                                       thing("type='spawn' name='Pig'") +
                                                       "<object type='spawn' x='56' y='32'/>"));
    EXPECT_EQ(file.level.spawn, (Vec2{3.5, 1}));
    EXPECT_THAT(all_warnings(file), AllOf(HasSubstr("enemies"), HasSubstr("'Pig'")));
}

TEST(Evidence, OnlyTheSurestEndIsTheGoal) {
    const std::string far = "<object type='goal' x='48' y='0' width='16' height='16'/>";
    for (const std::string kind : {"Exit", "door", "flag"}) {
        const std::string other = thing(std::string{"type='"}.append(kind).append("'"));
        const std::string layer = object_layer("A", other + far);
        EXPECT_EQ(as_rows(drawn(ground + layer).level), "...G .... ####");
    }
}

TEST(Evidence, WhatIsUnknownInACollisionLayerIsListedByNameAndCount) {
    const std::string layer = tile_layer("Collision", "2,2,2,0, 0,0,0,0, 1,1,3,4") + hero;
    const LevelFile file =
        drawn(layer, tile(1, "red_inactive") + tile(2, "", {{"Collider", "2"}}) + tile(3, "stone"));
    EXPECT_THAT(
        all_warnings(file),
        AllOf(HasSubstr("'red_inactive' in layer 'Collision' is taken for solid (3 in all)"),
              HasSubstr(R"(values."Collider=2")"), Not(HasSubstr("stone"))));
    EXPECT_THAT(all_warnings(drawn(tile_layer("Collision", mixed_row) + hero)),
                HasSubstr("'2' (1), '3' (1) in layer 'Collision'"));
    EXPECT_EQ(all_warnings(drawn(tile_layer("Ground", mixed_row) + hero)), "");
}

TEST(Evidence, APropertyMayStandForAClass) {
    EXPECT_EQ(meaning_in("A", thing("name='two'", {{"tag", "next_level"}})), Meaning::goal);
    EXPECT_EQ(meaning_in("A", thing("", {{"checkpoint", "end"}})), Meaning::goal);
    EXPECT_EQ(meaning_in("A", thing("name='palm'", {{"role", "platform"}})), Meaning::one_way);
    EXPECT_EQ(meaning_in("A", thing("name='bat'", {{"drops", "coin"}})), Meaning::scenery);
    EXPECT_EQ(meaning_in("A", thing("name='coin'", {{"tag", "wall"}})), Meaning::pickup);
    const LevelFile file =
        drawn(tile_layer("Ground", mixed_row) + hero, tile(1, "", {{"Water", ""}}));
    EXPECT_EQ(as_rows(file.level), ".... .... ##^#");
    EXPECT_THAT(all_warnings(file), HasSubstr("'Water=' in layer 'Ground'"));
}

TEST(Evidence, AnUnknownFlagAmongMarkedTilesIsNotSilentlyAir) {
    const LevelFile file =
        drawn(tile_layer("main", mixed_row) + hero,
              tile(0, "", {{"solid", "true"}}) + tile(1, "", {{"ledge", "true"}}));
    EXPECT_EQ(as_rows(file.level), ".... .... ##..");
    EXPECT_THAT(all_warnings(file), HasSubstr(R"(values."ledge=true")"));
}

TEST(Evidence, MarkedSlopesLeaveTheOtherTilesAsGround) {
    using Case = std::array<std::string, 3>;
    for (const auto& [first, second, row] :
         {Case{"45_up_right", "45_up_left", R"(##/\)"}, Case{"0_1", "1_0", R"(##/\)"},
          Case{"down_left", "down", R"(##/\)"}, Case{"steep", "0.5", "####"}}) {
        const LevelFile file =
            drawn(tile_layer("a", mixed_row) + hero,
                  tile(1, "", {{"slope", first}}) + tile(2, "", {{"slope", second}}));
        EXPECT_EQ(as_rows(file.level), ".... .... " + row) << first;
        EXPECT_THAT(all_warnings(file), HasSubstr("'slope=" + first));
    }
}

TEST(Evidence, AnIntGridOfUnknownValuesLeavesSolidTilesSolid) {
    const auto rows = [](const std::string& value, const std::string& type,
                         const std::string& list) {
        return as_rows(
            open_from({{"a.ldtk", R"({"jsonVersion":"1.5.3","defs":{"tilesets":[
            {"uid":7,"tileGridSize":16,"__cWid":1,"__cHei":1}],"layers":[{"uid":1,
            "intGridValues":[{"value":1,"identifier":")" +
                                      value + R"("}]}]},
            "levels":[{"identifier":"A","pxWid":32,"pxHei":16,"layerInstances":[
            {"__identifier":"Paint","__type":"IntGrid","__gridSize":16,"layerDefUid":1,
            "__cWid":2,"__cHei":1,"intGridCsv":[1,0]},{"__identifier":"Terrain","__gridSize":16,
            "__tilesetDefUid":7,"__type":")" +
                                      type + R"(",")" + list +
                                      R"(":[{"px":[16,0],"src":[0,0],"t":0,"f":0}]}]}]})"}},
                      "a.ldtk")
                .value()
                .level);
    };
    EXPECT_EQ(rows("Mauve", "Tiles", "gridTiles"), "##");
    EXPECT_EQ(rows("Wall", "Tiles", "gridTiles"), "#.");
    EXPECT_EQ(rows("Mauve", "AutoLayer", "autoLayerTiles"), "#.");
}

TEST(Evidence, AnIntGridThatOnlyColoursSolidTilesIsNoDoubt) {
    const LevelFile file = open_from({{"a.ldtk", R"({"jsonVersion":"1.5.3","defs":{"tilesets":[
        {"uid":7,"tileGridSize":16,"__cWid":1,"__cHei":1}],"layers":[{"uid":1,
        "intGridValues":[{"value":1,"identifier":"Mauve"}]}]},
        "levels":[{"identifier":"A","pxWid":32,"pxHei":16,"layerInstances":[
        {"__identifier":"Paint","__type":"IntGrid","__gridSize":16,"layerDefUid":1,
        "__cWid":2,"__cHei":1,"intGridCsv":[1,0]},{"__identifier":"Terrain","__gridSize":16,
        "__tilesetDefUid":7,"__type":"Tiles","gridTiles":[{"px":[0,0],"src":[0,0],"t":0}]}]}]})"}},
                                     "a.ldtk")
                               .value();
    EXPECT_EQ(as_rows(file.level), "#.");
    EXPECT_THAT(all_warnings(file), Not(HasSubstr("Mauve")));
}

TEST(Evidence, TheTilesOfALoneLayerAreListedById) {
    const std::vector<Decision> all = drawn(tile_layer("Ground", mixed_row) + hero).decisions;
    EXPECT_TRUE(all.at(2).doubtful);
    EXPECT_EQ(to_string(all[2].key), "tiles.3");
}

TEST(Evidence, WhatSetsOffAHazardIsHarmless) {
    const std::string sensor = thing("type='Falling_Spike_Sensor'");
    EXPECT_EQ(meaning_in("A", sensor), Meaning::hazard);
    EXPECT_EQ(meaning_in("A", thing("type='FallingSpike'") + sensor), Meaning::scenery);
}

TEST(Evidence, TheHerosSpawnMayHaveAnyName) {
    EXPECT_EQ(meaning_in("A", thing("type='PlayerSpawn' name='boss_left'")), Meaning::spawn);
    EXPECT_EQ(meaning_in("Player", thing("name='Fox'")), Meaning::spawn);
    EXPECT_EQ(meaning_in("Spawns", thing("name='Fox'")), Meaning::scenery);
}

TEST(Evidence, AnAbilityMayNameItsMoveInAnyField) {
    const Level level =
        drawn(ground + object_layer("A", thing("type='Ability'", {{"gift", "DoubleJump"}}))).level;
    EXPECT_THAT(find_property(level.objects.at(0).properties, "move"),
                testing::Pointee(std::string{"air_jump"}));
}

TEST(Evidence, WhatAGameMayTellApartIsAWarning) {
    const std::string flags = properties_xml({{"collidable", "true"}, {"sticky", "true"}});
    using Case = std::pair<std::string, std::string>;
    for (const auto& [layer, warning] :
         {Case{object_layer("A", flags + thing("")), "'sticky' = 'true' is unknown"},
          Case{tile_layer("A", "5,0,0,0, 0,0,0,0, 0,0,0,0"), R"(values."sticky=true")"},
          Case{object_layer("Enemies", thing("name='wall'")), "it may stop the hero as well"},
          Case{tile_layer("Items", "0,0,2,3, 0,0,0,0, 0,0,0,0"),
               "'2' (1), '3' (1) in layer 'Items'"},
          Case{object_layer("Exits", thing("name='Arch'")), "'Arch' is unknown"},
          Case{tile_layer("Exit", "0,0,0,0, 1,0,0,0, 0,0,0,0"), "is in the goal"}}) {
        EXPECT_THAT(all_warnings(drawn(ground + layer, "<tile id='4'>" + flags + "</tile>")),
                    HasSubstr(warning));
    }
}

TEST(Evidence, TheWayInIsNoGoalAndPlayerTwoNoStart) {
    EXPECT_EQ(meaning_in("Exits", thing("name='DoorEntry'")), Meaning::scenery);
    EXPECT_EQ(drawn(object_layer("A", thing("name='player2'")) + ground).level.spawn,
              (Vec2{0.5, 1}));
}

TEST(Evidence, ASawAsAPointKills) {
    const Level level =
        drawn(ground + object_layer("A", "<object type='Saw' x='40' y='32'/>")).level;
    EXPECT_EQ(as_rows(level), ".... ..^. ####");
}

TEST(Evidence, AStartThatCannotBeRightIsAWarning) {
    EXPECT_THAT(all_warnings(drawn(tile_layer("Ground", "0,0,0,0, 0,0,0,0, 0,0,1,1") + hero)),
                HasSubstr("no ground under the spawn"));
    const std::string giant =
        tile_layer("Ground", floor_row) +
        object_layer("A", "<object type='Player' x='0' y='0' width='32' height='32'/>");
    EXPECT_THAT(all_warnings(drawn(giant)), HasSubstr("tile_size = 32"));
    EXPECT_EQ(all_warnings(drawn(giant, "", "tile_size = 32")), "");
}

TEST(Evidence, PathsAreFoundAsOtherGamesWriteThem) {
    const auto travel = [](const std::string& objects, const std::string& mapping = "") {
        const Level level = drawn(ground + object_layer("A", objects), "", mapping).level;
        const Things things = read_things(level);
        if (things.movers.empty()) return level.platforms.at(0).path().offset;
        const PlatformPath& path = things.movers[0].path;
        return path.points.empty() ? path.offset : path.points.back() - path.points.front();
    };
    const std::string refers =
        "<object type='Platform' x='16' y='0' width='16' height='16'><properties>"
        "<property type='object' name='target' value='9'/></properties></object>";
    EXPECT_EQ(travel(refers + "<object id='9' x='56' y='8'><point/></object>"), (Vec2{2, 0}));
    EXPECT_EQ(travel(thing("type='Elevator'", {{"distance", "-32"}, {"vertical", "true"}})),
              (Vec2{0, 2}));
    EXPECT_EQ(travel(thing("type='Saw'", {{"moveX", "3"}})), (Vec2{3, 0}));
    EXPECT_EQ(
        travel("<object type='MovingPlatform' x='8' y='8'><polyline points='0,0 32,16'/></object>"),
        (Vec2{2, -1}));
    EXPECT_EQ(travel(thing("type='Raft'"),
                     "names.Raft = 'moving_platform'\nproperties.Raft.path = [[1, 0], [1, 4]]"),
              (Vec2{1, 4}));
    EXPECT_EQ(
        travel(thing("type='Lift'", {{"rise", "8"}}), "[properties.Lift]\ndy = '@rise * 0.5'"),
        (Vec2{0, 4}));
}

TEST(Evidence, ASharedColourLinksASwitchToItsGate) {
    const Things things = read_things(
        drawn(ground + object_layer("A", thing("type='RedLever'") + thing("type='BlueGate'") +
                                             thing("type='Gate'", {{"color", "Red"}}) +
                                             thing("type='Button' name='blue'")))
            .level);
    ASSERT_EQ(things.doors.size(), 2U);
    EXPECT_EQ(things.doors[0].flag, things.switches.at(1).flag);
    EXPECT_EQ(things.doors[1].flag, things.switches.at(0).flag);
    EXPECT_NE(things.doors[0].flag, things.doors[1].flag);
}

TEST(Evidence, AWallForEnemiesDoesNotStopTheHero) {
    const std::string fence = thing("name='invis_wall'");
    const auto rows = [](const std::string& layers) {
        return as_rows(drawn(ground + layers).level);
    };
    EXPECT_EQ(rows(object_layer("Enemies", fence)), ".... .... ####");
    EXPECT_EQ(rows(object_layer("Walls", fence)), ".#.. .... ####");
    EXPECT_EQ(rows(object_layer("Walls", fence) + object_layer("Enemies", fence + fence)),
              ".... .... ####");
    const std::string wall = thing("name='wall'");
    EXPECT_EQ(rows(object_layer("Walls", wall) + object_layer("Enemies", wall + wall)),
              ".#.. .... ####");
    const std::string marked = thing("", {{"enemy", "true"}});
    EXPECT_EQ(rows(object_layer("Walls", marked)), ".... .... ####");
    EXPECT_THAT(all_warnings(drawn(ground + object_layer("Walls", marked + thing("")))),
                HasSubstr("others there are for enemies"));
}

TEST(Evidence, AnImagesNameSpeaksForATileWithNoLabel) {
    const auto rows = [](const std::string& image, const std::string& kind = "",
                         const std::string& layer = "Walls") {
        return as_rows(drawn(ground + tile_layer(layer, "2,0,0,0, 0,0,0,0, 0,0,0,0"),
                             "<tile id='1' type='" + kind +
                                 "'><image width='16' height='16' source='art/" + image +
                                 ".png'/></tile>")
                           .level)
            .substr(0, 1);
    };
    EXPECT_EQ(rows("metal_spikes_2"), "^");
    EXPECT_EQ(rows("signExit"), "G");
    EXPECT_EQ(rows("ladder_mid"), "H");
    EXPECT_EQ(rows("lava_cave"), "#");
    EXPECT_EQ(rows("rocks_and_spikes"), "#");
    EXPECT_EQ(rows("spikes", "Wall"), "#");
    EXPECT_EQ(rows("spikes", "", "Background"), ".");
}

TEST(Evidence, ASlopeMayHaveAnyTwoHeights) {
    // Of the floor, at the middles of the last two tiles.
    const auto heights = [](const std::string& first, const std::string& second,
                            const std::string& mapping = "") {
        const Level level =
            drawn(tile_layer("Ground", mixed_row) + hero,
                  tile(1, "", {{"slope", first}}) + tile(2, "", {{"slope", second}}), mapping)
                .level;
        const auto at = [&](double x) {
            return 2 - 2 * ray_cast(LevelView{level, 0, 60}, {x, 2}, {0, -2}).value().fraction;
        };
        return Vec2{at(2.5), at(3.5)};
    };
    using Case = std::pair<std::string, std::string>;
    for (const auto& [first, second] :
         {Case{"0_8", "8_16"}, Case{"0, 0.5", "0.5, 1"}, Case{"0-1", "1-2"}, Case{"0_2", "2_1"}})
        EXPECT_LT(length(heights(first, second) - Vec2{0.25, 0.75}), 1e-6) << first;
    EXPECT_LT(length(heights("0_8", "8_8", "values.'slope=0_8' = 'slope_up'") - Vec2{0.25, 0.5}),
              1e-6);
    EXPECT_LT(length(heights("a", "b", "tiles.2 = [1, 0.5]\nvalues.'slope=b' = [0.5, 0]") -
                     Vec2{0.75, 0.25}),
              1e-6);
    EXPECT_FALSE(open_from({{"a.tmx", small_tmx(ground)}, {"a.hangtime.toml", "tiles.2 = [0, 8]"}},
                           "a.tmx"));
}

TEST(Evidence, ALayerThatIsOnlyAPictureIsNoGround) {
    const LevelFile backed =
        drawn(tile_layer("a", "2,2,2,2, 2,2,2,2, 2,2,2,2") + tile_layer("b", floor_row) + hero);
    EXPECT_EQ(as_rows(backed.level), ".... .... ####");
    const std::string shaped =
        "<tile id='1'><objectgroup><object width='16' height='16'/></objectgroup></tile>";
    const LevelFile marked =
        drawn(tile_layer("a", floor_row, "", properties_xml({{"collidable", "true"}})) +
                  tile_layer("chairs", "2,0,0,0, 0,0,0,0, 0,0,0,0") + hero,
              shaped);
    EXPECT_EQ(as_rows(marked.level), ".... .... ####");
    EXPECT_THAT(all_warnings(marked), HasSubstr("layers.chairs"));
}

TEST(Evidence, LayersWithOneDoubtShareAWarning) {
    const Warnings all =
        drawn(ground + tile_layer("a", corner) + tile_layer("b", floor_row)).level.warnings;
    ASSERT_EQ(all.size(), 1U);
    EXPECT_THAT(all[0].message, HasSubstr("layers 'a' (1), 'b' (4)"));
}

TEST(Evidence, AMoverFollowsTheBoxThatIsItsPath) {
    const auto path = [](const std::string& saw, const std::string& track) {
        const Things things =
            read_things(drawn(ground + object_layer("A", thing(saw)) +
                              object_layer("Paths", "<object " + track +
                                                        " x='16' y='6' width='48' height='4'/>"))
                            .level);
        return things.movers.empty() ? std::vector<Vec2>{} : things.movers[0].path.points;
    };
    const std::vector<Vec2> along{{1.5, 2.5}, {3.5, 2.5}};
    EXPECT_EQ(path("type='Saw'", ""), along);
    EXPECT_EQ(path("id='7' type='Spike'", "name='7'"), along);
    EXPECT_THAT(path("id='7' type='Spike'", "name='8'"), testing::IsEmpty());
}

TEST(Evidence, AMarkerThatSomethingLinksToIsNotDoubtful) {
    const auto doubtful = [](const std::string& to) {
        return drawn(ground + object_layer("A", thing("type='Portal'", {{"to", to}}) +
                                                    thing("type='marker' name='far'")))
            .decisions.back()
            .doubtful;
    };
    EXPECT_FALSE(doubtful("far"));
    EXPECT_TRUE(doubtful("near"));
}

TEST(Mapping, EndsALevelAtAnEdge) {
    const auto rows = [](const std::string& edge) {
        return as_rows(drawn(tile_layer("Ground", "0,0,0,0, 0,0,0,0, 1,1,0,1") + hero, "",
                             "exit = '" + edge + "'")
                           .level);
    };
    EXPECT_EQ(rows("right"), "...G ...G ##.#");
    EXPECT_EQ(rows("Left"), "G... G... ##.#");
    EXPECT_EQ(rows("top"), "GGGG .... ##.#");
    EXPECT_EQ(rows("bottom"), ".... .... ##G#");
    EXPECT_EQ(rows("none"), ".... .... ##.#");
    EXPECT_FALSE(
        open_from({{"a.tmx", small_tmx(ground)}, {"a.hangtime.toml", "exit = 'up'"}}, "a.tmx"));
}

TEST(Mapping, PicksTilesAndObjectsInEveryWay) {
    const std::string half =
        "<tile id='0'><objectgroup><object x='0' y='0' width='8' "
        "height='16'/></objectgroup></tile>";
    const std::string layers =
        tile_layer("Ground", mixed_row) +
        object_layer("A", thing("id='4' type='Orb'") + "<object id='5' type='Orb' x='56' y='16'/>");
    const auto rows = [&](const std::string& mapping) {
        std::string map = small_tmx(layers, half + tile(2, "", {{"Collider", "2"}}));
        map.insert(map.find("firstgid"), "name='Cave' ");
        return as_rows(open_from({{"a.tmx", map}, {"a.hangtime.toml", mapping}}, "a.tmx")->level);
    };
    EXPECT_EQ(rows(""), R"(.... .... \\##)");
    EXPECT_EQ(rows("tile_shapes = false\ntiles.2 = 'ladder'"), ".... .... ##H#");
    EXPECT_EQ(rows("[tiles]\n'cave:0-2' = 'scenery'\n'Cave:1' = 'hazard'"), ".... .... ..^.");
    EXPECT_EQ(rows("[values]\n'collider=2' = 'hazard'"), R"(.... .... \\#^)");
    EXPECT_EQ(rows("names.Orb = 'hazard'\nobjects.4 = 'goal'"), R"(.G.^ .... \\##)");
}

std::string room_of(const std::string& name, int x, const std::vector<std::string>& kinds) {
    std::string entities;
    for (const std::string& kind : kinds) {
        entities.append(entities.empty() ? "" : ",")
            .append(R"({"px":[0,0],"__identifier":")")
            .append(kind) += "\"}";
    }
    return R"({"identifier":")" + name + R"(","iid":")" + name + R"(","worldY":0,"worldX":)" +
           std::to_string(x) + R"(,"pxWid":32,"pxHei":32,"layerInstances":[
            {"__identifier":"Things","__type":"Entities","__gridSize":16,"entityInstances":[)" +
           entities + R"(]},{"__identifier":"Walls","__type":"IntGrid","__gridSize":16,
            "__cWid":2,"__cHei":2,"intGridCsv":[0,0,1,1]}]})";
}

std::string project_with(const std::string& levels) {
    return R"({"jsonVersion":"1.5.3","worldLayout":"Free","defs":{},"levels":[)" + levels + "]}";
}

/// Two levels that meet, each with a floor and these entities.
std::string project_of(const std::vector<std::string>& first,
                       const std::vector<std::string>& second) {
    return project_with(room_of("A", 0, first) + ',' + room_of("B", 32, second));
}

LevelOptions reading(const Files& files) {
    return {.read = [files](const std::filesystem::path& path) -> Result<std::string> {
        const auto found = files.find(path.generic_string());
        if (found == files.end()) return Problem{"there is no such file"};
        return found->second;
    }};
}

TEST(Mapping, ServesAWholeProjectAndPicksItsFirstLevel) {
    const Files files{{"a.ldtk", project_of({"Player", "Goo"}, {"Player"})},
                      {"a.hangtime.toml", "level = 'B'\n[names]\nGoo = 'hazard'\nGou = 'hazard'"}};
    const LevelFile file = open_from(files, "a.ldtk").value();
    EXPECT_EQ(file.name, "B");
    EXPECT_EQ(all_warnings(file),
              "a.ldtk: the mapping names 'gou', but nothing in this project is called that\n");
    EXPECT_EQ(open_from(files, "a.ldtk", {.level = "A"})->name, "A");
    EXPECT_EQ(load_world("a.ldtk", reading(files)).value().atlas.start(), 1U);
}

TEST(Mapping, SaysWhichLevelHasTheSpawn) {
    const auto opened = [](const std::string& first, const std::string& mapping) {
        return open_from({{"a.ldtk", project_of({first}, {"Fox"})}, {"a.hangtime.toml", mapping}},
                         "a.ldtk")
            ->name;
    };
    EXPECT_EQ(opened("Bat", ""), "A");
    EXPECT_EQ(opened("Bat", "names.Fox = 'spawn'"), "B");
    EXPECT_EQ(opened("Spawn", "names.Fox = 'spawn'\nnames.Spawn = 'scenery'"), "B");
}

TEST(Evidence, LdtkValuesAndTagsAreWeighedAsClassesAre) {
    const LevelFile file = open_from({{"a.ldtk", R"({"jsonVersion":"1.5.3","defs":{"layers":[
        {"uid":1,"intGridValues":[{"value":1,"identifier":"wall"},
        {"value":2,"identifier":"red_inactive"},{"value":3,"identifier":"Water"},{"value":4}]}]},
        "levels":[{"identifier":"A","pxWid":80,"pxHei":16,"layerInstances":[
        {"__identifier":"Things","__type":"Entities","__gridSize":16,"entityInstances":[
        {"__identifier":"Acorn","px":[0,0],"__tags":["collectible"]}]},
        {"__identifier":"Collisions","__type":"IntGrid","__gridSize":16,"layerDefUid":1,
        "__cWid":5,"__cHei":1,"intGridCsv":[1,2,2,3,4]}]}]})"}},
                                     "a.ldtk")
                               .value();
    EXPECT_EQ(as_rows(file.level), "###^#");
    EXPECT_EQ(file.level.pickups.size(), 1U);
    EXPECT_THAT(all_warnings(file),
                AllOf(HasSubstr("'red_inactive' in layer 'Collisions' is taken for solid (2 in"),
                      HasSubstr("'Water' in layer"), HasSubstr(R"(tiles."Collisions:4")"),
                      Not(HasSubstr("'wall'"))));
}

TEST(Evidence, AWorldStartsInTheRoomThatIsCalledSoOrSaysThatItGuessed) {
    const auto world_with = [](const std::string& second) {
        const std::string maps = R"({"maps":[{"fileName":"hall.tmx","x":0,"y":0},{"fileName":")" +
                                 second + R"(","x":64,"y":0}]})";
        return load_world("a.world", reading({{"a.world", maps},
                                              {"hall.tmx", small_tmx(ground)},
                                              {second, small_tmx(ground)}}))
            .value();
    };
    EXPECT_EQ(world_with("Start.tmx").atlas.start(), 1U);
    EXPECT_THAT(world_with("Start.tmx").warnings, testing::IsEmpty());
    EXPECT_THAT(world_with("yard.tmx").warnings.at(0).message,
                HasSubstr("2 rooms have a spawn; starting in 'hall'"));
}

TEST(Evidence, ADoorLeadsToTheSpawnThatNamesItsRoom) {
    const auto room = [](const std::string& other) {
        return small_tmx(
            ground +
            object_layer("A",
                         thing("type='Player'", {{"location", other}}) +
                             "<object type='LevelChange' x='48' y='16' width='16' height='16'>" +
                             properties_xml({{"level", other}}) + "</object>"));
    };
    const WorldFile world =
        load_world("a.tmx", reading({{"a.tmx", room("b")}, {"b.tmx", room("a")}})).value();
    ASSERT_EQ(world.links.size(), 2U);
    EXPECT_EQ(world.links[0].to, (Vec2{1.5, 2}));
}

TEST(Evidence, AWorldEndsOnlyAtItsSurestGoal) {
    for (const std::string kind : {"Door", "Exit"}) {
        const WorldFile world =
            load_world("a.ldtk", reading({{"a.ldtk", project_of({"Player", kind}, {"Goal"})}}))
                .value();
        EXPECT_EQ(as_rows(world.room(0)->level), ".. ##") << kind;
        EXPECT_EQ(as_rows(world.room(1)->level), "G. ##");
    }
}

TEST(Evidence, AWorldSaysEachWarningOnce) {
    const WorldFile world =
        load_world("a.ldtk", reading({{"a.ldtk", project_of({"Player", "Slime", "Key"},
                                                            {"Slime", "Slime", "Key"})}}))
            .value();
    ASSERT_EQ(world.warnings.size(), 2U);
    EXPECT_THAT(world.warnings[0].message,
                HasSubstr("'Slime' in layer 'Things' is taken for scenery (3 in all) in 2 rooms"));
    EXPECT_THAT(world.warnings[1].message,
                AllOf(HasSubstr("opens nothing"), HasSubstr("(2 times, in 2 rooms)")));
    EXPECT_THAT(all_warnings(world.room(1).value()), HasSubstr("(2 in all)"));
}

TEST(Evidence, AnExitToANumberedRoomIsReportedAsAPortal) {
    const std::string exit =
        "<object type='Exit' x='48' y='16' width='16' height='16'><properties>"
        "<property name='next_level' type='int' value='2'/></properties></object>";
    const WorldFile world =
        load_world(
            "a.world",
            reading(
                {{"a.world",
                  R"({"maps":[{"fileName":"start_01.tmx","x":0,"y":0},{"fileName":"cave_02.tmx","x":640,"y":0}]})"},
                 {"start_01.tmx", small_tmx(ground + object_layer("A", exit))},
                 {"cave_02.tmx", small_tmx(ground)}}))
            .value();
    EXPECT_EQ(world.links.at(0).to_room, 1U);
    EXPECT_EQ(world.room(0)->decisions.back().meaning, Meaning::portal);
    EXPECT_EQ(world.room_alone(0)->decisions.back().meaning, Meaning::goal);
}

/// A level of 30 by 3 with a floor, a hero and these objects, as `load_world` warns of it.
std::string warnings_in_long_level(const std::string& objects, const std::string& mapping = "") {
    const std::string map =
        "<map orientation='orthogonal' width='30' height='3' tilewidth='16' tileheight='16'>" +
        object_layer("Ground", "<object y='32' width='480' height='16'/>") + hero +
        object_layer("A", objects) + "</map>";
    std::string text;
    const WorldFile world =
        load_world("a.tmx", reading({{"a.tmx", map}, {"a.hangtime.toml", mapping}})).value();
    for (const Problem& warning : world.warnings) text += warning.message + '\n';
    return text;
}

TEST(Evidence, UnknownObjectsAndAMissingEndAreWarnedOfUntilSettled) {
    const auto warnings = [](const std::string& mapping) {
        return warnings_in_long_level(thing("type='Ufo'"), mapping);
    };
    EXPECT_THAT(warnings(""),
                AllOf(HasSubstr("play no part: 'Ufo' (1)"), HasSubstr(R"(names.Ufo = "goal")")));
    EXPECT_EQ(warnings("names.Ufo = 'goal'"), "");
    EXPECT_EQ(warnings("exit = 'none'\nnames.Ufo = 'scenery'"), "");
}

TEST(Evidence, ALoneChestIsOfferedAsTheMissingEnd) {
    const std::string chest = thing("name='Chest'");
    EXPECT_THAT(warnings_in_long_level(chest), HasSubstr(R"(names.Chest = "goal")"));
    EXPECT_EQ(warnings_in_long_level(chest + chest), "");
    EXPECT_EQ(warnings_in_long_level(chest + thing("name='Goal'")), "");
    EXPECT_EQ(warnings_in_long_level(chest, "names.Chest = 'scenery'"), "");
}

TEST(Evidence, AMisspeltOrAmbiguousWordIsDoubtful) {
    for (const std::string name : {"Trampolin", "trambolines", "Bouncer"}) {
        const LevelFile file = drawn(ground + object_layer(name, thing("")));
        EXPECT_EQ(file.level.springs.size(), 1U) << name;
        EXPECT_THAT(all_warnings(file), HasSubstr("may mean something else")) << name;
    }
    EXPECT_EQ(meaning_in("A", thing("type='Chekpoint'")), Meaning::checkpoint);
    EXPECT_EQ(meaning_in("A", thing("type='String'")), Meaning::scenery);
}

TEST(Evidence, WhatOpensTheExitIsNotTheExit) {
    const std::string exit = "<object type='Exit' x='48' y='0' width='16' height='16'/>";
    for (const std::string& opener :
         {thing("type='UnlockExit'"), thing("", {{"trigger", "open_exit"}})}) {
        const std::string objects = object_layer("A", opener + exit);
        EXPECT_EQ(as_rows(drawn(ground + objects).level), "...G .... ####");
        EXPECT_THAT(all_warnings(drawn(ground + object_layer("A", opener))),
                    HasSubstr("taken for goal"));
    }
}

TEST(Evidence, ItemsInABackdropAreItsPictures) {
    const LevelFile file =
        drawn("<group name='back'>" + tile_layer("items", corner) + "</group>" + ground);
    EXPECT_TRUE(file.level.pickups.empty());
    EXPECT_THAT(all_warnings(file), HasSubstr("also in 'back'"));
}

TEST(Evidence, PlatformsThatTheCollisionLayerLeavesOutAreStoodOn) {
    const std::string walls = tile_layer("Collision", floor_row) + hero;
    EXPECT_EQ(as_rows(drawn(walls + tile_layer("Platforms", "1,1,1,0, 0,0,0,0, 0,0,0,0")).level),
              "===. .... ####");
    EXPECT_EQ(as_rows(drawn(walls + tile_layer("Platforms", "1,0,0,0, 0,0,0,0, 1,1,1,1")).level),
              ".... .... ####");
}

TEST(Evidence, AWallThatMayDoMoreIsDoubtful) {
    const std::string fake = ground + tile_layer("Fake Walls", corner);
    EXPECT_THAT(all_warnings(drawn(fake)), HasSubstr("'fake' may mean more"));
    EXPECT_EQ(all_warnings(drawn(fake, "", "layers.'Fake Walls' = 'solid'")), "");
    EXPECT_THAT(all_warnings(drawn(ground + object_layer("A", thing("type='BouncyFloor'")))),
                HasSubstr("names.BouncyFloor"));
    EXPECT_EQ(all_warnings(drawn(
                  ground + object_layer("A", thing("type='BouncyFloor'", {{"bounce", "0.5"}})))),
              "");
}

TEST(Evidence, ATileThatOnlyFormsThinLedgesIsListedById) {
    const auto doubtful = [](const std::string& cells) {
        std::string keys;
        const std::string goal = object_layer("A", thing("type='Goal'"));
        const std::string layers = tile_layer("Ground", cells) + hero + goal;
        for (const Decision& each : drawn(layers).decisions)
            keys += each.doubtful ? to_string(each.key) : "";
        return keys;
    };
    EXPECT_EQ(doubtful("0,2,2,0, 0,0,0,0, 1,1,1,3"), "tiles.2");
    EXPECT_EQ(doubtful("0,2,2,0, 0,0,0,0, 1,1,1,2"), "");
}

TEST(Evidence, BareOutlinesInALayerOfBricksAreSolid) {
    const LevelFile file = drawn(ground + object_layer("Bricks", thing("")));
    EXPECT_EQ(as_rows(file.level), ".#.. .... ####");
    EXPECT_THAT(all_warnings(file), HasSubstr("does not say whether it collides"));
    EXPECT_EQ(meaning_in("Foreground", thing("")), Meaning::scenery);
}

TEST(Evidence, AFlagMayHaveAWordForItsValue) {
    const auto read = [](const Files& properties) {
        return drawn(tile_layer("Ground", "0,2,0,0, 0,0,0,0, 1,1,1,1") + hero,
                     tile(1, "", properties));
    };
    EXPECT_EQ(as_rows(read({{"oneWay", "bridge"}}).level), ".=.. .... ####");
    EXPECT_EQ(as_rows(read({{"oneWay", "none"}}).level), ".#.. .... ####");
    EXPECT_THAT(all_warnings(read({{"damage", "10"}})), HasSubstr("'damage' = '10' is unknown"));
    EXPECT_EQ(all_warnings(read({{"damage", "0"}})), "");
}

TEST(Evidence, ASlopeWithNoDirectionLeansAsTheGroundBesideIt) {
    const LevelFile file = drawn(tile_layer("Ground", "0,0,0,0, 0,2,1,3, 1,1,1,1") + hero,
                                 tile(1, "Slope") + tile(2, "Ramp"));
    EXPECT_EQ(as_rows(file.level), R"(.... ./#\ ####)");
    EXPECT_THAT(all_warnings(file), HasSubstr("only the ground beside it"));
}

TEST(Evidence, ALayerWithOneDoorInItEndsALevelThatHasNoGoal) {
    const std::string door = tile_layer("Door", corner);
    const LevelFile file = drawn(ground + door);
    EXPECT_EQ(as_rows(file.level), "G... .... ####");
    EXPECT_THAT(all_warnings(file), HasSubstr("nothing else ends the level"));
    EXPECT_EQ(as_rows(drawn(ground + door + object_layer("A", thing("type='Goal'"))).level),
              ".G.. .... ####");
}

TEST(Evidence, AGuessedStartIsNotInAClosedPocket) {
    const std::string map =
        "<map orientation='orthogonal' width='12' height='4' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='1'/>"
        "<layer name='Ground' width='12' height='4'><data encoding='csv'>"
        "1,1,1,1,1,0,0,0,0,0,0,0, 1,0,0,0,1,0,0,0,0,0,0,0,"
        "1,0,0,0,1,0,0,0,0,0,0,0, 1,1,1,1,1,1,1,1,1,1,1,1</data></layer></map>";
    EXPECT_EQ(open_from({{"a.tmx", map}}, "a.tmx").value().level.spawn, (Vec2{5.5, 1}));
}

TEST(Evidence, APropertyWithNoValueIsATagWhereThereIsNoOtherLabel) {
    const LevelFile file = drawn(ground + tile_layer("a", "0,2,3,0, 0,0,0,0, 0,0,0,0"),
                                 tile(1, "", {{"hurt", ""}}) + tile(2, "", {{"goal", ""}}));
    EXPECT_EQ(as_rows(file.level), ".^G. .... ####");
    EXPECT_THAT(all_warnings(file), HasSubstr("it has no value"));
    EXPECT_EQ(meaning_in("A", thing("type='Lamp'", {{"goal", ""}})), Meaning::scenery);
}

TEST(Evidence, CoinsThatAreDrawnAsBricksAreBlocks) {
    const std::string coins = ground + object_layer("Coins", thing(""));
    const std::string bricks = object_layer("Bricks", "<object width='16' height='16'/>");
    EXPECT_EQ(as_rows(drawn(coins).level), ".... .... ####");
    EXPECT_EQ(as_rows(drawn(coins + bricks).level), "##.. .... ####");
    EXPECT_THAT(all_warnings(drawn(coins + bricks)), HasSubstr("a block to hit"));
    EXPECT_EQ(drawn(coins + bricks, "", "layers.Coins = 'pickup'").level.pickups.size(), 1U);
}

TEST(Evidence, PlatformTilesUnderSolidOutlinesAreTheirPicture) {
    std::string outlines;
    for (int x = 0; x < 5; ++x)
        outlines += "<object y='32' width='12' height='16' x='" + std::to_string(12 * x) + "'/>";
    const auto meaning = [&](const std::string& cells) {
        return drawn(tile_layer("Platforms", cells) + object_layer("Walls", outlines) + hero)
            .decisions[0]
            .meaning;
    };
    EXPECT_EQ(meaning(floor_row), Meaning::scenery);
    EXPECT_EQ(meaning(corner), Meaning::one_way);
}

TEST(Evidence, TouchingLevelsThatAllHaveASpawnMayBeNoWorld) {
    const auto warnings = [](const std::string& last, const std::string& mapping) {
        const std::string project =
            project_with(room_of("A", 0, {"Player"}) + ',' + room_of("B", 32, {"Player"}) + ',' +
                         room_of("C", 64, {last}));
        return load_world("a.ldtk", reading({{"a.ldtk", project}, {"a.hangtime.toml", mapping}}))
            .value()
            .warnings;
    };
    ASSERT_EQ(warnings("Player", "").size(), 1U);
    EXPECT_THAT(warnings("Player", "")[0].message, HasSubstr("one by one"));
    EXPECT_TRUE(warnings("Player", "level = 'A'").empty());
    EXPECT_TRUE(warnings("Coin", "").empty());
}

TEST(Evidence, AWordThatIsNotTheLastOfAnObjectsNameIsDoubtful) {
    const auto warnings = [](const std::string& kind) {
        return all_warnings(drawn(ground + object_layer("A", thing("type='" + kind + "'"))));
    };
    for (const std::string kind : {"WallClock", "KillCounter", "LavaMonster"})
        EXPECT_THAT(warnings(kind), HasSubstr("its last word")) << kind;
    for (const std::string kind : {"StoneWall", "WallLeft", "SolidBlock", "SpikeFloor", "KillZone"})
        EXPECT_EQ(warnings(kind), "") << kind;
}

TEST(Evidence, TheHeroIsNeverSilentlyBuried) {
    const LevelFile framed =
        drawn(ground + object_layer("A", "<object type='LevelBounds' width='64' height='48'/>"));
    EXPECT_EQ(as_rows(framed.level), ".... .... ####");
    EXPECT_THAT(all_warnings(framed), HasSubstr("it would fill the whole level"));
    const std::string inside = object_layer("Hero", "<object type='Player' x='24' y='32'/>");
    EXPECT_THAT(all_warnings(drawn(tile_layer("Ground", "1,1,1,0, 1,1,1,0, 1,1,1,1") + inside)),
                HasSubstr("deep in a solid"));
}

TEST(Evidence, DoubtfulObstaclesLeaveTheTilesAsGround) {
    EXPECT_EQ(
        as_rows(drawn(tile_layer("main", floor_row) + object_layer("obstacles", thing("")) + hero)
                    .level),
        ".#.. .... ####");
}

TEST(StarterMapping, HasEveryNameWithTheDoubtfulFirstAndChangesNothing) {
    Files files{
        {"a.ldtk", project_of({"Player", "Coin", "Goo"}, {R"(Big \"Mob\")", "Lift"})},
        {"a.hangtime.toml", "exit = 'top'\nnames.Goo = 'hazard'\nproperties.Lift.path = [2, 0]"}};
    const auto read_back = [&] {
        std::string all;
        for (const char* level : {"A", "B"}) {
            const LevelFile file = open_from(files, "a.ldtk", {.level = level}).value();
            all += as_rows(file.level) + std::to_string(read_things(file.level).movers.size());
            for (const Decision& each : file.decisions) all += meaning_name(each.meaning);
        }
        return all;
    };
    const std::string before = read_back();
    const std::string warnings = all_warnings(open_from(files, "a.ldtk", {.level = "B"}).value());
    const std::string text = starter_mapping("a.ldtk", reading(files)).value();
    EXPECT_LT(text.find(R"(# names."Big \"Mob\"" = "scenery")"), text.find("# The rest"));
    EXPECT_THAT(text.substr(text.find("# The rest")),
                AllOf(HasSubstr("names.Coin = \"pickup\"  # 1: its identifier is 'Coin'"),
                      HasSubstr("layers.Walls = \"solid\"  # 4:"), Not(HasSubstr("Goo"))));
    files["a.hangtime.toml"] = text;
    EXPECT_EQ(read_back(), before);
    EXPECT_EQ(all_warnings(open_from(files, "a.ldtk", {.level = "B"}).value()), warnings);

    std::string& settled = files["a.hangtime.toml"];
    for (const char* line : {"\n# names.", "\n# layers."}) {
        for (auto at = settled.find(line); at != std::string::npos; at = settled.find(line))
            settled.erase(at + 1, 2);
    }
    EXPECT_EQ(read_back(), before);
    EXPECT_THAT(all_warnings(open_from(files, "a.ldtk", {.level = "B"}).value()),
                Not(HasSubstr("doubtful")));
}

TEST(Inspect, GivesWhatIsAtAPointFrontFirstWithKeysThatChangeIt) {
    const Scratch folder;
    folder.write("a.tmx", small_tmx(tile_layer("Sky", "0,3,0,0, 0,0,0,0, 0,0,0,0") + ground +
                                        tile_layer("Walls", "0,2,0,0, 0,0,0,0, 0,0,0,0") +
                                        object_layer("A", thing("id='7' type='Coin'")),
                                    tile(1, "Goo")));
    const auto here = [&] {
        return inspect(load_level_file(folder / "a.tmx", {.art = true}).value(), {1.5, 2.5});
    };
    const std::vector<Inspected> found = here();
    ASSERT_EQ(found.size(), 3U);
    EXPECT_EQ(found[0].decision.meaning, Meaning::pickup);
    EXPECT_EQ(found[1].bounds, (Box{{1, 2}, {2, 3}}));
    EXPECT_TRUE(found[1].decision.doubtful && !found[2].decision.doubtful);
    EXPECT_EQ(to_string(found[2].decision.key), "layers.Sky");
    for (std::size_t i = 0; i < found.size(); ++i) {
        set_mapping(folder / "a.hangtime.toml", found[i].decision.key, Meaning::ladder).value();
        EXPECT_EQ(here().at(i).decision.meaning, Meaning::ladder);
        set_mapping(folder / "a.hangtime.toml", found[i].own_key, Meaning::hazard).value();
        EXPECT_EQ(here().at(i).decision.meaning, Meaning::hazard);
    }
}

TEST(SetMapping, KeepsTheRestOfTheFile) {
    const Scratch folder;
    for (const auto& [before, after] :
         Files{{"[names] # mine\r\ngoo = 'solid' # why\r\n",
                "[names] # mine\r\ngoo = \"hazard\" # why\r\n"},
               {"[names]\nA = 'solid'\n[layers]",
                "[names]\nA = 'solid'\nGoo = \"hazard\"\n[layers]\n"},
               {"names = {A = 'solid'}", "names = {A = 'solid', Goo = \"hazard\"}"},
               {"# top\n# names.Goo = \"solid\"  # 3\n", "# top\nnames.Goo = \"hazard\"\n"},
               {"tile_size = 8", "tile_size = 8\n\n[names]\nGoo = \"hazard\"\n"}}) {
        folder.write("m.toml", before);
        set_mapping(folder / "m.toml", {"names", "Goo"}, Meaning::hazard).value();
        EXPECT_EQ(folder.read("m.toml"), after);
    }
    folder.write("m.toml", "[names");
    EXPECT_FALSE(set_mapping(folder / "m.toml", {"names", "Goo"}, Meaning::hazard));
    EXPECT_EQ(folder.read("m.toml"), "[names");
}

}  // namespace evidence
}  // namespace
}  // namespace hangtime::test
