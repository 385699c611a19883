// Two players on one machine, in the real program.
#include <fmt/format.h>

#include <hangtime/io/replay_file.hpp>
#include <hangtime/things/adventure.hpp>

#include "off_screen.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

struct DemoPair : DemoOffScreen {
    static constexpr std::uint32_t orange = 0xf9783a;
    static constexpr std::uint32_t blue = 0x3abbf9;

    std::string level = ".P" + std::string(88, '.') + "G.\n" + std::string(92, '#') + '\n';

    void play_two(const std::string& first, const std::string& second, int frames,
                  std::vector<std::string> arguments = {}) {
        arguments.insert(arguments.end(), {"--players", "2", "--second-input",
                                           scratch.write("second.input", second)});
        play(first, frames, arguments, level);
    }

    /// Who jumps at the last of these actions.
    std::string jumper(const std::vector<std::string>& actions) {
        std::string script;
        int frame = -55;
        for (const std::string& action : actions)
            script += fmt::format("{} {}\n", frame += 60, action);
        EXPECT_EQ(run({"--players", "2", "--actions", scratch.write("a.actions", script),
                       "--frames", std::to_string(frame + 3), "--size", "800x480", "--log"}),
                  0)
            << err;
        std::string who;
        for (const auto& [event, name] : {std::pair{"jump", "first"}, {"other_jump", "second"}}) {
            if (const auto at = last_logged(out, event); !at.empty() && at[0] >= frame) who += name;
        }
        return who;
    }

    /// The pixels of each coat, above the key help.
    std::pair<int, int> coats() const {
        const Screenshot shot{scratch / "shot.png"};
        return {shot.count(orange, 415), shot.count(blue, 415)};
    }
};

TEST_F(DemoPair, OneStandsOnTheOtherAndTheToolVerifiesTheRun) {
    play_two("20 right\n", "30\n6 right\n14 right jump\n6 jump\n", 90, {"--record", "run.replay"});
    // The floor is 1 high, and so is a body.
    EXPECT_DOUBLE_EQ(last_logged(out, "other_land").at(2), 2);

    EXPECT_EQ(load_replay(scratch / "run.replay").value().players, 2);
    Process tool{scratch, {HANGTIME_TOOL_PROGRAM, "replay", "run.replay"}};
    EXPECT_EQ(tool.finish(), 0) << tool.err();
    const std::vector<double> landing = last_logged(out, "other_land");
    ASSERT_EQ(run({"run.replay", "--frames", "90", "--log"}), 0);
    EXPECT_EQ(last_logged(out, "other_land"), landing);
    EXPECT_THAT(err, Not(HasSubstr("differs")));
}

TEST_F(DemoPair, EachHasHalfOfTheKeyboard) {
    EXPECT_EQ(jumper({"key space"}), "first");
    EXPECT_EQ(jumper({"key return"}), "second");
}

TEST_F(DemoPair, ALonePadIsTheSecondPlayersAndLeavesTheFirstTheWholeKeyboard) {
    EXPECT_EQ(jumper({"pad a"}), "second");
    EXPECT_EQ(jumper({"pad a", "key z"}), "first");
    EXPECT_EQ(jumper({"pad a", "key return"}), "second");
}

TEST_F(DemoPair, BothStayInViewHoweverFarTheyPart) {
    for (const int frames : {100, 500}) {
        play_two("1\n", "500 right\n", frames, {"--screenshot", "shot.png"});
        EXPECT_GT(coats().first, 10) << frames;
        EXPECT_GT(coats().second, 10) << frames;
    }
}

TEST_F(DemoPair, TheRunEndsWhenBothAreAtTheGoalAndSetsNoBestTime) {
    level = ".P..G.\n######\n";
    const auto ghosts = [&] {
        return std::count_if(std::filesystem::directory_iterator{scratch.path()}, {},
                             [](const auto& file) { return file.path().extension() == ".ghost"; });
    };
    play_two("40 right\n", "40\n40 right\n", 90, {"--user-folder", "."});
    EXPECT_EQ(last_logged(out, "both_home").at(0), last_logged(out, "other_goal").at(0));
    EXPECT_EQ(out.find("both_home"), out.rfind("both_home"));
    EXPECT_EQ(ghosts(), 0);
    play("40 right\n", 90, {"--user-folder", "."}, level);
    EXPECT_EQ(ghosts(), 1);
}

TEST_F(DemoPair, TheyLeaveTheSavedWorldAlone) {
    const std::vector<std::string> world{"--room", "world", "--frames", "20", "--user-folder", "."};
    std::vector<std::string> two = world;
    two.insert(two.end(), {"--players", "2"});
    ASSERT_EQ(run(two), 0) << err;
    EXPECT_FALSE(exists(scratch / "world.save"));
    ASSERT_EQ(run(world), 0) << err;
    EXPECT_TRUE(exists(scratch / "world.save"));
}

TEST_F(DemoPair, ARewindAndARetuneReRunBothPlayers) {
    play_two(
        "1\n", "10\n40 jump\n", 100,
        {"--record", "run.replay", "--actions",
         scratch.write("a.actions", "70 seek 5\n71 set jump.height 2\n72 seek 60\n73 resume\n")});
    auto playback =
        Playback::from(
            load_replay(scratch / "run.replay").value(),
            Adventure::from(Atlas::of(load_replay(scratch / "run.replay").value().level), {}, 60)
                .value())
            .value();
    double highest = 0;
    while (!playback.done() && playback.step())
        highest = std::max(highest, playback.state().players[1].character.body.position.y);
    EXPECT_EQ(playback.first_difference(), std::nullopt);
    EXPECT_NEAR(highest, 1 + 2, 0.01);
}

TEST_F(DemoPair, ARoomInBox2DSaysThatItIsForOne) {
    EXPECT_EQ(run({"--room", "physics", "--players", "2", "--frames", "1"}), 2);
    EXPECT_THAT(err, HasSubstr("Box2D"));
    // On the way through, the second sits out, and is back in the next room.
    jumper({"room physics", "key return"});
    EXPECT_THAT(out, Not(HasSubstr("other_jump")));
    EXPECT_THAT(err, HasSubstr("Two cannot play in this room"));
    jumper({"room physics", "room terrain", "key return"});
    EXPECT_THAT(out, HasSubstr("other_jump"));
}

TEST_F(DemoPair, TheTitleLeadsToTwoPlayersAndBackToOne) {
    std::string script =
        "3 key down\n6 key right\n9 key return\n12 key return\n15 key return\n80 key return\n";
    script += "140 menu title\n145 key return\n210 key return\n211 key space\n";
    ASSERT_EQ(run({"--actions", scratch.write("a.actions", script), "--frames", "215", "--log"}),
              0);
    EXPECT_THAT(out, HasSubstr("menu two_players: On this machine"));
    EXPECT_LT(last_logged(out, "other_jump").at(0), 60);
    EXPECT_EQ(out.find("other_jump"), out.rfind("other_jump"));
    EXPECT_THAT(last_logged(out, "jump"), Not(IsEmpty()));
}

}  // namespace
}  // namespace hangtime::test
