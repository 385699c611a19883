#pragma once

// What the parts of a whole-game check share: its options, its count of work, and the searches as
// tasks. The parts are:
//
//     needs        a game without a move or key     dead_ends     soft locks of any game, whole
//     cutout       one room as a lone level         survey        what leads where in a cutout
//     chart        the surveys of a world, joined   planner       play over the chart
//     legs         a plan, played in the true game  gates         the order, and what gates need
//     world_check  what is asked of a planner       stored        values in the caller's cache
//     survey_cache surveys, kept there              play_cache    legs and ratings, likewise

#include <functional>
#include <limits>
#include <vector>

#include <hangtime/analysis/progress_check.hpp>

#include "analysis/progress/play_cache.hpp"
#include "analysis/progress/task.hpp"
#include "analysis/search/search.hpp"

namespace hangtime::detail::progress {

using search::Effort;
using search::PlayMap;
using search::Start;

/// Ticks that a search plays in one step of a task.
inline constexpr std::size_t step_ticks = 2000;

class Work {
public:
    explicit Work(ProgressOptions asked);
    Work(const Work&) = delete;
    Work& operator=(const Work&) = delete;

    /// Whether the caller has stopped the check. It asks again.
    bool cancelled();
    void note(SearchLimit limit) {
        if (stopped_by == SearchLimit::none || limit == SearchLimit::caller) stopped_by = limit;
    }

    ProgressOptions options;
    /// For each search: the caller's, but with no whole map, and counting all their states.
    SearchOptions search;
    std::size_t ticks = 0;   ///< Played.
    std::size_t states = 0;  ///< Of the searches that are over, whether they were cached or not.
    SearchLimit stopped_by = SearchLimit::none;
    std::optional<RoomLimit> room_limit;  ///< If that is what it was stopped by.
    PlayCache plays;                      ///< Idle until a world is checked.
};

/// Runs a `RouteSearch` or a `ScopedSearch`. It is `undecided` once it has played `max_ticks`.
template <class Route>
Task<SearchResult> finish_route(Work& work, Route& route,
                                std::size_t max_ticks = std::numeric_limits<std::size_t>::max()) {
    const std::size_t before = work.ticks;
    for (bool done = false; !done && work.ticks - before < max_ticks;) {
        done = route.advance(step_ticks);
        work.ticks = before + route.result().ticks;
        co_await Pause{};
    }
    work.states += route.result().states;
    co_return route.result();
}
Task<SearchResult> search_route(Work& work, const AnyGame& game, const AnyState& start,
                                const SearchOptions& options);
/// It stops early, with no map, once `enough` says so.
Task<PlayMap> finish_map(Work& work, search::Mapper& mapper, std::function<bool()> enough = {});
bool has_arrival(const PlayMap& map);

using FootholdVisitor = std::function<void(std::uint32_t foothold, const Playhead& at)>;
/// Plays to each foothold of a map, in no particular order.
Task<> visit_footholds(Work& work, const AnyGame& game, const PlayMap& map,
                       const std::vector<Start>& starts, const FootholdVisitor& visit);

/// A game that is played on from its start, and the script so far.
struct Run {
    static Run from_start(const AnyGame& game) { return {{game.start()}}; }
    /// Calls `watch` after each tick.
    void play(Work& work, const AnyGame& game, const Script& more,
              const std::function<void(const Playhead&)>& watch = {});

    Start now{};
    Script script{};
};

}  // namespace hangtime::detail::progress
