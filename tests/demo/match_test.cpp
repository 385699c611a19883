// Two of the real program, in a match on loopback.
#include <csignal>
#include <regex>
#include <sstream>

#include <hangtime/io/level_file.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/net/match.hpp>
#include <hangtime/things/adventure.hpp>

#include "off_screen.hpp"
#include "sim/two_players.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;
using testing::Not;

struct DemoMatch : DemoOffScreen {
    using Words = std::vector<std::string>;

    std::string level = scratch.write("level.txt", ".P..................\n####################\n");

    Process start(Words words) const {
        words.insert(words.begin(), {HANGTIME_DEMO, "--size", "800x480", "--log"});
        return {scratch, words};
    }
    Process host(Words words) const {
        words.insert(words.end(), {level, "--host", "127.0.0.1:0", "--code", "otter"});
        return start(words);
    }
    /// The address that a host has printed.
    static std::string address_of(const Process& hosting) {
        std::string said;
        std::smatch port;
        const std::regex pattern{"hosting on port ([0-9]+);"};
        EXPECT_TRUE(
            eventually([&] { return std::regex_search(said = hosting.err(), port, pattern); }));
        return "127.0.0.1:" + port.str(1);
    }
    static Words logged(const Process& player, const std::string& word) {
        Words found;
        std::istringstream lines{player.out()};
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with(word + ' ')) found.push_back(line);
        }
        return found;
    }
};

TEST_F(DemoMatch, OnABadLineBothConfirmTheSameTicksUnderTheHostsSliderAndSaveOneReplay) {
    const std::string own_tuning = "[jump]\nheight = 3\n";
    Process first =
        host({"--tuning", scratch.write("host.toml", own_tuning), "--frames", "180", "--record",
              "host.replay", "--input", scratch.write("host.input", "20 right\n10\n10 jump\n"),
              "--actions", scratch.write("host.actions", "5 set jump.height 2\n6 retry\n")});
    const std::string address = address_of(first);
    Process relay{scratch,
                  {HANGTIME_RELAY, address.substr(address.find(':') + 1), "60", "15", "0.1"}};
    ASSERT_TRUE(eventually([&] { return !last_logged(relay.out(), "port").empty(); }));
    const auto port = static_cast<int>(last_logged(relay.out(), "port")[0]);
    Process second = start(
        {level, "--join", "127.0.0.1:" + std::to_string(port), "--code", "otter", "--tuning",
         scratch.write("joiner.toml", own_tuning), "--frames", "180", "--record", "joiner.replay",
         "--input", scratch.write("joiner.input", "120\n40 jump\n"), "--actions",
         scratch.write("joiner.actions", "5 set jump.height 9\n170 save_tuning\n")});
    ASSERT_EQ(first.finish(), 0) << first.err();
    ASSERT_EQ(second.finish(), 0) << second.err();

    EXPECT_EQ(logged(first, "confirmed").size(), 3);
    EXPECT_EQ(logged(first, "confirmed"), logged(second, "confirmed"));
    // However often a tick was run again, its jump was heard once.
    for (const Process* player : {&first, &second}) {
        EXPECT_EQ(logged(*player, "jump").size(), 1);
        EXPECT_EQ(logged(*player, "other_jump").size(), 1);
    }
    EXPECT_THAT(first.err(), HasSubstr("off in a match"));
    EXPECT_THAT(second.err(), HasSubstr("Only the host"));
    EXPECT_EQ(scratch.read("joiner.toml"), own_tuning);

    EXPECT_TRUE(scratch.read("host.replay") == scratch.read("joiner.replay"));
    const Recording match = load_replay(scratch / "joiner.replay").value();
    EXPECT_EQ(match.tuning.back().key, "jump.height");
    EXPECT_EQ(match.tuning.back().value, 2);
    Process tool{scratch, {HANGTIME_TOOL_PROGRAM, "replay", "joiner.replay"}};
    EXPECT_EQ(tool.finish(), 0) << tool.err();
    ASSERT_EQ(run({"joiner.replay", "--frames", "180", "--log"}), 0) << err;
    EXPECT_EQ(last_logged(out, "jump").at(0), 31);
    EXPECT_EQ(last_logged(out, "other_jump").at(0), 121);
    EXPECT_THAT(err, Not(HasSubstr("differs")));
}

TEST_F(DemoMatch, AWrongCodeEndsOnlyTheJoinerAndAnotherTuningIsRefusedByName) {
    Process first = host({"--frames", "60"});
    const std::string address = address_of(first);
    EXPECT_EQ(run({level, "--join", address, "--code", "stoat", "--frames", "60"}), 2);
    EXPECT_THAT(err, HasSubstr("code"));
    EXPECT_EQ(run({level, "--host", address, "--frames", "60"}), 2) << "the port is taken";

    EXPECT_EQ(run({level, "--join", address, "--code", "otter", "--set", "jump.height=5",
                   "--frames", "60"}),
              2);
    EXPECT_THAT(err, HasSubstr("jump.height"));
    EXPECT_EQ(first.finish(), 2);
    EXPECT_THAT(first.err(), HasSubstr("jump.height"));
}

TEST_F(DemoMatch, TheMenusJoinAndTheHostIsToldWhenTheJoinerQuits) {
    Process first = start(
        {"--room", "playground", "--host", "127.0.0.1:0", "--code", "otter", "--frames", "3600"});
    const std::string actions = "2 menu join\n4 type " + address_of(first) +
                                "\n5 type otter\n6 key return\n30 key return\n";
    Process second = start({"--room", "playground", "--frames", "3600", "--actions",
                            scratch.write("a.actions", actions)});
    ASSERT_TRUE(eventually([&] { return !logged(second, "confirmed").empty(); })) << second.err();
    second.signal(SIGTERM);
    EXPECT_EQ(first.finish(), 0);
    EXPECT_THAT(first.err(), HasSubstr("left"));
}

TEST_F(DemoMatch, AnotherLevelIsRefusedWithTheTitleOfTheHosts) {
    Process first = start(
        {"--room", "1-stop-and-go", "--host", "127.0.0.1:0", "--code", "otter", "--frames", "60"});
    EXPECT_EQ(run({level, "--join", address_of(first), "--code", "otter", "--frames", "60"}), 2);
    EXPECT_THAT(err, HasSubstr("the host has 'Stop and Go'"));
}

TEST_F(DemoMatch, AFieldTakesWhatFitsOfTheClipboard) {
    const std::string actions =
        scratch.write("a.actions", "1 share\n2 menu join\n4 key v\n6 ctrl v\n");
    ASSERT_EQ(run({level, "--actions", actions, "--frames", "12", "--log"}), 0) << err;
    const std::string link = out.substr(out.find('#'), 64);
    EXPECT_THAT(out, HasSubstr("menu join: Address, " + link + '\n'));
}

TEST_F(DemoMatch, AGameThatDivergesIsNamedByItsFieldAndOneThatFallsSilentStallsPlay) {
    Process first = host({"--preset", "default", "--frames", "3600"});
    Tuning tuning;
    tuning.strike.enabled = true;
    const auto ground =
        std::make_shared<Level>(demo::with_solid_players(load_level(level).value()));
    // What is made in code is not compared beforehand, and only this side has water to sink in.
    Things things = read_things(*ground);
    things.pools.push_back({{4, 1}, {20, 9}});
    const Adventure game = Adventure::from(Stage::from(ground, tuning, 60).value(), things).value();
    net::Match second =
        net::Match::join(game, game.start(2), net::parse_address(address_of(first)).value(),
                         {.code = "otter"})
            .value();
    ASSERT_TRUE(eventually([&] {
        second.advance(Input::from({Button::right}, Button::right));
        return second.outcome() || first.err().find("first in") != std::string::npos;
    }));
    EXPECT_THAT(first.err(), testing::ContainsRegex("differ from tick [0-9]+ on, first in .*play"));
    EXPECT_TRUE(eventually([&] { return !logged(first, "stalled").empty(); }));
}

TEST_F(DemoMatch, BadOptionsAreRefusedBeforeAnythingListens) {
    for (Words words : std::vector<Words>{{"--host", "70000"},
                                          {"--host", "127.0.0.1:"},
                                          {"--join", "127.0.0.1", "--code", "a"},
                                          {"--code", "a"},
                                          {"--host", "127.0.0.1:0", "--room", "physics"}}) {
        words.insert(words.end(), {"--frames", "1"});
        EXPECT_EQ(run(words), 2) << words[1];
        EXPECT_THAT(err, Not(HasSubstr("hosting")));
    }
}

}  // namespace
}  // namespace hangtime::test
