#pragma once

#include <functional>
#include <optional>
#include <span>
#include <utility>

#include <hangtime/stage/detail/event_sieve.hpp>
#include <hangtime/stage/detail/input_exchange.hpp>
#include <hangtime/stage/rollback_events.hpp>
#include <hangtime/stage/rollback_options.hpp>
#include <hangtime/stage/rollback_packet.hpp>
#include <hangtime/stage/snapshot_ring.hpp>
#include <hangtime/stage/stage.hpp>

namespace hangtime {

/// One peer of a game played over a network. It guesses the inputs that are late, and when a guess
/// proves wrong it restores the state and runs those ticks again. Moving packets is the game's job.
///
///     while (auto packet = poll()) peer.receive(*packet);
///     peer.advance(latch.take());
///     send(peer.packet_for(other));
///     for (const EventRecord& event : peer.events().fresh) play_sound(event);
///
/// `State` is any plain type with a `std::uint64_t state_hash(const State&)` beside it.
template <class State>
class Rollback {
public:
    /// Takes one tick, with an input for each player. It must change nothing but the state.
    using Step = std::function<Events(State&, std::span<const Input>)>;

    static Result<Rollback> from(const State& start, Step step, const RollbackOptions& options) {
        if (const Result<> valid = options.validate(); !valid) return valid.error();
        return Rollback{start, std::move(step), options};
    }

    /// Takes packets in any order and any number of times. Returns false, changing nothing, for one
    /// that no peer of this game could have sent.
    bool receive(const RollbackPacket& packet) { return exchange_.receive(packet); }
    /// What to send that player now. Send one every tick, and while stalled too.
    RollbackPacket packet_for(std::size_t player) const { return exchange_.packet_for(player); }

    /// Catches up, and takes a tick. Returns false if it stalls instead, as it is a whole window
    /// ahead of what it knows; the input's presses then count on the next tick that it takes.
    bool advance(const Input& local) {
        catch_up();
        if (!exchange_.advance(local)) return false;
        run(tick());
        confirm();
        return true;
    }

    /// Applies what has been received, and takes no new tick: for a pause, or the end of a match.
    void catch_up() {
        sieve_.clear_report();
        if (const std::optional<Ticks> wrong = exchange_.take_mistake()) {
            state_ = *states_.find(*wrong - 1);
            sieve_.rewind(*wrong);
            for (Ticks again = *wrong; again <= tick(); ++again) run(again);
        }
        confirm();
    }

    /// Those of the last `advance` or `catch_up`. Read them after a stall too.
    const RollbackEvents& events() const { return sieve_.report(); }

    /// The best guess at the present, to draw.
    const State& state() const { return state_; }
    Ticks tick() const { return exchange_.tick(); }

    /// The latest state that rests on no guess.
    const State& confirmed_state() const { return *states_.find(confirmed_tick()); }
    Ticks confirmed_tick() const { return exchange_.confirmed_tick(); }
    std::uint64_t confirmed_hash() const { return exchange_.confirmed_hash(); }

    /// The earliest tick seen at which a peer's confirmed hash was not ours. It does not heal.
    std::optional<Ticks> desync() const { return exchange_.desync(); }
    /// About how many ticks it is ahead of the slowest peer. While above 1, slow the clock a
    /// little.
    Ticks lead() const { return exchange_.lead(); }

private:
    Rollback(const State& start, Step step, const RollbackOptions& options)
        : step_{std::move(step)},
          state_{start},
          states_{static_cast<std::size_t>(options.window) + 1},
          events_{states_.capacity()},
          exchange_{options, state_hash(start)},
          sieve_{options.window, options.event_slack} {
        states_.save(options.start_tick, start);
    }

    void run(Ticks when) {
        const Events happened = step_(state_, exchange_.inputs_at(when));
        states_.save(when, state_);
        events_.save(when, happened);
        sieve_.add(when, happened);
    }

    void confirm() {
        for (Ticks next = confirmed_tick() + 1; next <= exchange_.known_tick(); ++next) {
            exchange_.confirm(state_hash(*states_.find(next)));
            sieve_.confirm(next, *events_.find(next));
        }
    }

    Step step_;
    State state_;
    SnapshotRing<State> states_;
    SnapshotRing<Events> events_;
    detail::InputExchange exchange_;
    detail::EventSieve sieve_;
};

/// A peer that plays a copy of the stage. `players` and `start_tick` are taken from the state.
Result<Rollback<StageState>> start_rollback(const Stage& stage, const StageState& start,
                                            RollbackOptions options);

}  // namespace hangtime
