#pragma once

// What two machines say to each other, and its bytes. docs/formats.md has the layout.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <hangtime/net/match.hpp>

namespace hangtime::net {

/// Goes up with any change to the messages. `Knock`, `Answer` and the start of `Hello` never
/// change.
inline constexpr std::uint32_t protocol_version = 1;
inline constexpr std::size_t max_message_bytes = 1 << 16;
inline constexpr std::size_t max_tuning_keys = 4096;
/// What `Knock` and `Answer` start with, and no ENet datagram of a host with one slot does.
inline constexpr std::string_view bare_mark = "HT";

/// A joiner's bare datagram, before there is a connection.
struct Knock {
    std::uint64_t nonce = 0;  ///< Random, so that only who saw the knock can answer it.
    std::string code{};
};

enum class Verdict : std::uint8_t { welcome, wrong_code, full };

/// The host's bare reply. It is shorter than a knock, so it amplifies nothing.
struct Answer {
    std::uint64_t nonce = 0;
    Verdict verdict = Verdict::welcome;
};

/// Each side's first message. Of another protocol's, only the number is read.
struct Hello {
    std::uint32_t protocol = protocol_version;
    std::vector<Term> terms{};
    ParamValues tuning{};
};

/// A change that the host wants to make. It is sent reliably, and has no tick yet.
struct Offer {
    struct Setting {
        std::uint32_t key = 0;  ///< An index in the tuning's table.
        double value = 0;
    };

    std::uint32_t serial = 0;  ///< Counts from 1.
    bool restart = false;
    std::vector<Setting> settings{};
};

/// Sent on every tick. Any may be lost.
struct Update {
    /// From the host, the latest offer that has a tick; from the joiner, the latest that it holds.
    std::uint32_t serial = 0;
    Ticks change_tick = 0;  ///< From the host, the first tick that this offer acts on.
    Ticks last_tick = 0;    ///< Of the match; 0 until a player finishes it.
    RollbackPacket packet{};
};

using Message = std::variant<Knock, Answer, Hello, Offer, Update>;

std::string encode_message(Message message);
/// Empty for bytes that are no message, or are past a limit.
std::optional<Message> decode_message(std::string_view bytes);

}  // namespace hangtime::net
