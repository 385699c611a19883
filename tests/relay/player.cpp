// One end of a match on loopback, in real time and with random input.
//
//     net_player HOST_PORT TICKS TIMEOUT_SECONDS REPLAY    it hosts if the port is 0
//
// The host drags a slider for three seconds in every ten.
#include <chrono>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

#include <hangtime/io/replay_file.hpp>
#include <hangtime/net/match.hpp>
#include <hangtime/time/fixed_step.hpp>

#include "net/arena.hpp"

int main(int argc, char** argv) {
    using namespace hangtime;
    const std::vector<std::string> words{argv + 1, argv + argc};
    if (words.size() != 4) return 2;
    const auto number = [&](std::size_t index) { return std::atoi(words[index].c_str()); };
    const net::Address address{"127.0.0.1", static_cast<std::uint16_t>(number(0))};
    const bool hosts = address.port == 0;
    const net::MatchOptions options{
        .code = "otter", .timeout = net::Seconds{number(2)}, .join_timeout = net::Seconds{60}};
    const Adventure game = test::arena();
    net::Match match = (hosts ? net::Match::host(game, game.start(2), address, options)
                              : net::Match::join(game, game.start(2), address, options))
                           .value();
    std::cout << "port " << match.port() << std::endl;
    match.finish(number(1));

    test::RestlessPlayer player{hosts ? 1U : 2U};
    FixedStep clock;
    for (auto last = std::chrono::steady_clock::now(); match.phase() != net::Phase::over;) {
        std::this_thread::sleep_for(std::chrono::milliseconds{4});
        const auto now = std::chrono::steady_clock::now();
        clock.set_time_scale(match.pace());
        clock.add(now - std::exchange(last, now));
        while (clock.next_tick()) {
            if (hosts && !match.outcome() && match.tick() % 600 < 180)
                match.retune(test::dragged(match.tick())).value();
            match.advance(player.next());
            for (const auto& [tick, hash] : match.newly_confirmed())
                std::cout << "confirmed " << tick << ' ' << hash << std::endl;
        }
    }
    const net::MatchStats& stats = match.stats();
    std::cerr << match.outcome()->message << "\nstalls " << stats.stalls << "\nrollbacks "
              << stats.rollbacks << ' ' << stats.ticks_run_again << ' ' << stats.longest_rollback
              << "\nping " << stats.ping.count() << '\n';
    save_replay(words[3], match.recording()).value();
    return match.outcome()->ending == net::Ending::finished && !match.desync() ? 0 : 1;
}
