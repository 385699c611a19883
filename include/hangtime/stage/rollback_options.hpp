#pragma once

#include <cstddef>

#include <hangtime/base/result.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {

/// Peers must agree on `players` and `start_tick`. The rest is each one's own choice.
struct RollbackOptions {
    static constexpr std::size_t max_players = 8;
    static constexpr Ticks max_window = 64;
    static constexpr Ticks max_input_delay = 16;

    std::size_t players = 2;
    std::size_t local_player = 0;
    Ticks window = 8;       ///< How far it runs on guesses before it stalls. At least 1.
    Ticks input_delay = 0;  ///< Local input acts this much later, so that less is guessed.
    Ticks event_slack = 4;  ///< An event that a correction moves this far is still the same one.
    Ticks start_tick = 0;   ///< The tick after which the starting state stands.

    Result<> validate() const;
};

}  // namespace hangtime
