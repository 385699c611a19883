#include <filesystem>

#include <gmock/gmock.h>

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
    for (const auto& [name, value, type] : properties)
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
        {"type": "class", "name": "Door", "members": [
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
    EXPECT_EQ(as_rows(level), "^... .... ##^^");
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
    ASSERT_EQ(level.objects.size(), 3U);
    const auto follow = [&](const char* name) {
        return find_object(level.objects, *find_property(level.objects[0].properties, name));
    };
    EXPECT_EQ(follow("a"), &level.objects[1]);
    EXPECT_EQ(level.objects[1].name, "gate");
    EXPECT_EQ(follow("b"), &level.objects[2]);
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

}  // namespace
}  // namespace hangtime::test::typed
