#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace hangtime::test {

/// A UDP socket on a free port of 127.0.0.1, which speaks only to that address.
class LoopbackSocket {
public:
    struct Datagram {
        std::string bytes;
        std::uint16_t port = 0;
    };

    LoopbackSocket() {
        sockaddr_in own = address(0);
        socklen_t size = sizeof own;
        if (bind(id_, general(own), size) != 0 || getsockname(id_, general(own), &size) != 0)
            std::abort();
        port_ = ntohs(own.sin_port);
    }
    LoopbackSocket(const LoopbackSocket&) = delete;
    LoopbackSocket& operator=(const LoopbackSocket&) = delete;
    ~LoopbackSocket() { close(id_); }

    int id() const { return id_; }
    std::uint16_t port() const { return port_; }

    void send(std::string_view bytes, std::uint16_t to_port) const {
        sockaddr_in to = address(to_port);
        sendto(id_, bytes.data(), bytes.size(), 0, general(to), sizeof to);
    }
    /// It never waits.
    std::optional<Datagram> receive() const {
        std::array<char, 4096> bytes{};
        sockaddr_in from{};
        socklen_t size = sizeof from;
        const auto count =
            recvfrom(id_, bytes.data(), bytes.size(), MSG_DONTWAIT, general(from), &size);
        if (count < 0) return std::nullopt;
        return Datagram{{bytes.data(), static_cast<std::size_t>(count)}, ntohs(from.sin_port)};
    }

private:
    static sockaddr_in address(std::uint16_t port) {
        sockaddr_in made{};
        made.sin_family = AF_INET;
        made.sin_port = htons(port);
        made.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        return made;
    }
    static sockaddr* general(sockaddr_in& in) { return reinterpret_cast<sockaddr*>(&in); }

    int id_ = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    std::uint16_t port_ = 0;
};

}  // namespace hangtime::test
