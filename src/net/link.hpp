#pragma once

// A connection to one other machine. Only a sender that has given the code ever reaches ENet.

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "net/codes.hpp"
#include "net/messages.hpp"

namespace hangtime::net {

/// Bytes that IPv4 and UDP add to each datagram.
inline constexpr std::int64_t datagram_overhead = 28;

class Link {
public:
    enum class State : std::uint8_t {
        waiting,     ///< The host for a joiner to connect, or the joiner for an answer.
        connecting,  ///< The joiner was welcomed.
        connected,
        closed,
    };
    enum class Delivery : std::uint8_t { reliable, may_be_lost };

    struct Status {
        State state = State::waiting;
        std::uint16_t port = 0;  ///< The host's.
        /// Once it is closed: why the other side says it did so, or why the link gave up.
        Ending cause = Ending::timed_out;
        std::int64_t bytes_sent = 0;
        std::int64_t wrong_codes = 0;
    };

    /// The codes are plain ones.
    static Result<std::unique_ptr<Link>> listen(const Address& address, std::string code);
    static Result<std::unique_ptr<Link>> call(const Address& address, std::string code);

    /// Tells the other side once, unless `close` has.
    virtual ~Link() = default;

    /// Sends what is due, and returns the messages that have come. It never waits.
    virtual std::vector<std::string> service(Time now) = 0;
    virtual void send(std::string_view message, Delivery delivery) = 0;
    /// Tells the other side the cause. The state is `closed` once that has arrived, or soon after.
    virtual void close(Ending cause) = 0;
    virtual const Status& status() const = 0;
};

}  // namespace hangtime::net
