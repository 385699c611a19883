#pragma once

// A match once the terms are agreed, with no socket and no clock: rollback, the host's changes, the
// last tick and the recording.
//
// A change goes in two steps, so that it neither stalls play nor swells each packet. The host
// offers it, reliably. Once the joiner holds it, the host gives it the first tick for which it has
// sent no input, and names that tick in every update. So whoever has the input for a tick also has
// its rules.

#include <array>
#include <deque>
#include <limits>
#include <optional>
#include <vector>

#include "net/messages.hpp"

namespace hangtime::net {

class Play {
public:
    static constexpr std::size_t host = 0;
    static constexpr std::size_t joiner = 1;

    /// The options must be valid, and the game must be one that can be rolled back.
    Play(const AnyGame& game, const AnyState& start, const RollbackOptions& options);
    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;

    /// Corrects, and takes a tick unless it stalls or is at the last.
    bool advance(const Input& local);
    Update update() const;
    /// Returns false, changing nothing, for one that the other player could not have sent.
    bool receive(const Update& update);

    // For the host.
    Result<> retune(const Tuning& tuning);
    void restart() { wants_restart_ = true; }
    /// The next to send, if a change is wanted and the last has its tick.
    std::optional<Offer> take_offer();
    /// For the joiner. A failure changes nothing.
    Result<> receive(const Offer& offer);

    void finish(Ticks last_tick);
    bool confirmed_last_tick() const { return confirmed_tick() >= last_tick_; }
    /// Whether the other player is known to have confirmed it too.
    bool finished() const { return confirmed_last_tick() && peer_confirmed_ >= last_tick_; }

    const Rollback<AnyState>& rollback() const { return rollback_; }
    const AnyGame& game_at(Ticks tick) const { return change_at(tick).game; }
    Ticks confirmed_tick() const { return rollback_.confirmed_tick(); }
    /// The other player has our inputs up to this tick.
    Ticks acknowledged() const { return acknowledged_; }
    std::span<const ConfirmedTick> newly_confirmed() const { return newly_confirmed_; }
    const Recording& recording() const { return recorder_.recording(); }
    const std::optional<Recording>& previous_recording() const { return previous_recording_; }
    int restarts() const { return restarts_; }
    /// Only the counts of rollbacks and stalls are filled in.
    const MatchStats& stats() const { return stats_; }

private:
    static constexpr Ticks never = std::numeric_limits<Ticks>::max();

    struct Change {
        std::uint32_t serial = 0;
        Ticks tick = never;  ///< The first that it acts on.
        bool restart = false;
        AnyGame game;
    };
    using Inputs = std::array<Input, 2>;

    bool is_host() const { return options_.local_player == host; }
    /// The last for which local input is fixed.
    Ticks input_tick() const { return rollback_.tick() + options_.input_delay; }
    const Change& change_at(Ticks tick) const;
    bool restarts_at(Ticks tick) const;
    Inputs& inputs_at(Ticks tick) {
        return inputs_[static_cast<std::size_t>(tick) % inputs_.size()];
    }
    Events step(AnyState& state, std::span<const Input> inputs);
    void record(Ticks tick);
    Result<> add_change(const Offer& offer);
    bool is_plausible(const Update& update) const;

    RollbackOptions options_;
    AnyState start_;
    /// The one in force at the confirmed tick, then those to come, then those with no tick yet.
    std::deque<Change> changes_;
    Rollback<AnyState> rollback_;
    /// As each tick was last run, which for a confirmed one is final.
    std::array<Inputs, RollbackOptions::max_window + 2> inputs_{};
    Ticks steps_ = 0;  ///< In this `advance`.

    std::optional<ParamValues> wanted_tuning_;
    bool wants_restart_ = false;
    Ticks last_tick_ = never;
    Ticks acknowledged_ = 0;
    Ticks peer_confirmed_ = 0;

    AnyState recorded_;
    Recorder recorder_;
    std::optional<Recording> previous_recording_;
    int restarts_ = 0;
    std::vector<ConfirmedTick> newly_confirmed_;
    MatchStats stats_;
};

}  // namespace hangtime::net
