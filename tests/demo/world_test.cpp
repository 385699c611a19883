// Worlds of rooms: crossings, the map and saved progress.

#include <hangtime/config/file.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/io/save_file.hpp>

#include "maps.hpp"
#include "off_screen.hpp"
#include "sim/history.hpp"
#include "sim/world_map.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

/// Four rooms of 10 x 4 tiles in a row, with a secret one under the first. The second has a gem, a
/// checkpoint and the dash, and the third a gem behind a door.
demo::Place corridor_world(bool with_annex = false) {
    std::vector<std::pair<RoomInfo, std::string>> rooms{{{"porch", {0, 0}}, ".P..o....."},
                                                        {{"hall", {10, 0}}, "..o.C.A..."},
                                                        {{"vault", {20, 0}}, ".....D.o.."},
                                                        {{"attic", {30, 0}}, ".....o...."},
                                                        {{"cellar", {0, -4}}, ".....o...."}};
    if (with_annex) rooms.insert(rooms.begin(), {{"annex", {-10, 0}}, ".........."});
    std::vector<RoomInfo> infos;
    for (auto& [info, row] : rooms) {
        info.size = {10, 4};
        infos.push_back(info);
    }
    const auto load = [rooms](std::size_t room) {
        const auto& [info, row] = rooms[room];
        Level level = parse_text_level("==........\n..........\n" + row +
                                       "\n##########\n[legend]\no = pickup\nC = checkpoint\n"
                                       "A = ability move=dash\nD = door flag=red height=3\n")
                          .value();
        level.properties = {{"title", "The " + info.name},
                            {"theme", "cave"},
                            {"secret", info.name == "cellar" ? "true" : "false"}};
        return Result<Level>{std::move(level)};
    };
    return demo::make_world_place("test", Atlas::from(infos, load, with_annex ? 1 : 0).value())
        .value();
}

struct DemoWorld : testing::Test {
    Warnings warnings;
    demo::HeroAnimator animator =
        demo::HeroAnimator::load(HANGTIME_SOURCE_DIR "/assets/art/hero.json", warnings).value();
    demo::Game game{animator, corridor_world(), {}, {}, 60};
    demo::History history{game};
    int discoveries = 0;

    double world_x() const { return game.origin().x + game.hero().body.position.x; }

    void run_to(double x) {
        const double way = x > world_x() ? 1 : -1;
        for (int tick = 0; tick < 600 && way * (x - world_x()) > 0; ++tick)
            discoveries += history.step(Input::from({{}, {way, 0}}, {})).discovery ? 1 : 0;
    }

    std::vector<Vec2> marks(demo::MapMark::Kind kind) const {
        std::vector<Vec2> places;
        for (const demo::MapMark& mark : chart(game).marks) {
            if (mark.kind == kind) places.push_back(mark.at);
        }
        return places;
    }
};

TEST_F(DemoWorld, ARoomIsDiscoveredOnceAndGemsCountOverAllRooms) {
    run_to(13);
    run_to(8);
    run_to(13);
    EXPECT_EQ(game.look(game.room_index()).title, "The hall");
    EXPECT_EQ(discoveries, 1);
    const demo::Tally tally = game.tally();
    EXPECT_THAT((std::array{tally.gems, tally.all_gems, tally.rooms, tally.all_rooms, tally.secrets,
                            tally.all_secrets}),
                testing::ElementsAre(2, 5, 2, 4, 0, 1));
}

TEST_F(DemoWorld, TheJumpArcIsUnbrokenByACrossing) {
    run_to(8.5);
    const std::vector<Vec2> arc = game.predict_jump(1);
    EXPECT_GT(arc.back().x, 11);
    for (std::size_t tick = 1; tick < arc.size(); ++tick)
        EXPECT_NEAR(arc[tick].x - arc[tick - 1].x, game.tuning().run.max_speed / 60, 1e-9);
}

TEST_F(DemoWorld, TheMapShowsWhatIsKnownAndNoSecret) {
    using Kind = demo::MapMark::Kind;
    demo::WorldMap map = chart(game);
    ASSERT_EQ(map.rooms.size(), 1U);
    EXPECT_THAT(map.rooms[0].ground, testing::ElementsAre(Box{{0, 0}, {10, 1}}));
    EXPECT_THAT(map.rooms[0].ledges, testing::ElementsAre(Box{{0, 3}, {2, 4}}));
    EXPECT_THAT(map.unexplored, testing::ElementsAre(Box{{10, 0}, {20, 4}}));
    EXPECT_THAT(marks(Kind::door), testing::IsEmpty());

    run_to(22);
    map = chart(game);
    EXPECT_EQ(map.title, "The vault");
    EXPECT_EQ(map.rooms.size(), 3U);
    EXPECT_NEAR(map.hero.x, 22, 0.2);
    EXPECT_THAT(map.unexplored, testing::ElementsAre(Box{{30, 0}, {40, 4}}));
    EXPECT_THAT(map.abilities, testing::ElementsAre("dash"));
    EXPECT_THAT(marks(Kind::gem), testing::ElementsAre(Vec2{27.5, 1.5}));
    EXPECT_THAT(marks(Kind::last_checkpoint), testing::ElementsAre(Vec2{14.5, 1}));
    EXPECT_EQ(marks(Kind::door).size(), 1U);
}

TEST_F(DemoWorld, ASaveOutlastsANewRoomAndAnotherTickRate) {
    run_to(22);
    demo::Game later{animator, corridor_world(true), {}, {}, 120};
    const Result<> loaded = later.load(game.save().value());
    ASSERT_TRUE(loaded) << to_string(loaded.error());
    EXPECT_EQ(later.look(later.room_index()).title, "The vault");
    EXPECT_EQ(later.hero().body.position, game.hero().body.position);
    EXPECT_EQ(later.tally().gems, 2);
    EXPECT_EQ(later.tally().rooms, 3);
    EXPECT_EQ(later.state().tick(), 2 * game.state().tick());
    EXPECT_FALSE(later.hero().locked.has(Move::dash));

    later.return_to_checkpoint();
    for (int tick = 0; tick < 120; ++tick) later.step(Input{});
    EXPECT_NEAR(later.origin().x + later.hero().body.position.x, 14.5, 1e-9);
}

TEST_F(DemoWorld, AReloadKeepsTheHerosRoomAndTheMap) {
    run_to(22);
    const double x = world_x();
    ASSERT_TRUE(game.replace(corridor_world(true), {}));
    EXPECT_EQ(world_x(), x);
    EXPECT_EQ(game.tally().rooms, 3);
    EXPECT_EQ(game.tally().gems, 2);
}

TEST_F(DemoWorld, ARewindGoesBackOverTheEdge) {
    run_to(13);
    ASSERT_TRUE(history.timeline().seek(5));
    EXPECT_EQ(game.look(game.room_index()).title, "The porch");
    EXPECT_EQ(game.tally().gems, 0);
}

/// The real program, with its user folder in the scratch one.
struct DemoWorldProgram : DemoOffScreen {
    const std::filesystem::path save = scratch / "world.save";

    /// Takes an action every 25 frames, which outlasts half a transition.
    void act(const std::vector<std::string>& actions, std::vector<std::string> arguments = {}) {
        std::string script;
        int frame = 2;
        for (const std::string& action : actions) {
            if (!action.empty()) script += std::to_string(frame) + ' ' + action + '\n';
            frame += 25;
        }
        arguments.insert(arguments.end(), {"--actions", scratch.write("world.actions", script),
                                           "--frames", std::to_string(frame), "--user-folder", ".",
                                           "--size", "800x480", "--log"});
        ASSERT_EQ(run(arguments), 0) << err;
    }

    /// Two maps of 40 x 20 tiles side by side, with a floor at y = 3.
    std::string write_world(int east_floor = 3) const {
        write_tileset(scratch);
        scratch.write("west.tmx",
                      tmx_map(tmx_layer("name='Collision'", 1, 40, 3), tmx_object("spawn", 36, 3)));
        scratch.write("east.tmx", tmx_map(tmx_layer("name='Collision'", 2, 40, east_floor),
                                          tmx_object("goal", 8, 3)));
        return scratch.write("two.world", R"({"type":"world","maps":[
            {"fileName":"west.tmx","x":0,"y":0,"width":640,"height":320},
            {"fileName":"east.tmx","x":640,"y":0,"width":640,"height":320}]})");
    }
};

TEST_F(DemoWorldProgram, ACrossingShowsBothRoomsArtAndItsRecordingPlaysBack) {
    const std::string world = write_world();
    const std::string script = scratch.write("run.input", "120 right\n");
    ASSERT_EQ(run({world, "--input", script, "--frames", "40", "--size", "800x480", "--screenshot",
                   "edge.png"}),
              0)
        << err;
    const Screenshot shot{scratch / "edge.png"};
    EXPECT_GT(shot.count(red), 500);
    EXPECT_GT(shot.count(green), 500);

    ASSERT_EQ(run({world, "--input", script, "--frames", "120", "--size", "800x480", "--log",
                   "--record", "run.replay"}),
              0)
        << err;
    const std::vector<double> goal = last_logged(out, "goal");
    ASSERT_FALSE(goal.empty());
    EXPECT_NEAR(goal[1], 8, 0.5);  // from the east room's corner
    std::filesystem::remove(scratch / "east.tmx");
    ASSERT_EQ(run({"run.replay", "--frames", "120", "--size", "800x480", "--log"}), 0) << err;
    EXPECT_EQ(last_logged(out, "goal"), goal);
    EXPECT_THAT(err, testing::Not(HasSubstr("differs")));
    Process check{scratch, {HANGTIME_TOOL_PROGRAM, "replay", "run.replay"}};
    EXPECT_EQ(check.finish(), 0) << check.err();
}

TEST_F(DemoWorldProgram, ARecordingOfARetunedCrossingOrOfAGlidePlaysBack) {
    const std::string script = scratch.write("run.input", "10 right\n110 right jump\n");
    for (const char* edit :
         {"40 seek 5\n41 set jump.height 4\n42 resume", "5 set glide.enabled true"}) {
        ASSERT_EQ(
            run({write_world(), "--input", script, "--actions", scratch.write("do.actions", edit),
                 "--frames", "150", "--size", "800x480", "--log", "--record", "run.replay"}),
            0)
            << err;
        const std::vector<double> landing = last_logged(out, "land");
        ASSERT_FALSE(landing.empty());
        ASSERT_EQ(run({"run.replay", "--frames", "150", "--size", "800x480", "--log"}), 0) << err;
        EXPECT_EQ(last_logged(out, "land"), landing) << edit;
        EXPECT_THAT(err, testing::IsEmpty());
    }
}

TEST_F(DemoWorldProgram, TheReachOverlayFindsTheGoalInAnotherRoom) {
    act({"reach"}, {write_world()});
    EXPECT_THAT(out, HasSubstr("reach beatable"));
}

TEST_F(DemoWorldProgram, TheMapOpensByKeyPadAndPauseMenu) {
    for (const std::vector<std::string>& actions :
         {std::vector<std::string>{"key tab", "key tab"}, {"pad right_shoulder", "pad b"}}) {
        act(actions, {"--room", "world"});
        EXPECT_THAT(out, testing::ContainsRegex("menu map: Back\n(.*\n)*menu closed"));
    }
    act({"key escape", "key down", "key return"}, {"--room", "world"});
    EXPECT_THAT(out, HasSubstr("menu map"));
    act({"key tab"}, {"--room", "playground"});
    EXPECT_THAT(out, testing::Not(HasSubstr("menu map")));
}

TEST_F(DemoWorldProgram, ContinueGoesOnFromTheSaveAndNewGameAsksFirst) {
    const std::vector<std::string> enter{"key right", "key return", "key return", "", "key z"};
    act(enter);
    EXPECT_THAT(out, HasSubstr("part_two: New game"));
    const double first_jump = last_logged(out, "jump").at(0);
    act(enter);
    EXPECT_THAT(out, HasSubstr("part_two: Continue"));
    EXPECT_GT(last_logged(out, "jump").at(0), first_jump + 25);

    const std::string saved = read_file(save, max_save_file_bytes).value();
    act({"key right", "key return", "key down", "key return", "key return", ""});
    EXPECT_THAT(out, HasSubstr("new_game: Keep my game"));
    EXPECT_EQ(read_file(save, max_save_file_bytes).value(), saved);
    act({"key right", "key return", "key down", "key return", "key right", "key return", "",
         "key z"});
    EXPECT_EQ(last_logged(out, "jump").at(0), first_jump);
}

TEST_F(DemoWorldProgram, RestartingKeepsTheSavedGame) {
    act({"", "key r", "", "key z"}, {"--room", "world"});
    EXPECT_GT(last_logged(out, "jump").at(0), 70);
    EXPECT_FALSE(last_logged(out, "respawn").empty());
}

TEST_F(DemoWorldProgram, QuittingWhileRewoundKeepsTheLaterSave) {
    act({"", "", "key escape", "key escape", "seek 1"}, {"--room", "world"});
    act({"key z"}, {"--room", "world"});
    EXPECT_GT(last_logged(out, "jump").at(0), 50);
}

TEST_F(DemoWorldProgram, ASaveThatCannotBeReadIsKept) {
    act({""}, {"--room", "world"});
    const std::string good = read_file(save, max_save_file_bytes).value();
    const std::string newer = "hangtime-save 99" + good.substr(good.find('\n'));
    int number = 0;
    for (const std::string& bad : {good.substr(0, good.size() / 2), newer}) {
        scratch.write("world.save", bad);
        act({"key right", "key return"});
        EXPECT_EQ(read_file(save, max_save_file_bytes).value(), bad);
        act({""}, {"--room", "world"});
        const std::string aside = "world-" + std::to_string(++number) + ".damaged";
        EXPECT_THAT(err, HasSubstr(aside));
        EXPECT_EQ(read_file(scratch / aside, max_save_file_bytes).value(), bad);
    }
}

TEST_F(DemoWorldProgram, AScriptedRunLeavesTheSaveAlone) {
    act({""}, {"--room", "world", "--input", scratch.write("run.input", "30 right\n")});
    EXPECT_FALSE(exists(save));
    ASSERT_EQ(run({"--room", "world", "--frames", "3", "--size", "800x480"}), 0) << err;
    EXPECT_FALSE(exists(scratch / "data" / "hangtime" / "world.save"));
}

}  // namespace
}  // namespace hangtime::test
