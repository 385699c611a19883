#pragma once

// Looks for a route through any game by playing it with its real tick. Similar states count as one,
// so finding no route is evidence and not proof. A route dies on the way only if none was found
// that does not. Places are in world coordinates, as world_layout.hpp defines them.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/input/input.hpp>
#include <hangtime/stage/game.hpp>
#include <hangtime/stage/level.hpp>
#include <hangtime/stage/stage.hpp>

namespace hangtime {

/// The bounds of the level's goals.
HANGTIME_API std::vector<Box> find_goals(const Level& level);
/// The level with one goal only: a tile-sized box that stands on `feet`.
HANGTIME_API Result<Level> with_goal(Level level, Vec2 feet);
/// The same for a world, where `feet` counts from the starting room and may lie in another.
HANGTIME_API Result<Atlas> with_goal(const Atlas& atlas, Vec2 feet);

namespace detail::search {
class Explorer;
class Heuristic;
class Search;
class TrapFinder;
}  // namespace detail::search
namespace detail::progress {
class WorldCheck;
}  // namespace detail::progress

/// The grid cells that the body's centre reached in a search.
class HANGTIME_API ReachMap {
public:
    enum class Mark : std::uint8_t {
        reached,
        stood,  ///< With its feet on the ground.
        trap,   ///< Stood, with no way on to the goal, back to the start, or to a death.
    };

    ReachMap() = default;
    bool has(Vec2 point, Mark mark) const {
        const auto cell = cell_at(point);
        return cell && (marks_[*cell] & bit(mark)) != 0;
    }
    /// The cells with that mark, joined along each row.
    std::vector<Box> boxes(Mark mark) const;

private:
    friend class detail::search::Explorer;
    friend class detail::search::Heuristic;
    friend class detail::search::TrapFinder;
    friend class detail::progress::WorldCheck;

    /// Cells are one tile wide, doubled until there are at most `max_cells`.
    explicit ReachMap(const Box& area, std::size_t max_cells = std::size_t{1} << 21);

    void mark(Vec2 point, Mark mark) {
        if (const auto cell = cell_at(point)) marks_[*cell] |= bit(mark);
    }
    std::size_t columns() const { return columns_; }
    std::size_t size() const { return marks_.size(); }
    /// Cells count row by row from the bottom left.
    std::optional<std::size_t> cell_at(Vec2 point) const;
    Box bounds_of(std::size_t cell) const;

    static std::uint8_t bit(Mark mark) {
        return static_cast<std::uint8_t>(1U << static_cast<unsigned>(mark));
    }

    Box area_{};
    double side_ = 1;
    std::size_t columns_ = 0;
    std::vector<std::uint8_t> marks_;
};

enum class RouteVerdict : std::uint8_t {
    beatable,   ///< A witness was found, and verified by replaying it.
    no_route,   ///< All that can be reached was mapped, and refined where it came close.
    undecided,  ///< The budget ran out first.
};
/// "beatable", "no_route" or "undecided".
HANGTIME_API std::string_view verdict_name(RouteVerdict verdict);

/// What stopped a search. `caller` is `SearchOptions::keep_going`.
enum class SearchLimit : std::uint8_t { none, states, memory, caller };

/// Calls `task` once with each index below `count`, on any threads and in any order, and returns
/// when all the calls have.
using ParallelFor =
    std::function<void(std::size_t count, const std::function<void(std::size_t index)>& task)>;

struct SearchOptions {
    std::size_t max_states = 5'000'000;
    std::size_t max_bytes = std::size_t{1} << 30;
    /// From 1 to 8; it divides every cell and hold. 2 takes about ten times as long as 1.
    int fineness = 1;
    /// Continues after it has a route, to find all that is reachable, missed pickups and traps.
    bool whole_map = false;
    /// Buttons to try in every state, even where they change nothing within a tick.
    Buttons buttons{};
    /// Called every thousand states or so, with their number. False stops the search.
    std::function<bool(std::size_t states)> keep_going{};
    /// Moves that a route may not start. They stay in the game, so a witness plays as it is.
    Moves avoided{};
    /// Spreads the search over the caller's threads, which changes no result. The game and a
    /// `Destination` are then called from those.
    ParallelFor parallel_for{};
};

/// How alike two states must be to count as one.
struct SearchResolution {
    double ground_cell = 0;  ///< Tiles.
    Vec2 air_cell{};
    Vec2 speed_bin{};       ///< Tiles/s.
    Ticks ground_hold = 0;  ///< Between choices of input.
    Ticks air_hold = 0;
};
/// "cells of 0.125 tiles on the ground and ..."
HANGTIME_API std::string to_string(const SearchResolution& resolution);

/// How close a search came to a goal that it did not reach.
struct NearMiss {
    Vec2 stuck{};         ///< The feet, on the ground from which the least way is left to go.
    Vec2 nearest{};       ///< The feet, where the body came nearest to the goal.
    double distance = 0;  ///< Tiles between the body and the goal there, in a straight line.
    Script script{};      ///< From the start to `nearest`.
};

struct SearchResult {
    RouteVerdict verdict = RouteVerdict::undecided;
    Script witness{};  ///< The route, if `beatable`. It ends on the tick that arrives.
    SearchLimit stopped_by = SearchLimit::none;
    std::size_t states = 0;
    std::size_t bytes = 0;  ///< Peak memory.
    SearchResolution resolution{};

    /// Whether every state was tried. If not, more can be reached than `reach` shows, and
    /// `missed_pickups` and `traps` are empty.
    bool exhausted = false;
    ReachMap reach{};
    std::vector<std::size_t> missed_pickups{};  ///< For `Level::pickups`, or `WorldLayout::pickup`.
    /// Places that one can get into, but neither leave nor die in. Only with `whole_map`.
    std::vector<Box> traps{};
    std::string refusal{};  ///< Why `search_from` left a game `undecided` without searching it.
    /// With no route, if the search knows where the goal is.
    std::optional<NearMiss> near_miss{};
    std::size_t ticks = 0;  ///< Of the game, played in all: the measure of a search's work.
};

/// From the start until the game is won. It is deterministic, unless `keep_going` stops it. A game
/// with no goal, or whose state cannot be restored, is refused.
HANGTIME_API Result<SearchResult> find_route(const AnyGame& game,
                                             const SearchOptions& options = {});

/// Somewhere to get to, in place of the goal.
struct Destination {
    Vec2 place{};                                            ///< Guides the search, in tiles.
    std::function<bool(const StageState&)> arrived{};        ///< For a game that has a stage.
    std::function<bool(const AnyState&)> arrived_in_game{};  ///< For any game. Either will do.
};

/// From any state of the first player, with nothing held. The goal counts as arriving, if there is
/// one; with no goal and no destination this only maps what can be reached.
HANGTIME_API SearchResult search_from(const AnyGame& game, const AnyState& start,
                                      const SearchOptions& options = {},
                                      const Destination& destination = {});

template <Playable G>
SearchResult search_from(const G& game, const typename G::State& start,
                         const SearchOptions& options = {}, const Destination& destination = {}) {
    const AnyGame any{game};
    return search_from(any, any.copy_of(&start), options, destination);
}

/// The search of `search_from`, for a caller that has other work and no thread to spare. Its result
/// is the same however it is sliced.
///
///     RouteSearch search{game, game.start()};
///     while (!search.advance(50'000)) draw_a_frame();
class HANGTIME_API RouteSearch {
public:
    /// It keeps copies of its arguments.
    RouteSearch(const AnyGame& game, const AnyState& start, const SearchOptions& options = {},
                const Destination& destination = {});
    RouteSearch(RouteSearch&& other) noexcept;
    RouteSearch& operator=(RouteSearch&& other) noexcept;
    ~RouteSearch();

    /// Plays about that many ticks of the game, and always some. Returns whether it has finished.
    bool advance(std::size_t ticks);
    /// Until it has finished this is `undecided`, and only `states` and `ticks` count up.
    const SearchResult& result() const;

private:
    std::unique_ptr<detail::search::Search> search_;
};

}  // namespace hangtime
