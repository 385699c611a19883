#pragma once

// Join codes, and the brake on guessing one.

#include <array>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include <hangtime/net/match.hpp>

namespace hangtime::net {

using Clock = std::chrono::steady_clock;
using Time = std::chrono::time_point<Clock, Seconds>;

std::uint64_t random_bits();

/// In lower case, and without spaces and dashes.
std::string plain_code(std::string_view code);
/// Takes as long wherever the two differ.
bool same_code(std::string_view guess, std::string_view code);

/// After a wrong code, that sender's guesses go unheard for a while, right or wrong. Nobody else
/// waits, unless they share its address or, by chance, its slot.
class GuessLimiter {
public:
    static constexpr Seconds address_wait{0.5};
    /// Longer, so that a stranger behind the friend's router leaves gaps for the friend.
    static constexpr Seconds port_wait{2};

    /// The salt keeps a stranger from knowing who shares a slot.
    explicit GuessLimiter(std::uint64_t salt) : salt_{salt} {}

    bool hears(std::uint32_t address, std::uint16_t port, Time now) const;
    void note_wrong(std::uint32_t address, std::uint16_t port, Time now);

private:
    static constexpr std::size_t slots = 1024;

    std::size_t slot(std::uint32_t address, std::uint16_t port = 0) const;

    std::uint64_t salt_;
    std::array<Time, slots> address_heard_from_{};
    std::array<Time, slots> port_heard_from_{};
};

}  // namespace hangtime::net
