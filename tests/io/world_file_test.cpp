#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/io/world_file.hpp>
#include <hangtime/things/adventure.hpp>

#include "io/replay_container.hpp"
#include "support/printers.hpp"

namespace hangtime {
namespace {
namespace worlds {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string number(int value) {
    return std::to_string(value);
}

/// The cells of a room of 10 x 4 with a floor.
std::string floor_cells() {
    std::string cells = "0";
    for (int i = 1; i < 40; ++i) cells += i < 30 ? ",0" : ",1";
    return cells;
}

/// One tile wide and high, on the floor. `properties` alternate names and values.
std::string thing(int id, const std::string& kind, int column,
                  const std::vector<std::string>& properties = {}, const std::string& name = {}) {
    std::string text = "<object id='" + number(id) + "' type='" + kind + "' name='" + name +
                       "' x='" + number(16 * column) +
                       "' y='32' width='16' height='16'><properties>";
    for (std::size_t i = 0; i < properties.size(); i += 2) {
        text += "<property name='" + properties[i] + "' value='" + properties[i + 1] +
                (properties[i] == "opens" ? "' type='object'/>" : "'/>");
    }
    return text + "</properties></object>";
}

std::string room_map(const std::string& objects = {}, const std::string& layer = "Collision",
                     int grid = 16) {
    return "<map orientation='orthogonal' width='10' height='4' tilewidth='" + number(grid) +
           "' tileheight='" + number(grid) + "'><tileset firstgid='1'/><layer name='" + layer +
           "'><data encoding='csv'>" + floor_cells() +
           "</data></layer><objectgroup name='Things'>" + objects + "</objectgroup></map>";
}

/// Maps called a.tmx, b.tmx and so on, each so many pixels to the right of the last.
std::string row_world(int count, int step) {
    std::string text = R"({"type":"world","maps":[)";
    for (int i = 0; i < count; ++i) {
        text += std::string{i > 0 ? "," : ""} + R"({"y":0,"fileName":")" +
                static_cast<char>('a' + i) + R"(.tmx","x":)" + number(i * step) + '}';
    }
    return text + "]}";
}

/// `link` is "level:entity".
std::string entity(const std::string& kind, const std::string& iid, int column,
                   const std::string& link = {}) {
    const std::size_t colon = link.find(':');
    const std::string field =
        link.empty()
            ? ""
            : R"({"__identifier":"Target","__type":"EntityRef","__value":{"entityIid":")" +
                  link.substr(colon + 1) + R"(","levelIid":")" + link.substr(0, colon) + "\"}}";
    return R"({"__identifier":")" + kind + R"(","iid":")" + iid + R"(","px":[)" +
           number(16 * column) + R"(,32],"fieldInstances":[)" + field + "]}";
}

/// Its `iid` is its name after "id".
std::string ldtk_level(const std::string& name, int x, int y, const std::string& entities = {},
                       int depth = 0) {
    return R"({"identifier":")" + name + R"(","iid":"id)" + name + R"(","worldX":)" + number(x) +
           R"(,"worldY":)" + number(y) + R"(,"worldDepth":)" + number(depth) +
           R"(,"pxWid":160,"pxHei":64,"layerInstances":[{"__identifier":"Entities",)"
           R"("__type":"Entities","__gridSize":16,"entityInstances":[)" +
           entities +
           R"(]},{"__identifier":"Collision","__type":"IntGrid","__gridSize":16,"__cWid":10,)"
           R"("__cHei":4,"intGridCsv":[)" +
           floor_cells() + "]}]}";
}

std::string project(const std::string& levels, const std::string& layout = "Free") {
    return R"({"jsonVersion":"1.5.3","worldLayout":")" + layout + R"(","levels":[)" + levels + "]}";
}

using Files = std::map<std::string, std::string>;

LevelOptions reading(Files files) {
    return {.read = [files = std::move(files)](const auto& path) -> Result<std::string> {
        const auto found = files.find(path.generic_string());
        if (found == files.end()) return Problem{"there is no such file"};
        return found->second;
    }};
}

WorldFile opened(const std::string& path, Files files) {
    return load_world(path, reading(std::move(files))).value();
}

std::string refused(const std::string& path, Files files) {
    const Result<WorldFile> world = load_world(path, reading(std::move(files)));
    return world ? "it loaded" : to_string(world.error());
}

std::vector<std::string> said(const Warnings& warnings) {
    std::vector<std::string> texts;
    for (const Problem& warning : warnings) texts.push_back(to_string(warning));
    return texts;
}

std::vector<Vec2> places(const WorldFile& world) {
    std::vector<Vec2> all;
    for (const RoomInfo& room : world.atlas.rooms()) all.push_back(room.position);
    return all;
}

Things things_of(const WorldFile& world, std::size_t room) {
    return read_things(*world.atlas.level(room).value());
}

/// "room at x" for each portal of a room.
std::vector<std::string> ways(const WorldFile& world, std::size_t room) {
    std::vector<std::string> all;
    for (const Portal& portal : things_of(world, room).portals)
        all.push_back(portal.room + " at " + format_number(portal.to.x));
    return all;
}

const std::string hero = thing(1, "Player", 1);
const std::string ldtk_hero = entity("Player", "p", 1);
const Input run_right = Input::from({Button::right}, Button::right);

TEST(WorldFile, PlacesLevelsByTheirLayoutAndStartsAtTheSpawn) {
    const std::string free = ldtk_level("A", -160, 32) + ',' + ldtk_level("B", 0, 0, ldtk_hero);
    const WorldFile world = opened("w.ldtk", {{"w.ldtk", project(free)}});
    EXPECT_TRUE(world.is_world);
    EXPECT_FALSE(world.self_contained);
    EXPECT_THAT(places(world), ElementsAre(Vec2{-10, -6}, Vec2{0, -4}));
    EXPECT_EQ(world.atlas.start(), 1U);
    EXPECT_THAT(said(world.warnings), IsEmpty());
    EXPECT_FALSE(world.atlas.loaded(0) || world.atlas.loaded(1));

    const std::string line = ldtk_level("A", -1, -1, ldtk_hero) + ',' + ldtk_level("B", -1, -1);
    EXPECT_THAT(places(opened("w.ldtk", {{"w.ldtk", project(line, "LinearHorizontal")}})),
                ElementsAre(Vec2{0, -4}, Vec2{10, -4}));
    EXPECT_THAT(places(opened("w.ldtk", {{"w.ldtk", project(line, "LinearVertical")}})),
                ElementsAre(Vec2{0, -4}, Vec2{0, -8}));
}

TEST(WorldFile, LevelsThatNeitherMeetNorLinkAreNoWorld) {
    const std::string first = ldtk_level("A", 0, 0, ldtk_hero);
    const std::string two_worlds =
        R"({"jsonVersion":"1.5.3","worlds":[{"identifier":"X","levels":[)" + first +
        R"(]},{"identifier":"Y","levels":[)" + ldtk_level("B", 160, 0) + "]}]}";
    for (const std::string& text :
         {project(first + ',' + ldtk_level("B", 176, 0)),
          project(first + ',' + ldtk_level("B", 160, 64)),
          project(first + ',' + ldtk_level("B", 160, 0, {}, 1)), two_worlds}) {
        const WorldFile world = opened("w.ldtk", {{"w.ldtk", text}});
        EXPECT_FALSE(world.is_world) << text;
        ASSERT_EQ(world.atlas.rooms().size(), 2U);
        EXPECT_THAT(said(world.atlas.level(1).value()->warnings),
                    ElementsAre(HasSubstr("no spawn")));
    }
}

TEST(WorldFile, SaysWhetherEveryLevelHasItsOwnSpawnAndGoal) {
    const std::string whole = ldtk_hero + ',' + entity("Goal", "g", 8);
    const auto with = [&](const std::string& second) {
        const std::string levels =
            ldtk_level("A", 0, 0, whole) + ',' + ldtk_level("B", 160, 0, second);
        return opened("w.ldtk", {{"w.ldtk", project(levels)}}).self_contained;
    };
    EXPECT_TRUE(with(whole));
    EXPECT_FALSE(with(ldtk_hero));
}

TEST(WorldFile, ReferencesLinkRoomsInEitherDirection) {
    const std::string a = ldtk_hero + ',' + entity("Switch", "s", 3, "idB:gate") + ',' +
                          entity("Key", "k", 4) + ',' + entity("Exit", "out", 8, "idB:in");
    const std::string b = entity("Entrance", "in", 2) + ',' + entity("Door", "gate", 5) + ',' +
                          entity("Door", "lock", 7, "idA:k");
    const WorldFile world =
        opened("w.ldtk",
               {{"w.ldtk", project(ldtk_level("A", 0, 0, a) + ',' + ldtk_level("B", 999, 0, b))}});
    EXPECT_TRUE(world.is_world);
    EXPECT_EQ(world.links.size(), 3U);
    EXPECT_THAT(ways(world, 0), ElementsAre("idB at 2.5"));
    const Things first = things_of(world, 0);
    const Things second = things_of(world, 1);
    ASSERT_EQ(second.doors.size(), 2U);
    EXPECT_EQ(first.switches.at(0).flag, second.doors[0].flag);
    EXPECT_EQ(first.keys.at(0).flag, second.doors[1].flag);
    EXPECT_NE(second.doors[0].flag, second.doors[1].flag);
    for (const Warnings& warnings : {world.warnings, first.warnings, second.warnings})
        EXPECT_THAT(said(warnings), IsEmpty());
}

TEST(WorldFile, ABrokenLinkIsReportedWithItsRoomAndPlace) {
    const std::string levels = ldtk_level("A", 0, 0, ldtk_hero) + ',' +
                               ldtk_level("B", 160, 0, entity("Portal", "x", 3, "idA:gone"));
    const WorldFile world = opened("w.ldtk", {{"w.ldtk", project(levels)}});
    ASSERT_THAT(said(world.warnings),
                ElementsAre(AllOf(HasSubstr("in room 'B' at 3.5, 1"), HasSubstr("leads nowhere"))));
    EXPECT_TRUE(world.warnings[0].unread);
}

TEST(WorldFile, FlagsAreJudgedOverTheWorldAndReferencesStayInTheirMap) {
    const std::string pair = thing(2, "switch", 3, {"opens", "3"}) + thing(3, "door", 5);
    const WorldFile world =
        opened("w.world", {{"w.world", row_world(2, 160)},
                           {"a.tmx", room_map(hero + pair + thing(4, "key", 6, {"flag", "red"}))},
                           {"b.tmx", room_map(pair + thing(4, "door", 7, {"flag", "red"}) +
                                              thing(5, "door", 8, {"flag", "blue"}))}});
    EXPECT_NE(things_of(world, 0).switches.at(0).flag, things_of(world, 1).switches.at(0).flag);
    EXPECT_THAT(said(world.warnings),
                ElementsAre(AllOf(HasSubstr("in room 'b' at 8.5, 1"), HasSubstr("'blue'"))));
}

TEST(WorldFile, DoorsLeadWhereGamesSayTheyDo) {
    const auto from = [](const std::string& door, const std::string& there) {
        return ways(opened("w.world", {{"w.world", row_world(2, 999)},
                                       {"a.tmx", room_map(hero + door)},
                                       {"b.tmx", room_map(there)}}),
                    0);
    };
    const std::string west = thing(7, "", 4, {}, "west");
    const std::string back = thing(8, "Door", 6, {"map", "a.tmx"});
    const auto at = [](const char* x) { return ElementsAre(std::string{"b.tmx at "} + x); };
    EXPECT_THAT(from(thing(2, "Door", 8, {"NextLevel", "b.tmx"}), hero + back), at("1.5"));
    EXPECT_THAT(from(thing(2, "Door", 8, {"map", "assets/maps/b.tmx"}), back), at("6.5"));
    EXPECT_THAT(from(thing(2, "Warp", 8, {"level", "B", "entrance", "west"}), hero + west),
                at("4.5"));
    EXPECT_THAT(from(thing(2, "Exit", 8, {"to", "b#west"}), hero + west), at("4.5"));
    EXPECT_THAT(from(thing(2, "", 8, {}, "exit-1"),
                     thing(1, "", 2, {}, "entrance-2") + thing(2, "", 3, {}, "entrance-1")),
                at("3.5"));
    EXPECT_THAT(from(thing(2, "Sign", 8, {"text", "b"}), hero), IsEmpty());
    EXPECT_THAT(from(thing(2, "Goal", 8, {"next", "b.tmx"}), hero), IsEmpty());
}

TEST(WorldFile, ALoneMapBringsTheMapsThatItsDoorsName) {
    const auto door = [](int id, const char* map) { return thing(id, "portal", id, {"map", map}); };
    const WorldFile world = opened(
        "a.tmx", {{"a.tmx", room_map(hero + door(8, "b.tmx"))},
                  {"b.tmx", room_map(door(2, "a.tmx") + door(5, "gone.tmx") + door(7, "bad.tmx"))},
                  {"bad.tmx", "<map"}});
    ASSERT_EQ(world.atlas.rooms().size(), 2U);
    EXPECT_THAT(world.atlas.neighbours(0), IsEmpty());
    EXPECT_THAT(ways(world, 0), ElementsAre("b.tmx at 2.5"));
    EXPECT_THAT(said(world.warnings), ElementsAre(HasSubstr("bad.tmx:"), HasSubstr("'gone.tmx'"),
                                                  HasSubstr("'bad.tmx'")));
}

TEST(WorldFile, OneTileSizeAndOneGroundServeAllRooms) {
    const std::string infinite =
        "<map infinite='1' tilewidth='16' tileheight='16'><tileset firstgid='1'/><layer "
        "name='Collision'><data encoding='csv'><chunk x='-2' y='3' width='2' height='1'>1,1</chunk>"
        "</data></layer></map>";
    const WorldFile world = opened("w.world", {{"w.world", row_world(4, 160)},
                                               {"a.tmx", room_map({}, "Collision", 8)},
                                               {"b.tmx", room_map(hero)},
                                               {"c.tmx", room_map({}, "Tile Layer 2")},
                                               {"d.tmx", infinite}});
    EXPECT_EQ(world.tile_size, 16);
    EXPECT_EQ(world.atlas.rooms()[0].size, (Vec2{5, 2}));
    EXPECT_THAT(places(world), ElementsAre(Vec2{0, -2}, Vec2{10, -4}, Vec2{20, -4}, Vec2{28, -4}));
    EXPECT_EQ(world.atlas.level(2).value()->tiles.at(3, 0), Tile::empty);
    EXPECT_EQ(world.room_alone(2).value().level.tiles.at(3, 0), Tile::solid);
}

TEST(WorldFile, TheWorldsMappingServesEveryRoomAfterItsOwn) {
    const std::string gem = thing(2, "Blip", 4);
    const WorldFile world =
        opened("w.world", {{"w.world", row_world(3, 160)},
                           {"w.hangtime.toml", "[names]\nBlip = 'pickup'\nZork = 'hazard'"},
                           {"c.hangtime.toml", "[names]\nBlip = 'checkpoint'"},
                           {"a.tmx", room_map(hero)},
                           {"b.tmx", room_map(gem)},
                           {"c.tmx", room_map(gem)}});
    EXPECT_EQ(world.atlas.level(1).value()->pickups.size(), 1U);
    EXPECT_EQ(world.atlas.level(2).value()->checkpoints.size(), 1U);
    EXPECT_THAT(said(world.warnings), ElementsAre(HasSubstr("ork'")));
    EXPECT_THAT(world.sources, testing::Contains("b.hangtime.toml"));
}

TEST(WorldFile, PatternsMatchTheMapsBesideTheWorld) {
    const std::filesystem::path folder = testing::TempDir() + "hangtime-patterns";
    std::filesystem::create_directories(folder);
    for (const char* name : {"m0_0.tmx", "m-1_2.tmx", "m3_3.tmx.bak", "other.tmx"})
        write_file(folder / name, room_map(hero)).value();
    write_file(folder / "w.world", R"x({"patterns":[{"regexp":"m(-?\\d+)_(\\d+)","multiplierX":160,
        "multiplierY":64,"offsetX":16,"offsetY":-64}]})x")
        .value();
    const WorldFile world = load_world(folder / "w.world").value();
    EXPECT_EQ(load_level_file(folder / "w.world", {.level = "m0_0"}).value().name, "m0_0");
    std::filesystem::remove_all(folder);
    EXPECT_THAT(places(world), ElementsAre(Vec2{-9, -8}, Vec2{1, 0}));
    EXPECT_TRUE(world.atlas.load_all()) << "rooms come from the text that was read";
}

TEST(WorldFile, APatternMayNameItsGroupsAndCaptureAPlusOrNothing) {
    const std::filesystem::path folder = testing::TempDir() + "hangtime-named-groups";
    std::filesystem::create_directories(folder);
    write_file(folder / "x+2y000.tmx", room_map(hero)).value();
    write_file(folder / "w.world", R"x({"patterns":[{"regexp":"x(?<x>[+-]\\d+)y0*(?P<y>\\d*)",
        "multiplierX":160,"multiplierY":64}]})x")
        .value();
    const Result<WorldFile> world = load_world(folder / "w.world");
    std::filesystem::remove_all(folder);
    EXPECT_THAT(places(world.value()), ElementsAre(Vec2{20, -4}));
}

TEST(WorldFile, AProblemNamesItsFile) {
    const std::string two = row_world(2, 160);
    EXPECT_THAT(refused("w.world", {{"w.world", two}, {"a.tmx", room_map(hero)}}),
                AllOf(HasSubstr("b.tmx: "), HasSubstr("w.world")));
    EXPECT_THAT(refused("w.world", {{"w.world", two}, {"a.tmx", "<map"}}), HasSubstr("a.tmx:"));
    EXPECT_THAT(refused("w.world", {{"w.world", "{}"}}), HasSubstr("no maps"));
    EXPECT_THAT(refused("w.world", {{"w.world", R"({"patterns":[{"regexp":"("}]})"}}),
                HasSubstr("pattern 1: 'regexp'"));
    const std::string apart = R"({"identifier":"B","worldX":160,"worldY":0,"pxWid":160,"pxHei":64,)"
                              R"("externalRelPath":"w/B.ldtkl"})";
    Files files{{"w.ldtk", project(ldtk_level("A", 0, 0, ldtk_hero) + ',' + apart)}};
    EXPECT_THAT(refused("w.ldtk", files), HasSubstr("B.ldtkl: "));
    files["w/B.ldtkl"] = ldtk_level("B", 160, 0);
    EXPECT_TRUE(opened("w.ldtk", files).atlas.load_all());
}

TEST(WorldFile, ATextLevelIsRefusedAsNoTiledMap) {
    EXPECT_THAT(refused("w.world", {{"w.world", row_world(2, 160)}, {"a.tmx", "P.G\n###\n"}}),
                HasSubstr("a.tmx: it is not a Tiled map (it is a room of w.world)"));
}

/// Over an edge, through a portal and a gate, past a checkpoint and into spikes, with a retune and
/// a rewind across the edge.
Recording long_run(int spare_rooms) {
    std::string levels =
        ldtk_level("A", 0, 0, ldtk_hero + ',' + entity("Switch", "s", 4, "idC:gate")) + ',' +
        ldtk_level("B", 160, 0, entity("Portal", "out", 7, "idC:in")) + ',' +
        ldtk_level("C", 999, 0,
                   entity("Entrance", "in", 1) + ',' + entity("Door", "gate", 3) + ',' +
                       entity("Checkpoint", "c", 5) + ',' + entity("Spikes", "x", 8));
    for (int i = 0; i < spare_rooms; ++i) levels += ',' + ldtk_level("S" + number(i), 200 * i, 999);
    Adventure game =
        Adventure::from(opened("w.ldtk", {{"w.ldtk", project(levels)}}).atlas, {}, 60).value();
    AdventureState state = game.start();
    Recorder recorder{game, state};
    const auto run_to = [&](Event event) {
        for (int tick = 0; tick < 600; ++tick) {
            if (recorder.step(game, state, run_right).has(event)) return;
        }
        ADD_FAILURE() << "no " << event_name(event);
    };
    recorder.step(game, state, run_right);
    const AdventureState early = state;
    run_to(Event::room);
    state = early;
    Tuning slower;
    slower.run.max_speed = 6;
    game.retune(slower, 60).value();
    for (const Event event : {Event::room, Event::portal, Event::die, Event::respawn})
        run_to(event);
    return with_stage_view(recorder.recording(), game).value();
}

TEST(WorldReplay, IsPlayedFromItsFileAlone) {
    for (const int spare_rooms : {1, 70}) {
        const std::string bytes = encode_replay(long_run(spare_rooms)).value();
        const Recording recording = decode_replay(bytes).value();
        const Atlas& atlas = recording.atlas.value();
        ASSERT_EQ(std::ssize(atlas.rooms()), 3 + spare_rooms);
        EXPECT_EQ(atlas.level(3).ok(), spare_rooms == 1);
        EXPECT_EQ(encode_replay(recording).value(), bytes);

        Playback play = Playback::from(recording, Adventure::from(atlas, {}, 60).value()).value();
        while (!play.done()) play.step().value();
        EXPECT_EQ(play.first_difference(), std::nullopt);
        EXPECT_EQ(play.state_as<AdventureState>().room, 2U);
        EXPECT_EQ(play.stage().level().checkpoints.size(), 1U) << "only the last room has one";
    }
}

TEST(WorldReplay, IsRefusedInOtherRooms) {
    const Recording recording = long_run(0);
    const Adventure lone = Adventure::from(Atlas::of(recording.level), {}, 60).value();
    EXPECT_THAT(Playback::from(recording, lone).error().message, HasSubstr("3 rooms"));
    EXPECT_FALSE(Playback::from(recording));
}

TEST(WorldReplay, RoomsThatAreCutShortAreRefused) {
    constexpr std::array<std::string_view, 8> tags{"HEAD", "LEVL", "TUNE", "EDIT",
                                                   "INPT", "HASH", "more", "room"};
    replay::Sections sections =
        replay::unpack_sections(encode_replay(long_run(0)).value(), tags).value();
    const std::string rooms = sections.extract("room").mapped();
    std::string others;
    for (const auto& [tag, bytes] : sections) others += replay::pack_section(tag, bytes);
    const auto reads = [&](std::size_t size) {
        const std::string body = others + replay::pack_section("room", rooms.substr(0, size));
        return decode_replay(replay::add_header(body, Recording::present_format)).ok();
    };
    EXPECT_TRUE(reads(rooms.size()));
    for (std::size_t size = 1; size < rooms.size(); size += 37) EXPECT_FALSE(reads(size)) << size;
}

}  // namespace worlds
}  // namespace
}  // namespace hangtime
