#include "off_screen.hpp"

#include <map>

#include <hangtime/io/replay_file.hpp>

namespace hangtime::test {
namespace {

using testing::_;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST_F(DemoOffScreen, WithNoDisplayItSaysSoAndPlaysThePlaygroundToItsGoal) {
    // The preset keeps this true after a designer has saved another tuning.
    ASSERT_EQ(run({"--log", "--preset", "default"}), 0) << err;
    EXPECT_THAT(err, HasSubstr("no display"));
    EXPECT_THAT(err, Not(testing::ContainsRegex("warning|error")));
    EXPECT_THAT(out, HasSubstr("\nhit "));
    EXPECT_THAT(out, HasSubstr("\ngoal "));
    EXPECT_THAT(out, HasSubstr("Move sheet"));
    EXPECT_GT(hero_pixels("hangtime-demo.png", 1280, 720), 200);
}

TEST_F(DemoOffScreen, ItsOwnAssetsLoadWithoutAWarning) {
    EXPECT_EQ(run({"--frames", "1"}), 0);
    EXPECT_EQ(err, "");
}

TEST_F(DemoOffScreen, TheMovesRoomIsPlayedToItsGoalWithEveryMoveAndPoseAndNoDeath) {
    ASSERT_EQ(
        run({"--room", "moves", "--preset", "default", "--frames", "1750", "--size", "800x480",
             "--log", "--input", std::string{HANGTIME_SOURCE_DIR} + "/assets/moves.input"}),
        0)
        << err;
    // In the order of the room. The glide's event is custom1, and a zone's is enter.
    std::size_t at = 0;
    for (const std::string event :
         {"hit", "hit", "crouch", "grab", "wall_slide", "wall_jump", "hurt", "grab", "pickup",
          "dash", "grab", "checkpoint", "pogo", "spring", "pickup", "custom1", "enter", "goal"}) {
        at = out.find('\n' + event + ' ', at + 1);
        ASSERT_NE(at, std::string::npos) << event;
    }
    EXPECT_THAT(out, Not(HasSubstr("\ndie ")));
    for (const std::string state : {"move", "jump", "fall", "crouch", "ladder", "wall_slide",
                                    "climb", "hang", "dash", "hurt", "attack", "attack_back"})
        EXPECT_THAT(out, HasSubstr('\n' + state + "_pose "));
}

TEST_F(DemoOffScreen, TheDashIsOffInThePlaygroundAndLockedUntilItsPickup) {
    const std::string script = scratch.write("run.input", "5 right dash\n");
    const auto dashes = [&](const char* room, const char* setting) {
        EXPECT_EQ(run({"--room", room, "--preset", "default", "--set", setting, "--frames", "5",
                       "--size", "800x480", "--log", "--input", script}),
                  0);
        return !last_logged(out, "dash").empty();
    };
    EXPECT_FALSE(dashes("playground", "dash.distance=3"));
    EXPECT_TRUE(dashes("playground", "dash.enabled=true"));
    EXPECT_FALSE(dashes("moves", "dash.enabled=true"));
}

TEST_F(DemoOffScreen, NoRoomOrPresetForcesAMoveThatIsTurnedOff) {
    const std::string script = scratch.write("run.input", "10 attack\n5 down\n");
    const auto log = [&](const char* room, const char* setting) {
        EXPECT_EQ(run({"--room", room, "--preset", "classic", "--set", setting, "--frames", "15",
                       "--size", "800x480", "--log", "--input", script}),
                  0);
        return out;
    };
    EXPECT_THAT(log("playground", "crouch.speed_multiplier=0.5"), HasSubstr("\nstrike "));
    EXPECT_THAT(log("playground", "strike.enabled=false"), Not(HasSubstr("strike ")));
    EXPECT_THAT(log("moves", "crouch.speed_multiplier=0.5"), HasSubstr("\ncrouch "));
    EXPECT_THAT(log("moves", "crouch.enabled=false"), Not(HasSubstr("crouch ")));
}

TEST_F(DemoOffScreen, TheMovesThatARoomTurnedOnAreOffInTheNext) {
    const auto last_values = [&](const char* actions) {
        EXPECT_EQ(run({"--room", "moves", "--preset", "default", "--set", "climb.enabled=true",
                       "--frames", "60", "--size", "800x480", "--record", "run.replay", "--actions",
                       scratch.write("run.actions", actions)}),
                  0)
            << err;
        const Recording recording = load_replay(scratch / "run.replay").value();
        std::map<std::string, double> values;
        for (const TuningChange& change : recording.tuning) values[change.key] = change.value;
        return std::pair{values.at("crouch.enabled"), values.at("climb.enabled")};
    };
    EXPECT_EQ(last_values("2 restart\n"), std::pair(1.0, 1.0));
    EXPECT_EQ(last_values("2 next_room\n"), std::pair(0.0, 1.0));
}

TEST_F(DemoOffScreen, TheTerrainRoomsSlopesAndStepsAreWalkedWithoutAJump) {
    ASSERT_EQ(run({"--room", "terrain", "--preset", "default", "--frames", "450", "--size",
                   "800x480", "--log", "--input", scratch.write("run.input", "450 right\n")}),
              0)
        << err;
    // The spike pit begins at 48.
    EXPECT_THAT(last_logged(out, "die"), ElementsAre(_, testing::Gt(48), _));
}

TEST_F(DemoOffScreen, InThePhysicsRoomTheHeroLandsOnTheCrates) {
    ASSERT_EQ(
        run({"--room", "physics", "--preset", "default", "--frames", "70", "--size", "800x480",
             "--log", "--input", scratch.write("run.input", "28 right jump\n40 jump\n")}),
        0)
        << err;
    // The floor is at 3, with crates of 1.5 and 1 on it. Box2D leaves a gap under each.
    EXPECT_THAT(last_logged(out, "land"), ElementsAre(_, _, DoubleNear(5.5, 0.05)));
}

TEST_F(DemoOffScreen, TheSameRunGivesTheSamePicture) {
    play("20 right\n1 attack\n", 30, {"--screenshot", "one.png"});
    play("20 right\n1 attack\n", 30, {"--screenshot", "two.png"});
    play("20 right\n1 attack\n", 31, {"--screenshot", "later.png"});
    EXPECT_TRUE(scratch.read("one.png") == scratch.read("two.png"));
    EXPECT_FALSE(scratch.read("one.png") == scratch.read("later.png"));
}

TEST_F(DemoOffScreen, AJumpIsAsHighAsItWasSetAtAnyTickRate) {
    const std::string tuning = scratch.write("tuning.toml", "[jump]\nheight = 2\n");
    for (const char* rate : {"30", "240"}) {
        play("1s jump\n", 60, {"--tuning", tuning, "--rate", rate});
        EXPECT_THAT(last_logged(out, "flight"), ElementsAre(_, 0, DoubleNear(2, 1e-4)));
    }
    play("1s jump\n", 60, {"--tuning", tuning, "--set", "jump.height=4.5"});
    EXPECT_THAT(last_logged(out, "flight"), ElementsAre(_, 0, DoubleNear(4.5, 1e-4)));
}

TEST_F(DemoOffScreen, AHitStopsTheGameForFourFramesAndThrowsTheDummy) {
    const std::string script = "17 right\n4 right attack\n1 jump\n60\n";
    play(script, 21 + 4);
    EXPECT_THAT(last_logged(out, "hit"), ElementsAre(21, 5.5, _));
    EXPECT_THAT(out, Not(HasSubstr("jump ")));
    play(script, 21 + 5);
    EXPECT_THAT(last_logged(out, "jump"), ElementsAre(22, _, _));
    play(script, 60);
    EXPECT_THAT(last_logged(out, "dummy_land"), ElementsAre(_, DoubleNear(5.5 + 2, 0.1), 1));
}

TEST_F(DemoOffScreen, WithEffectsOffAHitNeitherStopsNorThrows) {
    const std::string script = "17 right\n4 right attack\n1 jump\n60\n";
    play(script, 22, {"--no-effects"});
    EXPECT_THAT(last_logged(out, "hit"), ElementsAre(21, _, _));
    EXPECT_THAT(last_logged(out, "jump"), ElementsAre(22, _, _));
    play(script, 80, {"--no-effects"});
    EXPECT_THAT(out, Not(HasSubstr("dummy_land")));
    // A tap is a full jump, and falls as it rose: 0.8 s in all.
    EXPECT_THAT(last_logged(out, "flight"), ElementsAre(21 + 48, _, DoubleNear(3, 1e-4)));
}

TEST_F(DemoOffScreen, AStrikeOutOfReachMisses) {
    play("1 attack\n", 20);
    EXPECT_THAT(out, Not(HasSubstr("hit ")));
}

TEST_F(DemoOffScreen, TheHeroStaysInViewHoweverFastItIsOrSlowTheCamera) {
    play("60 right\n", 60,
         {"--set", "run.max_speed=200", "--set", "run.acceleration=5000", "--set",
          "camera.follow_rate=0.1", "--screenshot", "fast.png"},
         "P\n" + std::string(400, '#') + '\n');
    EXPECT_GT(hero_pixels("fast.png", 800, 480), 30);
}

TEST_F(DemoOffScreen, BadInputIsNamedAndExitsWithTwo) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"missing.txt"}, "missing.txt"},
        {{"--tuning", scratch.write("bad.toml", "[jump]\nheight = -1\n")}, "bad.toml:2"},
        {{"--set", "jump.hieght=4"}, "jump.height"},
        {{"--preset", "nonesuch"}, "nonesuch"},
        {{"--input", scratch.write("bad.input", "10 right\n10 hop\n")}, "bad.input:2"},
        {{scratch.write("cut.tmx", "<map width='4'")}, "cut.tmx"},
        {{"--level", "Cave"}, "LEVEL"},
        {{"--room", "attic"}, "terrain"},
        {{"--rate", "5"}, "--rate"},
        {{"--size", "900x10"}, "--size"},
        {{"--screenshot", "no/such/folder.png"}, "folder.png"}};
    for (auto [arguments, named] : cases) {
        arguments.insert(arguments.end(), {"--frames", "1"});
        EXPECT_EQ(run(arguments), 2) << named;
        EXPECT_THAT(err, HasSubstr(named));
    }
}

TEST_F(DemoOffScreen, AnOutputReplacesOnlyItsOwnKindAndNoInput) {
    play("", 1, {"--screenshot", "shot.png", "--record", "run.replay"});
    play("", 1, {"--screenshot", "shot.png", "--record", "run.replay"});
    std::filesystem::copy(HANGTIME_SOURCE_DIR "/assets/art/gem.png", scratch / "art.png");
    std::string touched = scratch.read("shot.png");
    ++touched[touched.size() / 2];
    scratch.write("touched.png", touched);
    scratch.write("drawn.tmx",
                  "<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8'>"
                  "<imagelayer name='Sky'><image source='shot.png'/></imagelayer></map>");
    for (std::vector<std::string> arguments :
         std::vector<std::vector<std::string>>{{"level.txt", "--screenshot", "level.txt"},
                                               {"--screenshot", "art.png"},
                                               {"--filmstrip", "art.png"},
                                               {"--screenshot", "touched.png"},
                                               {"--screenshot", "run.replay"},
                                               {"--record", "shot.png"},
                                               {"--input", "run.input", "--record", "./run.input"},
                                               {"drawn.tmx", "--screenshot", "shot.png"},
                                               {"--record", "both", "--screenshot", "both"}}) {
        const std::string file = arguments.back();
        const std::string before = scratch.read(file);
        arguments.insert(arguments.end(), {"--frames", "1"});
        EXPECT_EQ(run(arguments), 2) << file;
        EXPECT_THAT(err, HasSubstr(file + ": will not overwrite"));
        EXPECT_EQ(scratch.read(file), before);
    }
}

}  // namespace
}  // namespace hangtime::test
