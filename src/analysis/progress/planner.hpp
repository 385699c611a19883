#pragma once

// Play over a chart: each visit is a ledge with the gains that the hero has there.
//
// A world with many keys has too many sets of them to try all. But a gain that shuts no door takes
// nothing away, so a visit with more shows all that can be reached, and one with fewer shows where
// play can get stuck. Only a few of the sets between are kept.

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "analysis/progress/chart.hpp"

namespace hangtime::detail::progress {

using VisitId = std::uint32_t;

struct Visit {
    struct Edge {
        std::uint32_t link = 0;  ///< In the ledge's.
        /// Empty at the goal, and for a link that was not followed.
        std::optional<VisitId> to{};
        bool exact = true;  ///< False if `to` stands in for a visit that was left out.
    };

    LedgeId ledge = 0;
    const Gains* gains = nullptr;
    const Place* checkpoint = nullptr;  ///< Unless deaths are told apart, the first arrival's.
    VisitId parent = 0;                 ///< The first visit is its own.
    std::vector<Edge> edges{};
};

/// A link that a plan takes.
struct Stride {
    VisitId from = 0;
    std::uint32_t link = 0;
    std::optional<VisitId> to{};
};
using Plan = std::vector<Stride>;

/// Where a planner starts, and what it keeps to.
struct Outset {
    Place place{};
    Gains gains{};
    Place checkpoint{};
    Gains denied{};
    bool stays_in_room = false;
    bool tells_checkpoints_apart = false;
};

class Planner {
public:
    enum class Sweep : std::uint8_t {
        to_goal,     ///< As `most_gains`, until it has arrived.
        most_gains,  ///< Goes on from its latest gain, to find all that can be reached.
        all_gains,   ///< Also goes on without each.
    };

    /// The chart and the work must outlive it.
    Planner(Work& work, Chart& chart, Outset outset);
    Planner(const Planner&) = delete;
    Planner& operator=(const Planner&) = delete;

    /// Takes up what the chart has gained since, and goes on from there.
    Task<> sweep(Sweep kind);
    /// Sweeps, and looks closer at the ledges until it arrives or all have had that look. Returns
    /// whether it arrived.
    Task<bool> strive(Look last);
    /// As `strive`, but a sheet at a time, which costs less if it does not arrive.
    Task<bool> strive_by_sheets();

    /// Refines one sheet, of that room or of any. Returns false if none is left.
    Task<bool> refine(std::optional<std::size_t> room);

    /// A visit that counts as arriving, besides the goal.
    std::function<bool(const Visit&)> suffices{};
    /// A link that does.
    std::function<bool(const Visit&, const ChartLink&)> seeks =
        [](const Visit&, const ChartLink& link) { return link.kind == ChartLink::Kind::goal; };

    const std::vector<Visit>& visits() const { return visits_; }
    const ChartLink& link(VisitId from, std::uint32_t index) const {
        return chart_.ledge(visits_[from].ledge).links[index];
    }
    const Outset& outset() const { return outset_; }
    bool has_arrived() const { return arrived_; }
    /// False once a budget has cut it short.
    bool is_whole() const { return is_whole_ && chart_.is_whole(); }

    /// By short hops, and with no death if it can be. With no visit it is to the goal.
    std::optional<Plan> plan_to(std::optional<VisitId> visit) const;
    /// For each visit, whether it leads to the goal without a death.
    std::vector<bool> leading_to_goal() const;
    /// Whether one with `fewer` can do nothing that one with `more` cannot.
    bool covers(const Gains& more, const Gains& fewer) const;

private:
    using Turn = std::pair<std::ptrdiff_t, VisitId>;

    void line_up(VisitId visit);
    Task<> expand(VisitId visit);
    Visit::Edge arrive(Visit visit, bool changes_room);
    std::optional<VisitId> stand_in_for(const Visit& visit) const;
    const Gains* gains_after(const Visit& visit, const ChartLink& link);
    const Place* checkpoint_after(const Visit& visit, const Place& place);
    std::vector<LedgeId> ledges_below(Look look) const;
    std::vector<LedgeId> next_sheet(Look look, std::set<LedgeId>& done) const;
    void keep_first_sheet(std::vector<LedgeId>& ledges) const;
    void put_frontier_first(std::vector<LedgeId>& ledges) const;
    bool is_outdone(const Visit& visit) const;

    Work& work_;
    Chart& chart_;
    Outset outset_;
    Sweep kind_ = Sweep::to_goal;
    std::vector<Visit> visits_;
    std::set<Turn> turns_;
    std::unordered_map<LedgeId, std::vector<VisitId>> visits_at_;
    std::unordered_map<std::uint64_t, Gains> gain_sets_;
    std::unordered_map<std::uint64_t, Place> checkpoints_;
    std::size_t refining_states_ = 0;
    bool arrived_ = false;
    bool is_whole_ = true;
};

}  // namespace hangtime::detail::progress
