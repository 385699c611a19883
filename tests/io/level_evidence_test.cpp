// The order of evidence, what is doubtful, and all that a mapping can say about it.
#include <hangtime/config/file.hpp>
#include <hangtime/io/mapping_file.hpp>
#include <hangtime/io/world_file.hpp>
#include <hangtime/things/things.hpp>

#include "drawn_level.hpp"
#include "support/temp_folder.hpp"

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
                                                         {"LEVEL_EXIT", "goal"},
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
                                                         {"EnemySpawn", "scenery"},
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
        EXPECT_EQ(
            as_rows(drawn(ground + object_layer("A", thing("type='" + kind + "'") + far)).level),
            "...G .... ####");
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

/// Two levels that meet, each with a floor and these entities.
std::string project_of(const std::vector<std::string>& first,
                       const std::vector<std::string>& second) {
    const auto level = [](const std::string& name, int x, const std::vector<std::string>& kinds) {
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
    };
    return R"({"jsonVersion":"1.5.3","worldLayout":"Free","defs":{},"levels":[)" +
           level("A", 0, first) + ',' + level("B", 32, second) + "]}";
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

TEST(Evidence, AWorldEndsOnlyAtItsSurestGoal) {
    for (const std::string kind : {"Door", "Exit"}) {
        const WorldFile world =
            load_world("a.ldtk", reading({{"a.ldtk", project_of({"Player", kind}, {"Goal"})}}))
                .value();
        EXPECT_EQ(as_rows(world.room(0)->level), ".. ##") << kind;
        EXPECT_EQ(as_rows(world.room(1)->level), "G. ##");
    }
}

TEST(StarterMapping, HasEveryNameWithTheDoubtfulFirstAndChangesNothing) {
    Files files{{"a.ldtk", project_of({"Player", "Coin", "Goo"}, {"Big \\\"Mob\\\"", "Lift"})},
                {"a.hangtime.toml", "names.Goo = 'hazard'\nproperties.Lift.path = [2, 0]"}};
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
    const TempFolder folder;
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
    const TempFolder folder;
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
