#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <hangtime/base/events.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/input/input.hpp>
#include <hangtime/stage/game.hpp>
#include <hangtime/stage/snapshot_ring.hpp>
#include <hangtime/stage/stage.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {

/// Peers must agree on `players` and `start_tick`. The other options may differ.
struct HANGTIME_API RollbackOptions {
    static constexpr std::size_t max_players = 8;
    static constexpr Ticks max_window = 64;
    static constexpr Ticks max_input_delay = 16;

    std::size_t players = 2;
    std::size_t local_player = 0;
    Ticks window = 8;       ///< Ticks that it predicts before it stalls. At least 1.
    Ticks input_delay = 0;  ///< Local input acts this much later, so that less is predicted.
    Ticks event_slack = 4;  ///< An event that a correction moves this far is still the same one.
    Ticks start_tick = 0;   ///< The tick of the starting state.

    Result<> validate() const;
};

/// After a desync, one page of the sender's state, so that the receiver can name what differs.
struct FieldPage {
    static constexpr std::size_t max_fields = 64;

    Ticks tick = 0;           ///< That of the state.
    std::uint32_t first = 0;  ///< The index of `fingerprints[0]` among its fields.
    std::uint8_t count = 0;   ///< 0 until there is a desync, and then nothing here need be sent.
    std::array<std::uint16_t, max_fields> fingerprints{};
};

/// A message between peers. It repeats all unacknowledged inputs, so any packet may be lost.
struct RollbackPacket {
    static constexpr std::size_t max_inputs = 64;

    std::uint8_t from = 0;
    std::uint8_t to = 0;
    Ticks tick = 0;          ///< The sender's.
    Ticks advantage = 0;     ///< `tick` minus the receiver's latest tick known to the sender.
    Ticks acknowledged = 0;  ///< The sender has the receiver's inputs up to this tick.
    Ticks confirmed_tick = 0;
    std::uint64_t confirmed_hash = 0;
    FieldPage fields{};
    Ticks first_tick = 0;    ///< That of `inputs[0]`.
    std::uint8_t count = 0;  ///< Inputs beyond this many need not be sent.
    std::array<Input, max_inputs> inputs{};
};

/// The events of one call to `Rollback`. Over a match, fresh minus cancelled equals confirmed.
struct RollbackEvents {
    /// Not reported before: for sound, dust and shake. Those that a correction adds come late.
    std::vector<EventRecord> fresh;
    /// Reported as fresh, and now certain not to have happened.
    std::vector<EventRecord> cancelled;
    /// Certain, in order, and the same on every peer: for scores and the end of a match.
    std::vector<EventRecord> confirmed;
    /// Events of the confirmed ticks that did not fit in their `Events`.
    std::size_t dropped = 0;
};

namespace detail {

/// `Rollback`'s record of which events have been reported, while their ticks may be run again.
class HANGTIME_API EventFilter {
public:
    EventFilter(Ticks window, Ticks slack);

    void clear_report();
    /// That tick and all later ones are about to be run again.
    void rewind(Ticks tick);
    void add(Ticks tick, const Events& events);
    void confirm(Ticks tick, const Events& events);

    const RollbackEvents& report() const { return report_; }

private:
    struct Reported {
        EventRecord event{};
        Ticks tick = 0;  ///< When it happened in the last run that had it.
        bool in_latest_run = true;
    };

    Ticks slack_;
    std::vector<Reported> reported_;
    RollbackEvents report_;
};

/// `Rollback`'s record of who has which inputs and hashes.
class HANGTIME_API InputExchange {
public:
    InputExchange(const RollbackOptions& options, std::uint64_t start_hash);

    /// Advances a tick with this local input, or else stalls and keeps its presses for later.
    bool advance(Input local);
    bool receive(const RollbackPacket& packet);
    RollbackPacket packet_for(std::size_t player) const;

    /// Every player's input, known or predicted. Valid until the next call.
    std::span<const Input> inputs_at(Ticks tick);
    void mispredict(Ticks tick);
    /// Returns and clears the first tick that was run on a wrong prediction.
    std::optional<Ticks> take_misprediction();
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

    struct RemoteHash {
        Ticks tick = 0;
        std::uint64_t hash = 0;
    };
    struct Peer {
        std::array<Input, history> inputs{};
        Ticks known = 0;         ///< Its inputs are here up to this tick.
        Ticks acknowledged = 0;  ///< It has our inputs up to this tick.
        Ticks tick = 0;
        Ticks advantage = 0;
        std::optional<RemoteHash> remote_hash{};  ///< Not yet compared with ours.

        Input input_at(Ticks when) const;
    };

    bool is_remote(std::size_t player) const;
    bool is_plausible(const RollbackPacket& packet) const;
    void check_remote_hash(Peer& peer);

    RollbackOptions options_;
    std::vector<Peer> peers_;
    std::array<Input, RollbackOptions::max_players> row_{};
    std::array<std::uint64_t, history> hashes_{};
    Input stalled_{};
    Ticks tick_;
    Ticks confirmed_;
    std::optional<Ticks> misprediction_;
    std::optional<Ticks> desync_;
};

/// `Rollback`'s comparison of one state with a peer's, a page at a time.
class HANGTIME_API FieldProbe {
public:
    /// Starts anew, with the state after that tick.
    void take(Ticks tick, std::vector<NamedField> fields);
    /// The pages take turns.
    FieldPage next_page(std::size_t player) const;
    void compare(std::size_t player, const FieldPage& page);

    std::optional<Ticks> tick() const { return tick_; }
    const std::optional<std::string>& differing_field() const { return differing_; }

private:
    std::optional<Ticks> tick_;
    std::vector<NamedField> fields_;
    mutable std::array<std::size_t, RollbackOptions::max_players> to_send_{};
    std::array<std::size_t, RollbackOptions::max_players> agreed_{};
    std::optional<std::string> differing_;
};

}  // namespace detail

/// One peer of a game played over a network. It predicts late inputs, and after a misprediction it
/// restores the state and runs those ticks again. The game sends and receives the packets.
///
///     while (auto packet = poll()) peer.receive(*packet);
///     peer.advance(latch.take());
///     send(peer.packet_for(other));
///     for (const EventRecord& event : peer.events().fresh) play_sound(event);
///
/// `start_rollback` makes one for a game.
template <class State>
class Rollback {
public:
    /// Takes one tick, with an input for each player. It must change nothing but the state.
    using Step = std::function<Events(State&, std::span<const Input>)>;

    /// For a state that has a `std::uint64_t state_hash(const State&)` in place of a `describe`.
    static Result<Rollback> from(const State& start, Step step, const RollbackOptions& options) {
        if (const Result<> valid = options.validate(); !valid) return valid.error();
        const auto hash = [](const State& state) { return state_hash(state); };
        return Rollback{start, std::move(step), hash, std::nullopt, options};
    }
    /// `step`, if given, is called in place of the game's: to rewrite its events, for example.
    static Result<Rollback> from(const AnyGame& game, const State& start,
                                 const RollbackOptions& options, Step step = {}) {
        if (const Result<> valid = options.validate(); !valid) return valid.error();
        if (const Result<> can = game.can_be("rolled back"); !can) return can.error();
        HANGTIME_ASSERT((std::is_same_v<State, AnyState>) ||
                        sizeof start == game.facts().state_bytes);
        if (!step) {
            step = [game](State& state, std::span<const Input> inputs) {
                return game->step(detail::address_of(state), inputs);
            };
        }
        const auto hash = [game](const State& state) {
            return game.table().hash(detail::address_of(state));
        };
        return Rollback{start, std::move(step), hash, game, options};
    }

    /// Takes packets in any order and any number of times. Returns false, changing nothing, for one
    /// that no peer of this game could have sent.
    bool receive(const RollbackPacket& packet) {
        if (!exchange_.receive(packet)) return false;
        probe(desync());
        if (packet.fields.count > 0) probe(packet.fields.tick);
        probe_.compare(packet.from, packet.fields);
        return true;
    }
    /// What to send that player now. Send one every tick, and while stalled too.
    RollbackPacket packet_for(std::size_t player) const {
        RollbackPacket packet = exchange_.packet_for(player);
        packet.fields = probe_.next_page(player);
        return packet;
    }

    /// Catches up, and takes a tick. Returns false if it stalls instead, a whole window ahead
    /// of the known inputs; the input's presses then count on the next tick that it takes.
    bool advance(const Input& local) {
        catch_up();
        if (!exchange_.advance(local)) return false;
        run(tick());
        confirm();
        return true;
    }

    /// Applies what has been received, and takes no new tick: for a pause, or the end of a match.
    void catch_up() {
        filter_.clear_report();
        if (const std::optional<Ticks> wrong = exchange_.take_misprediction()) {
            HANGTIME_ASSERT(states_.has(*wrong - 1));
            state_ = *states_.find(*wrong - 1);
            filter_.rewind(*wrong);
            for (Ticks again = *wrong; again <= tick(); ++again) run(again);
        }
        confirm();
    }

    /// Has the next `catch_up` run again from that tick, which must not be confirmed: for news
    /// other than input that changes what the step does.
    void run_again_from(Ticks when) { exchange_.mispredict(when); }
    /// The tick that the step is being called for.
    Ticks running_tick() const { return running_; }

    /// Those of the last `advance` or `catch_up`. Read them after a stall too.
    const RollbackEvents& events() const { return filter_.report(); }

    /// The predicted state of the current tick, to draw.
    const State& state() const { return state_; }
    Ticks tick() const { return exchange_.tick(); }

    /// The latest state that depends on no prediction.
    const State& confirmed_state() const { return *states_.find(confirmed_tick()); }
    Ticks confirmed_tick() const { return exchange_.confirmed_tick(); }
    std::uint64_t confirmed_hash() const { return exchange_.confirmed_hash(); }

    /// The earliest tick seen at which a peer's confirmed hash differed from ours. It never resets.
    std::optional<Ticks> desync() const { return exchange_.desync(); }
    /// The name of the first field that differed then. It is known some packets after the desync,
    /// and only for a game's state.
    const std::optional<std::string>& differing_field() const { return probe_.differing_field(); }
    /// Its estimated lead over the slowest peer, in ticks. While above 1, slow the clock a little.
    Ticks lead() const { return exchange_.lead(); }

private:
    using Hash = std::function<std::uint64_t(const State&)>;

    Rollback(const State& start, Step step, Hash hash, const std::optional<AnyGame>& game,
             const RollbackOptions& options)
        : step_{std::move(step)},
          hash_{std::move(hash)},
          game_{game},
          state_{start},
          // News of a desync takes a round trip, and each peer can be a window and a delay ahead.
          states_{static_cast<std::size_t>(
              options.window + 1 + (game ? 4 * (options.window + options.input_delay) : 0))},
          events_{static_cast<std::size_t>(options.window) + 1},
          exchange_{options, hash_(start)},
          filter_{options.window, options.event_slack} {
        states_.save(options.start_tick, start);
    }

    void run(Ticks when) {
        running_ = when;
        const Events happened = step_(state_, exchange_.inputs_at(when));
        states_.save(when, state_);
        events_.save(when, happened);
        filter_.add(when, happened);
    }

    void confirm() {
        for (Ticks next = confirmed_tick() + 1; next <= exchange_.known_tick(); ++next) {
            HANGTIME_ASSERT(states_.has(next) && events_.has(next));
            exchange_.confirm(hash_(*states_.find(next)));
            filter_.confirm(next, *events_.find(next));
        }
        probe(desync());
    }

    /// Peers settle on the earliest tick that either has seen differ.
    void probe(std::optional<Ticks> when) {
        if (!when || !game_ || *when > confirmed_tick() || !states_.has(*when)) return;
        if (!probe_.tick() || *when < *probe_.tick())
            probe_.take(*when, game_->table().fields(detail::address_of(*states_.find(*when))));
    }

    Step step_;
    Hash hash_;
    std::optional<AnyGame> game_;
    State state_;
    SnapshotRing<State> states_;
    SnapshotRing<Events> events_;
    detail::InputExchange exchange_;
    detail::EventFilter filter_;
    detail::FieldProbe probe_;
    Ticks running_ = 0;
};

/// A peer that plays a copy of the game. `start_tick` and `players` are taken from the state, where
/// the game tells them.
template <Playable G>
Result<Rollback<typename G::State>> start_rollback(const G& game, const typename G::State& start,
                                                   RollbackOptions options) {
    const AnyGame any{game};
    if (requires { game.players(start); } || any->stage_state(&start) != nullptr)
        options.players = any->players(&start);
    options.start_tick = any->tick(&start).value_or(options.start_tick);
    return Rollback<typename G::State>::from(any, start, options);
}

/// The same for a game without its type. `players` is taken from the state only if it has a stage.
HANGTIME_API Result<Rollback<AnyState>> start_rollback(const AnyGame& game, const AnyState& start,
                                                       RollbackOptions options,
                                                       Rollback<AnyState>::Step step = {});

}  // namespace hangtime
