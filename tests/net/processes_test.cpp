// Two processes, through a relay with 150 ms of delay each way, jitter, reordering and 10% loss.
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <string>

#include <gmock/gmock.h>

#include "support/process.hpp"

namespace hangtime::test {
namespace {

std::string port_of(const Process& process) {
    EXPECT_TRUE(eventually([&] { return !last_logged(process.out(), "port").empty(); }));
    return std::to_string(static_cast<int>(last_logged(process.out(), "port").at(0)));
}

std::string confirmed_by(const Process& player) {
    const std::string log = player.out();
    return log.substr(log.find('\n'));
}

struct RelayedMatch {
    RelayedMatch(const std::string& ticks, const std::string& timeout)
        : host{scratch, {HANGTIME_PLAYER, "0", ticks, timeout, "host.replay"}},
          relay{scratch, {HANGTIME_RELAY, port_of(host)}},
          joiner{scratch, {HANGTIME_PLAYER, port_of(relay), ticks, timeout, "joiner.replay"}} {}

    Scratch scratch;
    Process host;
    Process relay;
    Process joiner;
};

TEST(TwoProcesses, ConfirmTheSameHashesOnABadLineWithinTheBudgetAndSaveOneReplay) {
    const char* asked = std::getenv("HANGTIME_NET_TICKS");
    const std::string ticks = asked != nullptr ? asked : "200";
    RelayedMatch match{ticks, "30"};
    // Each wait is a minute at most.
    for (int left = std::stoi(ticks); left > 0 && match.host.finish() == -1;) left -= 1800;
    ASSERT_EQ(match.host.finish(), 0) << match.host.err();
    ASSERT_EQ(match.joiner.finish(), 0) << match.joiner.err();

    EXPECT_EQ(last_logged(match.host.out(), "confirmed").at(0), std::stoi(ticks));
    EXPECT_TRUE(confirmed_by(match.host) == confirmed_by(match.joiner));
    EXPECT_GT(last_logged(match.host.err(), "rollbacks").at(0), 0);
    EXPECT_GT(last_logged(match.host.err(), "ping").at(0), 2 * 0.12);

    const std::vector<double> bytes = last_logged(match.relay.out(), "bytes");
    const double to_host = bytes.at(0) / bytes.at(2);
    const double to_joiner = bytes.at(1) / bytes.at(2);
    EXPECT_LT(to_host, 8000);
    EXPECT_LT(to_joiner, 8000);
    std::cout << "Host: " << match.host.err() << "Joiner: " << match.joiner.err()
              << "Bytes a second: " << to_host << " to the host, " << to_joiner << " back, for "
              << bytes.at(2) << " s\n";

    EXPECT_TRUE(match.scratch.read("host.replay") == match.scratch.read("joiner.replay"));
    Process tool{match.scratch, {HANGTIME_TOOL, "replay", "joiner.replay"}};
    EXPECT_EQ(tool.finish(), 0) << tool.out() << tool.err();
    std::cout << tool.out();
}

TEST(TwoProcesses, OneSaysSoWhenTheOtherIsKilled) {
    RelayedMatch match{"36000", "4"};
    ASSERT_TRUE(eventually([&] { return !last_logged(match.host.out(), "confirmed").empty(); }))
        << match.host.err();
    match.joiner.signal(SIGKILL);
    EXPECT_EQ(match.host.finish(), 1);
    EXPECT_THAT(match.host.err(),
                testing::StartsWith(
                    "the connection was lost: nothing came from the other player for 4 s\n"));
}

}  // namespace
}  // namespace hangtime::test
