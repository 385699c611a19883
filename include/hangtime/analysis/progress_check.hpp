#pragma once

// Questions about a whole game: can play get stuck, can a move or a key be skipped, and in what
// order does the world open up? Every script in a result has been played from the game's start.
// Places are in world coordinates, and rooms are indexes, as world_layout.hpp defines them.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/analysis/route_search.hpp>

namespace hangtime {

/// Keeps the maps of a stock world's rooms between checks, and the legs of its route and their
/// ratings. It changes only how long one takes: a value is used only if all that it depends on is
/// unchanged, and one that is damaged is made again. Both functions are called on the thread that
/// runs the check, and `store` must replace what a key held before.
struct CheckCache {
    /// A key is 32 hexadecimal digits. Empty if nothing is stored under it.
    std::function<std::optional<std::string>(std::string_view key)> load{};
    std::function<void(std::string_view key, std::string_view bytes)> store{};
    /// Part of every key. It must change whenever the program's code does.
    std::string build{};
};

struct ProgressOptions {
    /// The budgets hold for each search or map that the check makes.
    SearchOptions search{};
    bool soft_locks = false;
    /// What the goal should not be reachable without: moves, flags, or a game's own fields.
    std::vector<std::string> needs{};
    /// Finds the order, the gates and the pickups out of reach.
    bool gates = false;
    CheckCache cache{};
};

/// A state from which the goal cannot be reached, even by dying.
struct SoftLock {
    std::size_t room = 0;
    Vec2 position{};   ///< Of the feet, as `witness` ends.
    Script witness{};  ///< From the start to there.
};

/// Whether the goal can be reached without something.
struct NeedCheck {
    std::string name{};  ///< As it was asked for.
    /// `beatable` means that it can be skipped, and `no_route` that it is needed.
    RouteVerdict without = RouteVerdict::undecided;
    Script witness{};  ///< The route that skips it.
};

/// One step in the order in which a world opens up.
struct UnlockStep {
    /// The flags and moves that the steps before put in reach. The first step has none.
    std::vector<std::string> gains{};
    std::vector<std::size_t> rooms{};  ///< Those that these open.
    bool goal = false;                 ///< Whether the goal is first in reach now.
};

/// Something in a room that play can get to from where it first comes in.
struct ProgressGate {
    enum class Kind : std::uint8_t {
        room,  ///< The way into another room.
        gain,  ///< A key, a switch that stays down, or an ability.
        goal,
    };

    std::size_t room = 0;
    Kind kind = Kind::room;
    std::string name{};  ///< Of the other room, the flag or the move. Empty for the goal.
    Vec2 position{};     ///< Of the feet, just past it.
    /// Flags and moves that are enough for it, and of which none can be left out. In order of name.
    std::vector<std::string> needs{};
};

/// A limit that each room of a stock world has to itself.
struct RoomLimit {
    enum class Kind : std::uint8_t {
        crate_states,  ///< For its maps with a crate moved: a share of `max_states`.
        arrangements,  ///< Of its crates, and of the flags and moves that matter there. It is
                       ///< fixed.
    };

    Kind kind = Kind::crate_states;
    std::size_t room = 0;
    std::size_t most = 0;  ///< States or arrangements.
};

struct ProgressCheck {
    /// The route. With `gates` it has the `missed_pickups` too, if it is `exhausted`.
    SearchResult search{};

    /// One for each way of getting stuck. A game with no route has none.
    std::vector<SoftLock> soft_locks{};
    /// False if they were not asked for, or if a budget ran out, so that there may be more.
    bool soft_locks_known = false;

    std::vector<NeedCheck> needs{};  ///< In the order of `ProgressOptions::needs`.

    // Only the stock game has these.
    std::vector<UnlockStep> order{};
    std::vector<ProgressGate> gates{};
    bool gates_known = false;  ///< As `soft_locks_known`.

    /// A budget that left any of the answers open.
    SearchLimit stopped_by = SearchLimit::none;
    /// Ticks of the game that were played. The cache changes nothing else here.
    std::size_t ticks_played = 0;
    /// What ran out, if `stopped_by` is `states` and it was not the whole of that budget.
    std::optional<RoomLimit> room_limit{};
};

/// Refuses what `find_route` does, and a name in `needs` that the game does not have. It is
/// deterministic, unless `keep_going` stops it.
HANGTIME_API Result<ProgressCheck> check_progress(const AnyGame& game,
                                                  const ProgressOptions& options = {});

namespace detail::progress {
class Check;
}  // namespace detail::progress

/// `check_progress` in slices, as `RouteSearch` is `find_route`.
class HANGTIME_API ProgressSearch {
public:
    /// It keeps copies of its arguments.
    static Result<ProgressSearch> from(const AnyGame& game, const ProgressOptions& options = {});
    ProgressSearch(ProgressSearch&& other) noexcept;
    ProgressSearch& operator=(ProgressSearch&& other) noexcept;
    ~ProgressSearch();

    /// Plays about that many ticks of the game. Returns whether it has finished.
    bool advance(std::size_t ticks);
    /// Whole only once it has finished.
    const ProgressCheck& result() const;

private:
    explicit ProgressSearch(std::unique_ptr<detail::progress::Check> check);

    std::unique_ptr<detail::progress::Check> check_;
};

/// A gate that differs between two checks of one world.
struct GateChange {
    enum class Kind : std::uint8_t { opened, closed, needs };

    Kind kind = Kind::needs;
    ProgressGate gate{};  ///< As it is now, or as it was if it has closed.
    std::vector<std::string> old_needs{};
};

/// It leaves out the gates of rooms that only one of the checks reached, which follow from the
/// others. It is empty unless both have `gates_known`.
HANGTIME_API std::vector<GateChange> compare_gates(const ProgressCheck& before,
                                                   const ProgressCheck& after);

}  // namespace hangtime
