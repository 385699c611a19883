// A bad line on loopback. It passes UDP between the host's port and whoever sent to its own last.
//
//     hangtime-relay HOST_PORT [DELAY_MS JITTER_MS LOSS]    by default 150 30 0.1, each way
//
// It prints "port N", and ten times a second "bytes TO_HOST TO_JOINER SECONDS": what was sent to
// it, with IP and UDP headers, from the first datagram to the latest. Jitter reorders datagrams,
// and one in fifty comes twice. It runs until it is stopped.
#include <array>
#include <chrono>
#include <iostream>
#include <map>
#include <random>
#include <string>
#include <vector>

#include <poll.h>

#include "relay/socket.hpp"

int main(int argc, char** argv) {
    using hangtime::test::LoopbackSocket;
    std::vector<std::string> words{argv + 1, argv + argc};
    if (words.size() != 1 && words.size() != 4) {
        std::cerr << "usage: hangtime-relay HOST_PORT [DELAY_MS JITTER_MS LOSS]\n";
        return 2;
    }
    if (words.size() == 1) words.insert(words.end(), {"150", "30", "0.1"});
    const auto number = [&](std::size_t index) {
        return std::strtod(words[index].c_str(), nullptr);
    };
    const auto host = static_cast<std::uint16_t>(number(0));
    std::uniform_real_distribution delay{(number(1) - number(2)) / 1000,
                                         (number(1) + number(2)) / 1000};
    std::bernoulli_distribution lost{number(3)};
    std::bernoulli_distribution repeated{0.02};
    std::mt19937 dice{1};

    const LoopbackSocket socket;
    std::cout << "port " << socket.port() << std::endl;
    std::uint16_t joiner = 0;
    std::multimap<double, LoopbackSocket::Datagram> due;
    std::array<std::size_t, 2> bytes{};
    double first = 0;
    double latest = 0;
    for (double reported = 0;;) {
        pollfd waiting{socket.id(), POLLIN, 0};
        poll(&waiting, 1, due.empty() ? 100 : 2);
        const double now =
            std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}
                .count();
        while (const auto datagram = socket.receive()) {
            const bool from_host = datagram->port == host;
            if (!from_host) joiner = datagram->port;
            bytes[static_cast<std::size_t>(from_host)] += datagram->bytes.size() + 28;
            if (first == 0) first = now;
            latest = now;
            const LoopbackSocket::Datagram onward{datagram->bytes, from_host ? joiner : host};
            if (lost(dice)) continue;
            due.emplace(now + delay(dice), onward);
            if (repeated(dice)) due.emplace(now + delay(dice), onward);
        }
        for (; !due.empty() && due.begin()->first <= now; due.erase(due.begin()))
            socket.send(due.begin()->second.bytes, due.begin()->second.port);
        if (now < reported + 0.1) continue;
        reported = now;
        std::cout << "bytes " << bytes[0] << ' ' << bytes[1] << ' ' << latest - first << std::endl;
    }
}
