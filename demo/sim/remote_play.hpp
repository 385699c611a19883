#pragma once

// A match with a player on another machine, shown in a `Game`.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <hangtime/net/match.hpp>

#include "sim/game.hpp"

namespace demo {

/// False in a build without ENet, such as the browser's. There, only the types below exist.
inline constexpr bool has_network = HANGTIME_DEMO_NETWORK != 0;

/// Who plays.
enum class Company : std::uint8_t { alone, pair, host, join };

/// Where two machines meet, as it was typed.
struct Meeting {
    std::string host_at{};  ///< "PORT", or "ADDRESS:PORT" to listen at only that address.
    std::string join_at{};  ///< "ADDRESS:PORT".
    std::string code{};     ///< A host with none gets a random one.
};

struct RemoteOptions {
    bool hosting = false;
    Meeting meeting{};
    /// Input then acts on the very tick that it is given for, as it does in `hangtime sim`.
    bool scripted = false;
    std::optional<hangtime::Ticks> last_tick{};
    /// How long a host waits. With none, that is for good.
    std::optional<hangtime::net::Seconds> patience{};
    /// Is given the recording that a restart ends. It may be empty.
    std::function<void(const hangtime::Recording&)> run_ended{};
    /// Is given each tick that both machines have settled, in order. It may be empty.
    std::function<void(const hangtime::net::ConfirmedTick&)> confirmed{};
};

struct MatchStatus {
    bool hosting = false;
    hangtime::net::Phase phase{};
    std::optional<hangtime::net::Outcome> outcome{};
    std::string address{};  ///< The host's port, or all that a joiner typed.
    std::string code{};
    hangtime::Ticks tick = 0;
    hangtime::Ticks confirmed_tick = 0;
    double pace = 1;
    bool stalled = false;  ///< Play has stood still for the other's inputs long enough to notice.
    hangtime::net::MatchStats stats{};
    std::optional<hangtime::Ticks> desync{};
    std::optional<std::string> differing_field{};
};

/// It plays the stock game, without the demo's own moves, so that `hangtime replay` can verify it.
class RemotePlay {
public:
    /// The game must be at the start of a place for two, and outlive it.
    static hangtime::Result<std::unique_ptr<RemotePlay>> begin(Game& game, RemoteOptions options);

    virtual ~RemotePlay() = default;

    /// Call it on every tick, in every phase. Empty if there is nothing new to react to.
    virtual std::optional<TickReport> tick(const hangtime::Input& local) = 0;
    /// These two are the host's, and act on both machines on one tick.
    virtual hangtime::Result<> retune(const hangtime::Tuning& tuning) = 0;
    virtual hangtime::Result<> restart() = 0;
    virtual void set_bad_line(const hangtime::net::BadLine& line) = 0;
    /// Tells the other player, which takes a ping, or at most 2 s.
    virtual void leave() = 0;

    virtual const MatchStatus& status() const = 0;
    /// Since the start or the last restart. It fails if no tick has been played.
    virtual hangtime::Result<hangtime::Recording> recording() const = 0;
};

}  // namespace demo
