#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <hangtime/input/input.hpp>
#include <hangtime/stage/rollback_options.hpp>
#include <hangtime/stage/rollback_packet.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime::detail {

/// `Rollback`'s record of who has which inputs and hashes.
class InputExchange {
public:
    InputExchange(const RollbackOptions& options, std::uint64_t start_hash);

    /// Moves on a tick with this local input, or else stalls and keeps its presses for later.
    bool advance(Input local);
    bool receive(const RollbackPacket& packet);
    RollbackPacket packet_for(std::size_t player) const;

    /// Every player's input, known or guessed. Valid until the next call.
    std::span<const Input> inputs_at(Ticks tick);
    /// The first tick that was run on a wrong guess, which is then forgotten.
    std::optional<Ticks> take_mistake();
    /// The last tick for which every input is known.
    Ticks known_tick() const;
    /// Confirms the tick after `confirmed_tick`.
    void confirm(std::uint64_t hash);

    Ticks tick() const { return tick_; }
    Ticks confirmed_tick() const { return confirmed_; }
    std::uint64_t confirmed_hash() const { return hashes_[slot(confirmed_)]; }
    std::optional<Ticks> desync() const { return desync_; }
    Ticks lead() const;

private:
    /// Each of two peers can be a window and a delay ahead of what the other has.
    static constexpr Ticks history = 256;
    static_assert(history > 2 * (RollbackOptions::max_window + RollbackOptions::max_input_delay));
    static std::size_t slot(Ticks tick) { return static_cast<std::size_t>(tick % history); }

    struct Claim {
        Ticks tick = 0;
        std::uint64_t hash = 0;
    };
    struct Peer {
        std::array<Input, history> inputs{};
        Ticks known = 0;         ///< Its inputs are here up to this tick.
        Ticks acknowledged = 0;  ///< It has ours up to this one.
        Ticks tick = 0;
        Ticks advantage = 0;
        std::optional<Claim> claim{};  ///< A hash of its own that is yet to be compared.

        Input input_at(Ticks when) const;
    };

    bool is_remote(std::size_t player) const;
    bool is_plausible(const RollbackPacket& packet) const;
    void check_claim(Peer& peer);

    RollbackOptions options_;
    std::vector<Peer> peers_;
    std::array<Input, RollbackOptions::max_players> row_{};
    std::array<std::uint64_t, history> hashes_{};
    Input stalled_{};
    Ticks tick_;
    Ticks confirmed_;
    std::optional<Ticks> mistake_;
    std::optional<Ticks> desync_;
};

}  // namespace hangtime::detail
