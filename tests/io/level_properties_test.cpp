#include <filesystem>

#include <gmock/gmock.h>

#include <hangtime/stage/stage.hpp>

#include "drawn_level.hpp"
#include "support/process.hpp"

namespace hangtime::test::typed {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// "name=value:type", in order of name.
std::string listed(const Properties& properties) {
    constexpr std::array types{"text", "boolean", "number", "color", "file", "object", "nested"};
    std::map<std::string, std::string> sorted;
    for (const auto& [name, value, type, room] : properties)
        sorted[name] = value + ':' + types.at(static_cast<std::size_t>(type));
    std::string text;
    for (const auto& [name, rest] : sorted)
        text.append(text.empty() ? "" : " ").append(name).append("=") += rest;
    return text;
}

std::string spring_project(const std::string& height, const std::string& folder = ".") {
    return R"({"folders": [")" + folder +
           R"("], "propertyTypes": [{"type": "class", "name": "Spring",
        "useAs": ["object"], "members": [{"name": "height", "type": "float", "value": )" +
           height + "}]}]}";
}

std::string springs() {
    return small_tmx(object_layer("Things", "<object type='Spring'/><object type='Spring'>" +
                                                properties_xml({{"height", "7"}}) + "</object>"));
}

TEST(TiledProject, TheNearestGivesDefaultsAndIsASource) {
    const Scratch folder;
    std::filesystem::create_directories(folder / "game/maps");
    folder.write("far.tiled-project", spring_project("9"));
    const auto project = folder.write("game/game.tiled-project", spring_project("2"));
    const LevelFile file = load_level_file(folder.write("game/maps/a.tmx", springs())).value();
    EXPECT_EQ(file.level.springs.at(0).height, 2);
    EXPECT_EQ(file.level.springs.at(1).height, 7);
    EXPECT_THAT(file.sources, Contains(project));
}

TEST(TiledProject, OfSeveralTheOneThatListsTheMapsFolderIsUsedOrTheMappingsChoice) {
    const Scratch folder;
    const auto map = folder.write("a.tmx", springs());
    const auto height = [&] { return load_level(map)->springs.at(0).height; };
    const auto warnings = [&] { return all_warnings(load_level_file(map).value()); };
    folder.write("a.tiled-project", spring_project("1", "elsewhere"));
    folder.write("b.tiled-project", spring_project("2"));
    EXPECT_EQ(height(), 2);
    EXPECT_THAT(warnings(), testing::Not(HasSubstr("projects")));
    folder.write("c.tiled-project", spring_project("3"));
    EXPECT_THAT(warnings(), HasSubstr("any of 2 projects, so 'b.tiled-project'"));
    folder.write("a.hangtime.toml", "project = 'c.tiled-project'");
    EXPECT_EQ(height(), 3);
    folder.write("c.tiled-project", "{");
    EXPECT_THAT(to_string(load_level(map).error()),
                HasSubstr("c.tiled-project:1: the JSON is cut off"));
    folder.write("a.hangtime.toml", "project = 'gone.tiled-project'");
    EXPECT_THAT(to_string(load_level(map).error()),
                HasSubstr("gone.tiled-project: there is no such"));
}

Files with_project(const std::string& map) {
    return {{"maps/a", map},
            {"maps/a.hangtime.toml", "project = '../p'"},
            {"types.xml",
             "<objecttypes><objecttype name='Old'><property name='hp' type='int' "
             "default='3'/></objecttype></objecttypes>"},
            {"p", R"({"objectTypesFile": "types.xml", "propertyTypes": [
        {"type": "class", "name": "Goo", "useAs": ["tile", "layer"], "members": [{"name": "deadly", "type": "bool", "value": true}]},
        {"type": "class", "name": "World", "useAs": ["map"], "members": [{"name": "moves", "type": "string", "value": "dash"}]},
        {"type": "class", "name": "Link", "useAs": ["property"], "members": [
            {"name": "to", "type": "object", "value": 0}, {"name": "wait", "type": "int", "value": 4},
            {"name": "self", "type": "class", "propertyType": "Link", "value": {}}]},
        {"type": "class", "name": "Door", "useAs": ["object"], "members": [
            {"name": "trap", "type": "string", "value": ""}, {"name": "sound", "type": "file", "value": "creak.ogg"},
            {"name": "link", "type": "class", "propertyType": "Link", "value": {"wait": 5}}]}]})"}};
}

TEST(TiledProject, MapsLayersTilesAndNestedValuesHaveDefaultsToo) {
    std::string map =
        small_tmx(tile_layer("Ground", "0,0,0,0, 0,0,0,0, 1,1,2,2") + "<group class='Goo'>" +
                      tile_layer("x", "1,0,0,0, 0,0,0,0, 0,0,0,0") + "</group>" +
                      object_layer("Things",
                                   "<object type='Door' width='16' height='32'/><object "
                                   "type='Old'/><object type='Goo'/><object type='Old' gid='2'/>"),
                  "<tile id='1' type='Goo'/>");
    map.insert(4, " class='World'");
    const Level level = open_from(with_project(map), "maps/a").value().level;
    EXPECT_EQ(as_rows(level), "^... G... ##^^");  // A lone door is the end.
    EXPECT_EQ(listed(level.properties), "moves=dash:text");
    ASSERT_EQ(level.objects.size(), 4U);
    EXPECT_EQ(listed(level.objects[0].properties),
              "link.to=0:object link.wait=5:number sound=../creak.ogg:file");
    EXPECT_EQ(listed(level.objects[1].properties), "hp=3:number");
    EXPECT_EQ(listed(level.objects[2].properties), "");  // The class is not for objects.
    EXPECT_EQ(listed(level.objects[3].properties),
              "hp=3:number");  // Its class replaces its tile's.
}

TEST(TiledProject, TheMembersOfAJsonValueTakeTheirTypesFromItsClass) {
    const std::string map =
        R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [], "properties": [
        {"name": "a", "type": "class", "propertytype": "Link", "value": {"to": 12}}]})";
    EXPECT_EQ(listed(open_from(with_project(map), "maps/a")->level.properties),
              "a.to=12:object a.wait=4:number");
}

/// The properties of an object of class Box, in a project with these types.
std::string box_with(const std::string& types, const std::string& own) {
    const std::string box = "<object type='Box'><properties>" + own + "</properties></object>";
    const Files files{{"a", small_tmx(object_layer("Things", box))},
                      {"a.hangtime.toml", "project = 'p'"},
                      {"p", R"({"propertyTypes": [)" + types + "]}"}};
    return listed(open_from(files, "a").value().level.objects.at(0).properties);
}

TEST(TiledProject, AClassServesOnlyItsUsesAndTheFirstOfANameWins) {
    const auto box = [](const std::string& uses, const std::string& member) {
        return R"({"type": "class", "name": "Box", )" + uses + R"("members": [{"name": ")" +
               member + R"(", "type": "int", "value": 1}]})";
    };
    const std::string for_objects = R"("useAs": ["object"], )";
    const std::string value = "<property name='v' type='class' propertytype='Box'/>";
    EXPECT_EQ(box_with(box("", "old"), value), "v.old=1:number");
    EXPECT_EQ(box_with(box("", "old") + ',' + box(for_objects, "first") + ',' +
                           box(for_objects, "second"),
                       value),
              "first=1:number v.old=1:number");
}

TEST(TiledProject, AListReplacesAnInheritedOneWhole) {
    const std::string type =
        R"({"type": "class", "name": "Box", "useAs": ["object", "property"], "members": [
        {"name": "loot", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "int", "value": 2}]}]})";
    const std::string one =
        "<property name='loot' type='list'><item type='int' value='7'/></property>";
    const std::string none = "<property name='loot' type='list'/>";
    EXPECT_EQ(box_with(type, ""), "loot.0=1:number loot.1=2:number");
    EXPECT_EQ(box_with(type, one), "loot.0=7:number");
    EXPECT_EQ(box_with(type, none), "loot=:nested");
    EXPECT_EQ(
        box_with(type, none + "<property name='v' type='class' propertytype='Box'><properties>" +
                           one + "</properties></property>"),
        "loot=:nested v.loot.0=7:number");
}

TEST(LevelProperties, AGroupsClassCountsAsItsNameDoes) {
    const std::string layer = tile_layer("x", "0,0,0,0, 0,0,0,0, 1,0,0,0");
    EXPECT_EQ(as_rows(drawn("<group class='Hazard'><group>" + layer + "</group></group>").level),
              ".... .... ^...");
    const LevelFile mapped =
        drawn("<group class='Vines'>" + layer + "</group>", "", "layers.Vines = 'ladder'");
    EXPECT_EQ(as_rows(mapped.level), ".... .... H...");
    EXPECT_THAT(all_warnings(mapped), testing::Not(HasSubstr("Vines")));
}

TEST(LevelProperties, AnIdAPathOrAColourMarksNothing) {
    const LevelFile file = drawn(object_layer("Things", R"(
        <object id='2' name='a' width='16' height='16'><properties><property name='trap' type='object' value='1'/>
         <property name='wall' type='file' value=''/><property name='lava' type='color' value=''/>
         <property name='ladder' type='class'/><property name='kind' type='file' value='art/spike'/></properties></object>
        <object id='3' type='spring'><properties><property name='height' type='object' value='2'/></properties></object>)"));
    EXPECT_EQ(as_rows(file.level), ".... .... ....");
    EXPECT_EQ(file.level.springs.at(0).height, Springboard{}.height);
    EXPECT_THAT(all_warnings(file), HasSubstr("height whose type is not a number"));
}

TEST(LevelProperties, AReferenceLeadsToItsObjectWhateverThatMeans) {
    const Level level = drawn(object_layer("Things", R"(
        <object id='1' type='Lever'><properties><property name='a' type='object' value='2'/>
         <property name='b' type='object' value='4'/><property name='c' type='object' value='0'/></properties></object>
        <object id='2' type='Wall' name='gate' width='16' height='16'/><object id='3' type='checkpoint'/>
        <object id='4' type='Start'/><object id='5' type='Player'/>)"))
                            .level;
    ASSERT_EQ(level.objects.size(), 3U);  // The lever, and what it refers to.
    const auto follow = [&](const char* name) {
        return find_object(level.objects, *find_property(level.objects[0].properties, name));
    };
    ASSERT_TRUE(follow("a") && follow("b"));
    EXPECT_EQ(follow("a")->name, "gate");
    EXPECT_EQ(follow("b")->kind, "Start");
    EXPECT_EQ(follow("c"), nullptr);
    EXPECT_EQ(as_rows(level), "#... .... ....");
}

TEST(LevelProperties, APathInATemplateOrTilesetCountsFromTheMap) {
    const auto file = [](const std::string& name, const std::string& path) {
        return "<properties><property type='file' name='" + name + "' value='" + path +
               "'/></properties>";
    };
    const Files files{
        {"maps/a", small_tmx(object_layer("Things", "<object template='../things/t.tx'>" +
                                                        file("own", "x/b.ogg") + "</object>"))},
        {"things/t.tx",
         "<template><tileset firstgid='1' source='sets/s.tsx'/><object gid='1' type='Bat'>" +
             file("template", "c.ogg") + "</object></template>"},
        {"things/sets/s.tsx",
         "<tileset><tile id='0'>" + file("tile", "../../maps/d.ogg") + "</tile></tileset>"}};
    EXPECT_EQ(listed(open_from(files, "maps/a")->level.objects.at(0).properties),
              "own=x/b.ogg:file template=../things/c.ogg:file tile=d.ogg:file");
}

TEST(LevelProperties, LdtkFieldsHaveTypesAndItsReferencesLeadToEntities) {
    const Files files{
        {"a",
         R"({"jsonVersion": "1.5.3", "levels": [{"identifier": "L", "pxWid": 32, "pxHei": 32, "layerInstances": [
        {"__type": "Entities", "__gridSize": 16, "entityInstances": [
         {"__identifier": "Lever", "iid": "l", "px": [0, 0], "fieldInstances": [
          {"__identifier": "to", "__type": "Array<EntityRef>", "__value": [{"entityIid": "g"}]},
          {"__identifier": "ink", "__type": "Color", "__value": "#ff0000"}, {"__identifier": "on", "__type": "Bool", "__value": true},
          {"__identifier": "n", "__type": "Int", "__value": 2}, {"__identifier": "wall", "__type": "FilePath", "__value": ""}]},
         {"__identifier": "Checkpoint", "iid": "g", "px": [16, 0]}]}]}]})"}};
    const Level level = open_from(files, "a").value().level;
    ASSERT_EQ(level.objects.size(), 2U);
    EXPECT_EQ(listed(level.objects[0].properties),
              "iid=l:text ink=#ff0000:color n=2:number on=true:boolean to.0=g:object "
              "to.0.entityIid=g:text wall=:file");
    EXPECT_EQ(find_object(level.objects, "g"), &level.objects[1]);
}

TEST(LevelProperties, WarningsPastTheLimitAreSaidToBeLeftOut) {
    std::string objects;
    for (int i = 0; i < 120; ++i)
        objects += "<object type='moving_platform' name='" + std::to_string(i) + "'/>";
    EXPECT_THAT(all_warnings(drawn(object_layer("Things", objects))),
                HasSubstr("further warnings are not shown"));
}

std::string or_dash(const std::string* value) {
    return value != nullptr ? *value : "-";
}

/// The property of the highest floor in the middle of each column.
std::string along_floor(const Level& level, const std::string& name = "step") {
    std::string values;
    for (int x = 0; x < level.size.x; ++x) {
        const auto hit = ray_cast(LevelView{level, 0, 60}, {x + 0.5, 9}, {0, -10});
        values += hit ? or_dash(terrain_property(level, hit->contact, name)) : ".";
    }
    return values;
}

/// Tiles 1 and 2 are boxes and tile 3 a slope, with `step` a, b and c. Tile 4 has no properties.
std::string stepping_tiles() {
    return "<tile id='0'>" + properties_xml({{"step", "a"}, {"sticky", "0.5"}}) +
           "</tile><tile id='1'>" + properties_xml({{"step", "b"}}) +
           "</tile><tile id='2' type='SlopeUp'>" + properties_xml({{"step", "c"}}) + "</tile>";
}

std::string floor_layer(const std::string& name, const std::string& row,
                        const std::string& attributes = "") {
    return tile_layer(name, "0,0,0,0, 0,0,0,0, " + row, attributes);
}

TEST(TerrainProperty, TilesKeepTheirOwnAndPlayAsTilesWithoutAny) {
    const std::string ground = floor_layer("Ground", "1,2,4,1");
    const Level level = drawn(ground, stepping_tiles()).level;
    EXPECT_EQ(along_floor(level), "ab-a");
    EXPECT_EQ(along_floor(level, "Sticky"), "0.5--0.5");
    for (int x = 0; x < 4; ++x) EXPECT_EQ(level.tiles.at(x, 0), Tile::solid);
    EXPECT_EQ(terrain_property(level, {}, "step"), nullptr);

    const Level plain = drawn(ground).level;
    EXPECT_EQ(plain.terrain_properties, nullptr);
    EXPECT_EQ(along_floor(plain), "----");
}

TEST(TerrainProperty, TilesOffTheGridKeepTheirOwnInOneMergedShape) {
    const Level level =
        drawn(floor_layer("Ground", "1,2,4,1", "offsetx='3' offsety='-5'"), stepping_tiles()).level;
    EXPECT_EQ(level.shapes.shapes().size(), 1U);
    EXPECT_EQ(along_floor(level), "ab-a");
}

TEST(TerrainProperty, AHeroReadsWhatItStandsOnAtALedgesEndAndOnASlope) {
    // The tile in the gap is only drawn.
    Level level =
        drawn(floor_layer("Collision", "1,2,0,3") + floor_layer("Art", "0,0,1,0"), stepping_tiles())
            .level;
    for (const auto& [x, expected] : std::map<double, std::string>{
             {-0.3, "a"}, {0.5, "a"}, {1.5, "b"}, {2.3, "b"}, {3.3, "c"}, {4.2, "c"}}) {
        level.spawn = {x, 1.1};
        const Stage stage = Stage::from(std::make_shared<Level>(level), Tuning{}, 60).value();
        StageState state = stage.start();
        for (int tick = 0; tick < 30; ++tick) stage.step(state, Input{});
        ASSERT_TRUE(state.hero().body.grounded) << x;
        EXPECT_EQ(or_dash(terrain_property(level, state.hero().body.ground, "step")), expected)
            << x;
    }
}

TEST(TerrainProperty, TheFrontmostTileOverTheTerrainWinsUnlessItsLayerIsScenery) {
    const Level level = drawn(floor_layer("Collision", "1,4,4,4") + floor_layer("Art", "2,1,0,0") +
                                  floor_layer("Decor", "1,2,2,2"),
                              stepping_tiles())
                            .level;
    EXPECT_EQ(along_floor(level), "ba--");
    EXPECT_EQ(along_floor(level, "sticky"), "0.50.5--");
}

TEST(TerrainProperty, SolidObjectsAndMovingPlatformsKeepTheirOwn) {
    const auto object = [](const std::string& type, int x, const Files& properties) {
        return "<object type='" + type + "' x='" + std::to_string(16 * x) +
               "' y='32' width='16' height='16'>" + properties_xml(properties) + "</object>";
    };
    const std::string things = object_layer(
        "Things", object("moving_platform", 0, {{"step", "m"}}) +
                      object("Wall", 1, {{"step", "w"}}) + object("Wall", 2, {}) +
                      object("Lava", 2, {{"step", "l"}}) + object("moving_platform", 3, {}));
    EXPECT_EQ(along_floor(drawn(things).level), "mw--");
    const std::string art = floor_layer("Art", "1,1,1,1");
    EXPECT_EQ(along_floor(drawn(things + art, stepping_tiles()).level), "mwa-");
}

TEST(TerrainProperty, LdtkGivesIdentifiersTagsAndCustomData) {
    const Files files{{"a", R"({"jsonVersion": "1.5.3", "defs": {
        "layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "dirt"}, {"value": 2, "identifier": "rock"}]}],
        "tilesets": [{"uid": 7, "tileGridSize": 16, "enumTags": [{"enumValueId": "Grass", "tileIds": [2]}],
         "customData": [{"tileId": 3, "data": "wet"}]}]},
        "levels": [{"identifier": "L", "pxWid": 32, "pxHei": 32, "layerInstances": [
        {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": 2, "__cHei": 2, "layerDefUid": 1,
         "intGridCsv": [0, 0, 1, 2], "__tilesetDefUid": 7, "autoLayerTiles": [{"px": [16, 16], "src": [0, 0], "t": 3},
          {"px": [0, 16], "src": [0, 0], "t": 2}, {"px": [16, 16], "src": [0, 0], "t": 2}]}]}]})"}};
    const Level level = open_from(files, "a").value().level;
    EXPECT_EQ(along_floor(level, "identifier"), "dirtrock");
    EXPECT_EQ(along_floor(level, "Grass"), "truetrue");
    EXPECT_EQ(along_floor(level, "data"), "-wet");
}

}  // namespace
}  // namespace hangtime::test::typed
