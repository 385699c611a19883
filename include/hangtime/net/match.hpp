#pragma once

// Two players on two machines, for any game. Nothing here is encrypted.

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/stage/recording.hpp>
#include <hangtime/stage/rollback.hpp>

namespace hangtime::net {

using Seconds = std::chrono::duration<double>;

/// An IPv4 address or a machine's name, and a UDP port.
struct Address {
    std::string name{};
    std::uint16_t port = 0;
};

/// Reads "example.org:7777". It looks nothing up.
HANGTIME_API Result<Address> parse_address(std::string_view text);

/// Twelve digits from the system's entropy, as "4821-0937-5566".
HANGTIME_API std::string random_code();

/// Something that both players must have the same, such as {"course", "hills"}.
struct Term {
    std::string name{};
    std::string value{};

    friend bool operator==(const Term&, const Term&) = default;
};

struct MatchOptions {
    static constexpr std::size_t max_code_bytes = 64;
    static constexpr std::size_t max_terms = 16;
    static constexpr std::size_t max_term_bytes = 200;

    /// Letter case, spaces and dashes do not count. A host with none gets a `random_code`.
    std::string code{};
    /// The game's own. The build, level, tuning and starting state are always compared.
    std::vector<Term> terms{};
    Ticks window = 24;         ///< As in `RollbackOptions`. This covers 300 ms each way at 60 Hz.
    Ticks input_delay = 2;     ///< As in `RollbackOptions`.
    Seconds timeout{5};        ///< Of silence from the other player.
    Seconds join_timeout{10};  ///< For which a joiner keeps trying. A host waits for good.
};

enum class Phase : std::uint8_t {
    waiting,  ///< For the other player, or for the terms to be compared.
    playing,
    closing,  ///< It has an `outcome`, and is telling the other player. That takes a moment.
    over,     ///< The socket is closed.
};

enum class Ending : std::uint8_t {
    finished,    ///< The last tick, which is the same for both, is confirmed.
    left,        ///< This player called `leave`.
    peer_left,   ///< The other did, or closed the game.
    timed_out,   ///< The other went silent.
    no_answer,   ///< No host answered.
    wrong_code,  ///< Only the joiner ends; the host goes on waiting.
    full,        ///< The host already has a second player.
    mismatch,    ///< The message names what differs, on both sides.
    bad_peer,    ///< The other sent what no game would, such as a tuning that is out of range.
};

struct Outcome {
    Ending ending = Ending::finished;
    std::string message{};  ///< One line for the player, safe to print.
};

/// Added at this end to inputs in both directions, so the ping grows by twice the delay.
struct BadLine {
    Seconds delay{0};  ///< Clamped from 0 to 1.
    double loss = 0;   ///< The share of packets that are dropped, clamped from 0 to 0.9.
};

struct MatchStats {
    Seconds ping{0};  ///< From sending an input to hearing that it came, smoothed.
    std::int64_t rollbacks = 0;
    std::int64_t ticks_run_again = 0;
    Ticks longest_rollback = 0;
    std::int64_t stalls = 0;      ///< Calls of `advance` that had to wait for the other's inputs.
    std::int64_t bytes_sent = 0;  ///< To the other player, with the IP and UDP headers.
    std::int64_t wrong_codes = 0;
};

struct ConfirmedTick {
    Ticks tick = 0;
    std::uint64_t hash = 0;  ///< Of the state after it.

    friend bool operator==(const ConfirmedTick&, const ConfirmedTick&) = default;
};

/// One end of a match. It has no thread, and works only within its calls.
///
///     auto match = Match::host(game, game.start(2), {"0.0.0.0", 7777}).value();
///     // In each frame:
///     clock.set_time_scale(match.pace());
///     while (clock.next_tick()) match.advance(latch.take());
///     draw(match.state().as<MyGame::State>());
///
/// It plays a copy of the game, and calls its `step` several times for each tick.
class HANGTIME_API Match {
public:
    /// Listens at that address: "0.0.0.0" is all of this machine's, and port 0 is any free one.
    /// The host is player 0.
    static Result<Match> host(const AnyGame& game, const AnyState& start, const Address& address,
                              const MatchOptions& options = {});
    /// Looking up a name may block. The joiner is player 1, and takes packets only from the host.
    static Result<Match> join(const AnyGame& game, const AnyState& start, const Address& address,
                              const MatchOptions& options);

    template <Playable G>
    static Result<Match> host(const G& game, const typename G::State& start, const Address& address,
                              const MatchOptions& options = {}) {
        const AnyGame any{game};
        return host(any, any.copy_of(&start), address, options);
    }
    template <Playable G>
    static Result<Match> join(const G& game, const typename G::State& start, const Address& address,
                              const MatchOptions& options) {
        const AnyGame any{game};
        return join(any, any.copy_of(&start), address, options);
    }

    Match(Match&& other) noexcept;
    Match& operator=(Match&& other) noexcept;
    /// Says once that it leaves, and does not wait.
    ~Match();

    /// Call it on every tick, in every phase. It receives, corrects, takes a tick and sends.
    /// Returns false if it took none; during play, the input's presses then count on the next.
    bool advance(const Input& local);
    /// Keeps the connection alive while no tick is due. The other player stalls meanwhile.
    void poll();
    /// The time scale that keeps the two clocks together, from 0.9 to 1.
    double pace() const;

    /// Only for the host. It acts on the same tick on both machines, about one ping from now. Call
    /// it as often as a slider moves: the latest tuning wins. A failure changes nothing.
    Result<> retune(const Tuning& tuning);
    /// Only for the host. Both go back to the starting state on the same tick, as for `retune`.
    Result<> restart();
    /// Ends the match after that tick, or as soon as it can, once both have confirmed it.
    void finish(Ticks last_tick = 0);
    /// Ends it now. The two recordings may then differ in length.
    void leave();
    void set_bad_line(const BadLine& line);

    Phase phase() const;
    /// Empty until it is `closing`.
    const std::optional<Outcome>& outcome() const;
    std::size_t local_player() const;
    const std::string& code() const;
    /// The host's.
    std::uint16_t port() const;
    const MatchStats& stats() const;

    /// The match's ticks count from 1, and go on through a restart.
    Ticks tick() const;
    /// The predicted state to draw. With an `outcome` it is the last confirmed one.
    const AnyState& state() const;
    /// With the tuning of `tick()`. It lasts until the next `advance`.
    const AnyGame& game() const;
    /// Those of the last `advance`.
    const RollbackEvents& events() const;

    Ticks confirmed_tick() const;
    const AnyState& confirmed_state() const;
    /// The ticks that the last `advance` confirmed, in order.
    std::span<const ConfirmedTick> newly_confirmed() const;
    /// As in `Rollback`. Play goes on after a desync.
    std::optional<Ticks> desync() const;
    const std::optional<std::string>& differing_field() const;

    /// Both players' confirmed inputs and the retunes, since the start or the last restart.
    const Recording& recording() const;
    /// How many restarts are confirmed.
    int restarts() const;
    /// The recording that the last of those ended, or null.
    const Recording* previous_recording() const;

private:
    struct Session;

    explicit Match(std::unique_ptr<Session> session);

    std::unique_ptr<Session> session_;
};

}  // namespace hangtime::net
