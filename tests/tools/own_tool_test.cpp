#include <hangtime/io/replay_file.hpp>
#include <hangtime/tools/tool.hpp>

#include "cli/tool.hpp"
#include "cli/worlds.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// The example's game, in a room of 12 by 9 tiles with the spawn at x = 1.5 and the goal at 11.
class DoorTool : public Tool {
protected:
    int run_own(std::vector<std::string> arguments) {
        return run_program(HANGTIME_DOOR_TOOL, std::move(arguments));
    }

    /// The key is at x = 3, so many tiles above the floor. The door is at x = 6, and a wall that no
    /// jump clears may be behind it.
    void write_room(const std::string& file, int key_height, bool wall) {
        const auto object = [](const std::string& kind, int x, int y, int width, int height) {
            return "<object type='" + kind + "' x='" + std::to_string(x) + "' y='" +
                   std::to_string(9 - y - height) + "' width='" + std::to_string(width) +
                   "' height='" + std::to_string(height) + "'/>\n";
        };
        folder.write(file,
                     "<map orientation='orthogonal' width='12' height='9' tilewidth='1' "
                     "tileheight='1'><objectgroup name='Things'>\n" +
                         object("solid", 0, 0, 12, 1) + (wall ? object("solid", 7, 1, 1, 8) : "") +
                         object("spawn", 1, 1, 1, 1) + object("goal", 11, 1, 1, 1) +
                         object("key", 3, 1 + key_height, 1, 1) + object("door", 6, 1, 1, 2) +
                         "</objectgroup></map>");
    }

    int record() {
        write_room("room.tmx", 0, true);
        folder.write("run.input", "200 right\n");
        return run_own({"sim", "room.tmx", "--input", "run.input", "--record", "run.replay",
                        "--rate", "50", "--set", "jump.height=4"});
    }
};

TEST_F(DoorTool, FindsARouteThroughTheDoorThatSimFinishes) {
    write_room("room.tmx", 0, true);
    EXPECT_EQ(run({"check", "room.tmx"}), 1) << out << err;
    ASSERT_EQ(run_own({"check", "room.tmx", "--witness", ".", "--report", "page.html", "--junit",
                       "tests.xml", "--json"}),
              0)
        << out << err;
    EXPECT_THAT(out, HasSubstr(R"("verdict": "beatable")"));
    EXPECT_THAT(out, HasSubstr("clear_rate"));
    EXPECT_THAT(folder.read("page.html"), HasSubstr("door-tool check"));
    EXPECT_THAT(folder.read("tests.xml"), HasSubstr(R"(failures="0")"));
    ASSERT_EQ(run_own({"sim", "room.tmx", "--input", "room.input"}), 0) << err;
    EXPECT_THAT(trace().back()["events"], HasSubstr("goal"));
}

TEST_F(DoorTool, FindsNoRouteIfTheKeyIsOutOfReach) {
    write_room("room.tmx", 7, false);
    EXPECT_EQ(run({"check", "room.tmx"}), 0) << out << err;
    EXPECT_EQ(run_own({"check", "room.tmx"}), 1) << out << err;
    EXPECT_THAT(out, HasSubstr("no_route"));
}

TEST_F(DoorTool, NeedsTakesAFieldOfItsOwnAndNoRouteKnowsThatATouchMayNotWin) {
    write_room("room.tmx", 0, true);
    EXPECT_EQ(run_own({"check", "room.tmx", "--needs", "has_key", "--no-rating"}), 0) << out << err;
    EXPECT_THAT(out, HasSubstr("has_key is needed"));
    EXPECT_EQ(run_own({"check", "room.tmx", "--needs", "key"}), 2);
    EXPECT_THAT(err, HasSubstr("has_key"));

    // From behind the wall, the key is out of reach.
    EXPECT_EQ(run_own({"check", "room.tmx", "--spawn", "9,1"}), 1) << out << err;
    EXPECT_THAT(out, HasSubstr("touches the goal at"));
}

TEST_F(DoorTool, DiffSeesThatALowerJumpMissesTheKey) {
    write_room("room.tmx", 3, false);
    folder.write("old.toml", "[jump]\nheight = 3\n");
    folder.write("new.toml", "[jump]\nheight = 1\n");
    EXPECT_EQ(run({"diff", "old.toml", "new.toml", "room.tmx"}), 0) << out << err;
    EXPECT_EQ(run_own({"diff", "old.toml", "new.toml", "room.tmx"}), 1) << out << err;
    EXPECT_THAT(out, HasSubstr("1 of 1 level broke"));
}

TEST_F(DoorTool, TheGamesProblemIsThatLevelsAlone) {
    write_room("room.tmx", 0, true);
    folder.write("bare.txt", "P.G\n###\n");
    EXPECT_EQ(run_own({"check", "bare.txt", "room.tmx"}), 2);
    EXPECT_THAT(err, HasSubstr("bare.txt: the level needs a key and a door"));
    EXPECT_THAT(out, HasSubstr("1 beatable, 1 error"));
    folder.write("run.input", "1\n");
    EXPECT_EQ(run_own({"sim", "room.tmx", "--input", "run.input", "--backend", "box2d"}), 2);
    EXPECT_THAT(err, HasSubstr("--backend"));
}

TEST_F(DoorTool, BothToolsVerifyItsRecordingAndTheStockOneSaysHowFar) {
    ASSERT_EQ(record(), 0) << err;
    EXPECT_THAT(trace().back()["events"], HasSubstr("goal"));
    const std::string verdict =
        "every tick matches the recording: " + trace().back()["tick"] + " at 50 Hz\n";
    std::filesystem::remove(folder / "room.tmx");
    EXPECT_EQ(run_own({"replay", "run.replay"}), 0);
    EXPECT_EQ(out, verdict);
    EXPECT_EQ(err, "");
    EXPECT_EQ(run({"replay", "run.replay"}), 0);
    EXPECT_EQ(out, verdict);
    EXPECT_THAT(err, HasSubstr("only its stage is simulated"));
}

TEST_F(DoorTool, ReplayNamesTheFieldThatParts) {
    ASSERT_EQ(record(), 0) << err;
    Recording recording = load_replay(folder / "run.replay").value();
    Level level = *recording.level;
    for (LevelObject& object : level.objects) {
        if (object.kind == "key") object.shape = Shape::box({{3, 7}, {4, 8}});
    }
    recording.level = std::make_shared<const Level>(level);
    save_replay(folder / "moved.replay", recording).value();
    EXPECT_EQ(run_own({"replay", "moved.replay"}), 1) << err;
    EXPECT_THAT(out, HasSubstr("is the first that differs from the recording\n"
                               "the first field that differs is has_key\n"));
}

TEST_F(DoorTool, ItsReplayKeepsTheObjectIdsAndTerrainPropertiesThatAGameMayRead) {
    folder.write("room.tmx", R"(<map orientation='orthogonal' width='9' height='3' tilewidth='1'
        tileheight='1'><objectgroup name='Things'>
        <object id='1' type='solid' x='0' y='2' width='9' height='1'>
        <properties><property name='step' value='gravel'/></properties></object>
        <object id='2' type='spawn' x='1' y='1' width='1' height='1'/>
        <object id='17' type='key' x='3' y='1' width='1' height='1'/>
        <object id='18' type='door' x='6' y='1' width='1' height='1'/></objectgroup></map>)");
    folder.write("run.input", "3\n");
    ASSERT_EQ(run_own({"sim", "room.tmx", "--input", "run.input", "--record", "run.replay"}), 0)
        << err;
    const std::shared_ptr<const Level> level = load_replay(folder / "run.replay").value().level;
    const LevelObject* door = find_object(level->objects, "18");
    ASSERT_NE(door, nullptr);
    EXPECT_EQ(door->kind, "door");
    const StageState start = Stage::from(level, {}, 60).value().start();
    EXPECT_THAT(terrain_property(*level, start.hero().body.ground, "step"),
                testing::Pointee(std::string{"gravel"}));
}

TEST_F(DoorTool, AStagesRecordingPlaysAsAStage) {
    folder.write("bare.txt", "P...\n####\n");
    folder.write("run.input", "9 right\n");
    ASSERT_EQ(run({"sim", "bare.txt", "--input", "run.input", "--record", "run.replay"}), 0) << err;
    EXPECT_EQ(run_own({"replay", "run.replay"}), 0);
    EXPECT_EQ(err, "");
}

/// A world of its own: a floor, and a ledge 2 tiles high that is to be stood on.
struct LedgeGame {
    Rules rules;
    ShapeWorld shapes =
        ShapeWorld::from({Shape::box({{-1, -1}, {8, 0}}), Shape::box({{-1, 0}, {0, 9}}),
                          Shape::box({{4, 0}, {8, 2}}), Shape::box({{8, -1}, {9, 9}})})
            .value();

    struct State {
        Character hero{{2, 0}};
    };
    static State start() { return {}; }
    Events step(State& state, std::span<const Input> inputs) const {
        return hangtime::step(state.hero, rules, inputs[0], shapes);
    }
    const World& world(const State& /*state*/) const { return shapes; }
    static const Character& hero(const State& state, int /*player*/) { return state.hero; }
    static bool won(const State& state) {
        return state.hero.body.grounded && state.hero.body.position.y > 1.9;
    }
};

void describe(StateTable& table, LedgeGame::State& state) {
    table.add("hero", state.hero);
}

/// The stock game, won only by a hero who has jumped.
struct HopGame {
    static constexpr const char* name = "hop";
    Adventure adventure;

    struct State {
        AdventureState adventure{};
        bool hopped = false;
    };
    State start() const { return {adventure.start()}; }
    Events step(State& state, std::span<const Input> inputs) const {
        const Events events = adventure.step(state.adventure, inputs);
        state.hopped = state.hopped || events.has(Event::jump);
        return events;
    }
    static bool won(const State& state) {
        return state.hopped && state.adventure.stage.players[0].finished;
    }
};

void describe(StateTable& table, HopGame::State& state) {
    table.add("adventure", state.adventure);
    table.add("hopped", state.hopped);
}

TEST_F(DoorTool, OnlyAGameThatBuildsOnTheStockOnePlaysAWorld) {
    write_tiled_world(
        folder, "pair.world",
        {{"west", 0, 0, {"#...", "#P..", "####"}}, {"east", 4, 0, {"...#", "..G#", "####"}}});
    EXPECT_EQ(run_own({"check", "pair.world"}), 2);
    EXPECT_THAT(err, HasSubstr("pick one with --level"));

    const ToolOptions options{
        .make_from_adventure = [](const Adventure& stock) { return AnyGame{HopGame{stock}}; }};
    const auto call = [&](std::vector<const char*> arguments) {
        arguments.insert(arguments.begin(), "hop");
        testing::internal::CaptureStdout();
        const int status = run_tool(static_cast<int>(arguments.size()), arguments.data(), options);
        out = testing::internal::GetCapturedStdout();
        return status;
    };
    const std::string world = folder / "pair.world";
    const std::string script = folder / "pair.input";
    const std::string replay = folder / "run.replay";
    ASSERT_EQ(call({"check", world.c_str(), "--witness", folder.path().c_str()}), 0) << out;
    ASSERT_EQ(call({"sim", world.c_str(), "--input", script.c_str(), "--record", replay.c_str()}),
              0);
    EXPECT_THAT(out, HasSubstr("jump"));
    EXPECT_EQ(trace().back()["room"], "east");
    EXPECT_EQ(call({"replay", replay.c_str()}), 0) << out;
}

TEST_F(Tool, AGameWithAWorldOfItsOwnTakesNoLevelAndHasItsOwnDefaults) {
    ToolOptions options{.name = "ledge", .reads_levels = false};
    options.tuning.jump.height = 1;
    options.make_game = [](const Stage& stage) { return AnyGame{LedgeGame{stage.rules()}}; };
    const auto call = [&](std::vector<const char*> arguments) {
        arguments.insert(arguments.begin(), "ledge");
        testing::internal::CaptureStdout();
        const int status = run_tool(static_cast<int>(arguments.size()), arguments.data(), options);
        out = testing::internal::GetCapturedStdout();
        return status;
    };
    const std::string here = folder.path();
    const std::string page = folder / "page.html";
    const std::string script = folder / "ledge.input";
    const std::string replay = folder / "run.replay";

    EXPECT_EQ(call({"check"}), 1) << out;
    ASSERT_EQ(call({"check", "--set", "jump.height=3", "--witness", here.c_str(), "--report",
                    page.c_str()}),
              0)
        << out;
    EXPECT_THAT(folder.read("page.html"), HasSubstr("<svg"));
    ASSERT_EQ(call({"sim", "--set", "jump.height=3", "--input", script.c_str(), "--record",
                    replay.c_str()}),
              0);
    EXPECT_NEAR(std::stod(trace().back()["y"]), 2, 1e-6);
    EXPECT_EQ(call({"replay", replay.c_str(), "--explain"}), 0) << out;
    EXPECT_THAT(out, HasSubstr(": fired"));
    EXPECT_EQ(run({"replay", replay}), 2);
    EXPECT_EQ(call({"check", "--help"}), 0);
    EXPECT_THAT(out, Not(HasSubstr("--spawn")));
}

}  // namespace
}  // namespace hangtime::test
