#pragma once

// What a check asks of a stock world, room by room.

#include <optional>

#include "analysis/progress/dead_ends.hpp"
#include "analysis/progress/planner.hpp"

namespace hangtime::detail::progress {

class WorldCheck {
public:
    /// The game must be the stock one. All three must outlive it.
    WorldCheck(Work& work, const AnyGame& game, const WorldLayout& world);

    /// With nothing denied, or else a route that wins the true game without that.
    Task<SearchResult> find_route(const Denial& denial);
    /// The game must have a route.
    Task<SoftLocks> find_soft_locks(const Script& route);
    /// Sets the order, the gates, and the map of `check.search`.
    Task<> find_gates(ProgressCheck& check);
    /// Sets the map alone.
    Task<> find_reach(SearchResult& result);

private:
    Outset outset() const;
    Task<> explore(Planner::Sweep kind);
    Task<> decide(VisitId visit, SoftLocks& locks);
    Task<bool> escapes(const Run& run);
    bool is_free(LedgeId ledge, const Gains& gains) const;
    void mark_reach(const Planner& planner, SearchResult& result) const;
    std::optional<NearMiss> near_miss_of(const Planner& planner, VisitId& visit) const;

    Work& work_;
    const AnyGame& game_;
    const WorldLayout& world_;
    Chart chart_;
    Planner whole_;  ///< From the game's start.

    /// By ledge, sets of gains with which the goal can be reached without a death.
    std::unordered_map<LedgeId, std::vector<const Gains*>> free_;
    /// Hashes of the visits that need no more thought, and of the places of those that are stuck.
    std::set<std::uint64_t> decided_;
    std::set<std::uint64_t> stuck_places_;
};

}  // namespace hangtime::detail::progress
