// Things from files: the editors' maps, their templates, and the legend of a text level.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <hangtime/config/file.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/things/things.hpp>

#include "drawn_level.hpp"

namespace hangtime::test {
namespace {
namespace placed {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using List = LevelPart::List;

const std::string ground = tile_layer("Ground", "0,0,0,0,0,0,0,0,1,1,1,1") +
                           object_layer("Start", "<object type='Player' x='8' y='32'/>");

std::string box(const std::string& attributes, const std::string& properties = "") {
    return "<object x='16' y='0' width='16' height='16' " + attributes + "><properties>" +
           properties + "</properties></object>";
}

std::string link_xml(const std::string& name, int id) {
    return "<property type='object' name='" + name + "' value='" + std::to_string(id) + "'/>";
}

TEST(PlacedThings, ABareStageKeepsWhatItsLayerMakesOfAThing) {
    const LevelFile file =
        drawn(ground + object_layer("Walls", box("") + box("type='Crate'") + box("type='door'")));
    EXPECT_EQ(file.level.shapes.shapes().size(), 3U);
    EXPECT_EQ(file.level.objects.size(), 2U);
    EXPECT_EQ(file.layers.at(2).findings.at(1).meaning, Meaning::crate);
    const Things things = read_things(file.level);
    EXPECT_THAT(things.crates, ElementsAre(Box{{1, 2}, {2, 3}}));
    EXPECT_THAT(things.replaced,
                ElementsAre(LevelPart{List::shapes, 1}, LevelPart{List::shapes, 2}));
}

TEST(PlacedThings, OnlyWhatAGameMayReadItselfIsListed) {
    const Level level =
        drawn(ground + object_layer("A", box("type='pickup'") + box("type='solid' id='7'") +
                                             box("type='Bat'", link_xml("roost", 7)) +
                                             box("type='Coin'") + box("type='spike'") +
                                             box("type='MovingPlatform'",
                                                 "<property name='dx' value='2'/>")))
            .level;
    std::vector<std::string> kinds;
    for (const LevelObject& object : level.objects) kinds.push_back(object.kind);
    EXPECT_THAT(kinds, ElementsAre("Bat", "Coin", "solid"));
    EXPECT_EQ(level.objects[1].part, (LevelPart{List::pickups, 1}));
}

TEST(PlacedThings, AMappingWinsOverAClass) {
    const std::string layers =
        ground + object_layer("A", box("type='crate'") + box("type='Slime'"));
    const Things renamed =
        read_things(drawn(layers, "", "[names]\ncrate = 'scenery'\nSlime = 'hopper'").level);
    EXPECT_TRUE(renamed.crates.empty());
    EXPECT_EQ(renamed.actors.at(0).kind, ActorKind::hopper);
    EXPECT_TRUE(read_things(drawn(layers, "", "[layers]\nA = 'scenery'").level).empty());
}

TEST(PlacedThings, APlainShuttleStaysAStagesAndATrackIsNoTerrain) {
    const std::string shuttle = box("type='MovingPlatform'", "<property name='dx' value='2'/>");
    EXPECT_TRUE(read_things(drawn(ground + object_layer("A", shuttle)).level).empty());

    const LevelFile file = drawn(
        ground +
        object_layer("Platforms", box("type='MovingPlatform'",
                                      link_xml("path", 7) + "<property name='speed' value='3'/>") +
                                      "<object id='7' x='0' y='16'><polyline "
                                      "points='0,0 32,-16'/></object>"));
    EXPECT_EQ(all_warnings(file), "");
    const Things things = read_things(file.level);
    EXPECT_THAT(things.movers.at(0).path.points, ElementsAre(Vec2{0, 2}, Vec2{2, 3}));
    EXPECT_FALSE(things.movers.at(0).path.loops);
    EXPECT_THAT(things.replaced,
                ElementsAre(LevelPart{List::platforms, 0}, LevelPart{List::shapes, 0}));
}

TEST(PlacedThings, WaterAmongCollisionTilesIsADoubtfulHazardUnlessMapped) {
    const std::string layer = tile_layer("Collision", "0,0,0,0,1,2,2,1,1,2,2,1");
    const std::string tiles = "<tile id='1' type='Water'/>";
    const LevelFile file = drawn(layer, tiles);
    EXPECT_EQ(as_rows(file.level), ".... #^^# #^^#");
    EXPECT_THAT(all_warnings(file),
                HasSubstr("'Water' in layer 'Collision' is taken for a hazard"));
    const LevelFile pool = drawn(layer, tiles, "[names]\nwater = 'water'");
    EXPECT_EQ(as_rows(pool.level), ".... #..# #..#");
    EXPECT_THAT(read_things(pool.level).pools, ElementsAre(Box{{1, 0}, {3, 2}}));
}

TEST(PlacedThings, TheirPicturesAreDynamicUnlessNothingChangesThem) {
    const std::string objects = box("gid='1' type='key'", link_xml("opens", 5)) +
                                box("gid='1' id='5' type='door'") + box("gid='1' type='door'") +
                                box("gid='1' type='spike'") +
                                box("gid='1' type='spike'", "<property name='dy' value='1'/>");
    const std::string map =
        small_tmx(ground + object_layer("A", objects),
                  "<tile id='0'><image source='a.png' width='16' height='16'/></tile>");
    const LevelArt art = open_from({{"a.tmx", map}}, "a.tmx", {.art = true}).value().art;
    std::vector<bool> dynamic;
    for (const ArtQuad& quad : art.layers.back().quads_in(Box{}.grown(9)))
        dynamic.push_back(quad.dynamic);
    EXPECT_THAT(dynamic, ElementsAre(true, true, false, false, true));
}

TEST(PlacedThings, AReplayKeepsMeaningsPartsAndLinks) {
    const auto level = std::make_shared<const Level>(
        drawn(ground + object_layer("Walls", box("id='5' type='door'") +
                                                 box("type='Lever'", link_xml("opens", 5))),
              "", "[names]\nLever = 'switch'")
            .level);
    const Stage stage = Stage::from(level, {}, 60).value();
    const Recorder recorder{stage, stage.start()};
    const Things things =
        read_things(*decode_replay(encode_replay(recorder.recording()).value()).value().level);
    EXPECT_EQ(things.doors.at(0).flag, things.switches.at(0).flag);
    EXPECT_THAT(things.replaced, ElementsAre(LevelPart{List::shapes, 0}));
}

std::string template_text(const std::string& name) {
    return read_text_file(HANGTIME_SOURCE_DIR "/assets/editors/" + name, max_level_file_bytes)
        .value();
}

/// One of each class, of which the key, the switch, the portal and the movers are linked.
void expect_one_of_each(const LevelFile& file) {
    EXPECT_EQ(all_warnings(file), "");
    const Level& level = file.level;
    const Things things = read_things(level);
    for (const Problem& warning : things.warnings) ADD_FAILURE() << warning.message;
    for (const std::size_t count :
         {level.springs.size(), level.checkpoints.size(), level.pickups.size(),
          level.camera_rooms.size(), things.keys.size(), things.switches.size(),
          things.doors.size(), things.abilities.size(), things.crumbles.size(),
          things.portals.size(), things.crates.size(), things.ropes.size(), things.pools.size(),
          things.flips.size()})
        ASSERT_EQ(count, 1U);
    EXPECT_EQ(things.actors.size(), 3U);
    EXPECT_EQ(level.springs[0].height, Springboard{}.height);
    EXPECT_EQ(things.crumbles[0].delay, Crumble{}.delay);
    EXPECT_EQ(things.crumbles[0].returns, Crumble{}.returns);
    EXPECT_EQ(things.switches[0].seconds, 0);
    EXPECT_EQ(things.keys[0].flag, things.doors[0].flag);
    EXPECT_EQ(things.abilities[0].moves, Moves{Move::dash});
    EXPECT_FALSE(things.doors[0].inverted || things.solid_players);
    EXPECT_EQ(read_moves(level).locked, Moves{});
    ASSERT_EQ(things.movers.size(), 2U);
    EXPECT_FALSE(things.movers[0].hazard || things.movers[0].shape.one_way);
    EXPECT_TRUE(things.movers[1].hazard);
    for (const Mover& mover : things.movers) {
        EXPECT_EQ(mover.path.speed, 2);
        ASSERT_EQ(mover.path.points.size(), 2U);
        EXPECT_EQ(mover.path.points[1].y - mover.path.points[0].y, 2);
    }
}

TEST(EditorTemplates, EachClassOfTheTiledProjectIsRead) {
    const std::string project = template_text("hangtime.tiled-project");
    const std::map<std::string, int> ids{{"door", 1}, {"marker", 2}};
    const std::map<std::string, int> targets{{"opens", 1}, {"to", 2}, {"path", 3}};
    std::string objects = "<object id='3' type='path'><polyline points='0,0 0,-32'/></object>";
    const json types = json::parse(project)["propertyTypes"];
    for (const json& type : types) {
        const std::string name = type["name"];
        if (type["type"] != "class" || name == "level" || name == "path") continue;
        std::string links;
        for (const json& member : type["members"]) {
            if (member["type"] == "object")
                links += link_xml(member["name"], targets.at(member["name"]));
        }
        const int id = ids.contains(name) ? ids.at(name) : 10 + type["id"].get<int>();
        objects += name == "goal"
                       ? "<object type='goal' x='56' y='32'/>"
                       : box("id='" + std::to_string(id) + "' type='" + name + "'", links);
    }
    std::string map = small_tmx(ground + object_layer("Things", objects));
    map.insert(4, " class='level'");
    expect_one_of_each(open_from({{"a.tmx", map},
                                  {"a.hangtime.toml", "project = 'p.tiled-project'"},
                                  {"p.tiled-project", project}},
                                 "a.tmx")
                           .value());
}

/// What LDtk saves for a field that is left alone; but links are set.
json ldtk_value(const json& field) {
    const std::string name = field["identifier"];
    if (name == "opens") return json::array({{{"entityIid", "door"}}});
    if (name == "to") return {{"entityIid", "marker"}};
    if (name == "path") return json::array({{{"cx", 4}, {"cy", 2}}});
    return field["defaultOverride"].is_null() ? json{} : field["defaultOverride"]["params"][0];
}

TEST(EditorTemplates, EachEntityOfTheLdtkProjectIsRead) {
    const std::string text = template_text("hangtime.ldtk");
    EXPECT_EQ(all_warnings(open_from({{"a.ldtk", text}}, "a.ldtk").value()), "");
    json project = json::parse(text);
    json entities;
    for (const json& entity : project["defs"]["entities"]) {
        json fields = json::array();
        for (const json& field : entity["fieldDefs"]) {
            fields.push_back({{"__identifier", field["identifier"]},
                              {"__type", field["__type"]},
                              {"__value", ldtk_value(field)}});
        }
        entities.push_back({{"__identifier", entity["identifier"]},
                            {"iid", entity["identifier"]},
                            {"px", {entity["identifier"] == "goal" ? 160 : 64, 64}},
                            {"width", entity["width"]},
                            {"height", entity["height"]},
                            {"fieldInstances", fields}});
    }
    project["levels"][0]["layerInstances"][0]["entityInstances"] = entities;
    expect_one_of_each(open_from({{"a.ldtk", project.dump()}}, "a.ldtk").value());
}

TEST(Legend, JoinsBlocksButNotBodies) {
    const Level level = parse_text_level(R"(version 2
.rr....D....b
.rr.cc.D.--.a
Ps.hh..D.B..t
##~~~xx#T##yy
##~~~########

[Legend]
# Comments are skipped.
r = rope
c = Crate
h = hopper
D = door   # and so is this
s = switch opens=@D seconds = 3
~ = water
- = MovingPlatform path=@a,@b speed=3 one_way=true
a = marker
b = marker
t = marker
T = portal to=@t
x = crumble
y = spring height=7
B = bat name="Old Tom" says="#1 @home"

[map]
moves = dash wall  # no strike
solid_players = true
)")
                            .value();
    const Things things = read_things(level);
    EXPECT_TRUE(level.warnings.empty() && things.warnings.empty());
    EXPECT_EQ(level.size, (Vec2{13, 5}));
    ASSERT_EQ(things.ropes.size(), 2U);
    EXPECT_EQ(things.ropes[0].anchor, (Vec2{1.5, 5}));
    EXPECT_EQ(things.ropes[0].length, 2);
    EXPECT_EQ(things.crates.size(), 2U);
    EXPECT_EQ(things.actors.size(), 2U);
    EXPECT_EQ(things.crumbles.size(), 2U);
    EXPECT_THAT(things.pools, ElementsAre(Box{{2, 0}, {5, 2}}));
    EXPECT_EQ(things.doors.at(0).bounds, (Box{{7, 2}, {8, 5}}));
    EXPECT_EQ(things.doors.at(0).flag, things.switches.at(0).flag);
    EXPECT_EQ(things.switches.at(0).seconds, 3);
    EXPECT_THAT(things.movers.at(0).path.points,
                ElementsAre(Vec2{10, 3.5}, Vec2{12.5, 3.5}, Vec2{12.5, 4.5}));
    EXPECT_TRUE(things.movers.at(0).shape.one_way);
    EXPECT_EQ(things.portals.at(0).to, (Vec2{12.5, 2}));
    EXPECT_EQ(level.springs.at(0).height, 7);
    EXPECT_TRUE(things.solid_players);
    EXPECT_EQ(read_moves(level).locked, Moves{Move::strike});
    const LevelObject& bat = *find_object(level.objects, "B1");
    EXPECT_EQ(bat.name + bat.kind + bat.meaning, "Old Tombatscenery");
    EXPECT_THAT(bat.properties, ElementsAre(Property{"says", "#1 @home"}));
}

TEST(Legend, ALetterMaySpanOthersOrBeATile) {
    const Level level = parse_text_level(
                            "f..o\n.PLf\nooxo\n[legend]\nf = gravity_flip span=true\no = solid\n"
                            "L\u00a0=\u00a0hazard\nx = one_way")
                            .value();
    EXPECT_EQ(as_rows(level), "...# ..^. ##=#");
    EXPECT_EQ(read_things(level).flips.at(0).bounds(), (Box{{0, 1}, {4, 3}}));
}

TEST(Legend, MistakesNameTheirLine) {
    for (const auto& [rest, says] : std::map<std::string, std::string>{
             {"b = bat", "a.txt:1: "},
             {"kk = key", "a.txt:4: write one letter"},
             {"k =", "a.txt:4: 'k' has no class"},
             {"G = key", "a.txt:4: 'G' is reserved"},
             {"\u00e9 = key", "a.txt:4: a letter of the legend is one ASCII"},
             {"k = key\n\nk = door", "a.txt:6: 'k' is already given on line 4"},
             {"k = key red", "a.txt:4: 'red' is not a property"},
             {"k = key flag= seconds=2", "a.txt:4: 'flag' has no value"},
             {"k = key flag=a Flag=b", "a.txt:4: 'Flag' is given twice"},
             {"k = key flag=\"a", "a.txt:4: a quote is not closed"},
             {"k = key opens=@", "a.txt:4: '@' is not a link"},
             {"k = key opens=@D", "a.txt:4: the link 'opens' to 'D' leads nowhere"},
             {"k = key opens=@D\nD = door", "a.txt:4: the link 'opens' to 'D' leads nowhere"},
             {"k = portal to=@k", "a.txt:4: the link 'to' to 'k' needs one place"},
             {"k = solid grip=0", "a.txt:4: 'solid' is a tile"},
             {"k = key\n[map]\nmoves", "a.txt:6: write a name"}}) {
        EXPECT_THAT(to_string(parse_text_level("kPk\n###\n[legend]\n" + rest, "a.txt").error()),
                    HasSubstr(says));
    }
    EXPECT_THAT(to_string(parse_text_level("version 1\nP\n[legend]").error()),
                HasSubstr("line 3: version 1 has only rows"));
}

}  // namespace placed
}  // namespace
}  // namespace hangtime::test
