#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <hangtime/input/input.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {

/// What one peer tells another. It repeats all that is unacknowledged, so any may be lost.
struct RollbackPacket {
    static constexpr std::size_t max_inputs = 64;

    std::uint8_t from = 0;
    std::uint8_t to = 0;
    Ticks tick = 0;          ///< The sender's.
    Ticks advantage = 0;     ///< How far that is past the last that it heard from the receiver.
    Ticks acknowledged = 0;  ///< It has the receiver's inputs up to here.
    Ticks confirmed_tick = 0;
    std::uint64_t confirmed_hash = 0;
    Ticks first_tick = 0;    ///< That of `inputs[0]`.
    std::uint8_t count = 0;  ///< Inputs beyond this many need not be sent.
    std::array<Input, max_inputs> inputs{};
};

}  // namespace hangtime
