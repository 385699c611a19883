#include "analysis/progress/planner.hpp"

#include <algorithm>
#include <limits>
#include <queue>
#include <utility>

namespace hangtime::detail::progress {
namespace {

/// Where play comes into a room, so many sets of gains are kept whatever they are.
constexpr std::size_t sets_at_entrance = 16;
/// Ledges that get a plain look for each that gets a full one, which costs about as much.
constexpr std::size_t plain_looks_for_full = 4;

// The cost of a link in a plan is the square of its length in tiles, and these.
constexpr double link_cost = 16;
constexpr double push_cost = 200;
constexpr double death_cost = 1e9;

}  // namespace

Planner::Planner(Work& work, Chart& chart, Outset outset)
    : work_{work}, chart_{chart}, outset_{std::move(outset)} {
    outset_.gains = outset_.gains.without(outset_.denied);
}

bool Planner::covers(const Gains& more, const Gains& fewer) const {
    const Gains& harmful = chart_.harmful();
    return more.includes(fewer) &&
           (harmful.size() == 0 || harmful.without(more) == harmful.without(fewer));
}

// Sweeping.

Task<> Planner::sweep(Sweep kind) {
    const bool keeps_more =
        std::exchange(kind_, kind) != Sweep::all_gains && kind == Sweep::all_gains;
    if (visits_.empty()) {
        const std::optional<LedgeId> first =
            co_await chart_.locate(outset_.place, outset_.gains, outset_.denied);
        if (first) arrive({*first, &outset_.gains, &outset_.checkpoint}, false);
    }
    turns_.clear();
    for (VisitId visit = 0; visit < visits_.size(); ++visit) {
        if (keeps_more)
            std::erase_if(visits_[visit].edges,
                          [](const Visit::Edge& edge) { return !edge.exact; });
        line_up(visit);
    }
    while (!turns_.empty() && !(arrived_ && kind == Sweep::to_goal)) {
        if (visits_.size() >= work_.search.max_states) work_.note(SearchLimit::states);
        if (visits_.size() >= work_.search.max_states || work_.stopped_by == SearchLimit::caller) {
            is_whole_ = false;
            break;
        }
        const VisitId visit = turns_.begin()->second;
        turns_.erase(turns_.begin());
        co_await expand(visit);
    }
}

void Planner::line_up(VisitId visit) {
    const Visit& one = visits_[visit];
    if (one.edges.size() == chart_.ledge(one.ledge).links.size()) return;
    const auto gains = static_cast<std::ptrdiff_t>(one.gains->size());
    turns_.emplace(kind_ == Sweep::all_gains ? gains : -gains, visit);
}

/// Follows the links that it has not yet.
Task<> Planner::expand(VisitId visit) {
    const Visit from = visits_[visit];
    const Ledge& ledge = chart_.ledge(from.ledge);
    const std::size_t room = chart_.sheet_of(from.ledge).room;
    std::vector<bool> followed(ledge.links.size());
    for (const Visit::Edge& edge : from.edges) followed[edge.link] = true;
    for (std::uint32_t index = 0; index < ledge.links.size(); ++index) {
        if (index < followed.size() && followed[index]) continue;
        const ChartLink& link = ledge.links[index];
        arrived_ = arrived_ || (!link.unplayable && seeks(from, link));
        const Place& place = link.kind == ChartLink::Kind::death ? *from.checkpoint : link.to;
        Visit::Edge edge;
        if (!link.unplayable && link.kind != ChartLink::Kind::goal &&
            !(outset_.stays_in_room && (place.room != room || &place == from.checkpoint))) {
            Visit next{0, gains_after(from, link), from.checkpoint, visit};
            Place there = place;
            // A death leaves crates where they are.
            if (&place == from.checkpoint && place.room == room) there.crates = link.to.crates;
            std::optional<LedgeId> to = link.ledge;
            if (!to) to = chart_.find(there, *next.gains, outset_.denied);
            if (!to) to = co_await chart_.locate(there, *next.gains, outset_.denied);
            if (to) {
                next.ledge = *to;
                if (&place != from.checkpoint) next.checkpoint = checkpoint_after(next, there);
                edge = arrive(next, place.room != room);
            }
        }
        edge.link = index;
        visits_[visit].edges.push_back(edge);
    }
}

const Gains* Planner::gains_after(const Visit& visit, const ChartLink& link) {
    if (link.gains.size() == 0) return visit.gains;
    const Gains gains = visit.gains->with(link.gains);
    return &gain_sets_.try_emplace(Hasher{}.add(gains).value(), gains).first->second;
}

const Place* Planner::checkpoint_after(const Visit& visit, const Place& place) {
    std::optional<Spot> spot = chart_.ledge(visit.ledge).checkpoint;
    if (!spot && place.room != visit.checkpoint->room && !place.spot.flight &&
        chart_.respawns_at_entrance(place.room))
        spot = place.spot;
    if (!spot) return visit.checkpoint;
    const std::uint64_t key = Hasher{}.add(place.room, spot->key()).value();
    return &checkpoints_.try_emplace(key, Place{place.room, *spot}).first->second;
}

Visit::Edge Planner::arrive(Visit visit, bool changes_room) {
    for (const VisitId other : visits_at_[visit.ledge]) {
        const Visit& known = visits_[other];
        if ((known.gains == visit.gains || *known.gains == *visit.gains) &&
            (!outset_.tells_checkpoints_apart || known.checkpoint == visit.checkpoint))
            return {0, other};
    }
    if (changes_room) {
        if (const std::optional<VisitId> other = stand_in_for(visit)) return {0, other, false};
    }
    const auto id = static_cast<VisitId>(visits_.size());
    visits_at_[visit.ledge].push_back(id);
    arrived_ = arrived_ || (suffices && suffices(visit));
    visits_.push_back(std::move(visit));
    line_up(id);
    return {0, id};
}

std::optional<VisitId> Planner::stand_in_for(const Visit& visit) const {
    const std::vector<VisitId>& here = visits_at_.at(visit.ledge);
    if (kind_ == Sweep::all_gains && here.size() < sets_at_entrance) return std::nullopt;
    std::optional<VisitId> best;
    for (const VisitId other : here) {
        const Visit& known = visits_[other];
        if (outset_.tells_checkpoints_apart && known.checkpoint != visit.checkpoint) continue;
        const bool stands_in = kind_ == Sweep::all_gains ? covers(*visit.gains, *known.gains)
                                                         : covers(*known.gains, *visit.gains);
        if (stands_in && (!best || known.gains->size() > visits_[*best].gains->size()))
            best = other;
    }
    return best;
}

// Looking closer.

/// The ledges that are nearest to the latest gain go first, since a missing link is most often the
/// way back from there.
Task<bool> Planner::strive(Look last) {
    co_await sweep(Sweep::to_goal);
    for (std::size_t batch = 1; !arrived_ && is_whole_;) {
        std::vector<LedgeId> ledges = ledges_below(Look::plain);
        Look look = Look::plain;
        for (int turn = 0; turn < 2 && !arrived_; ++turn) {
            ledges.resize(
                std::min(ledges.size(), turn == 0 ? batch * plain_looks_for_full : batch));
            for (const LedgeId ledge : ledges) {
                const std::vector<LedgeId> alone(1, ledge);
                co_await chart_.look_closer(alone, look);
            }
            co_await sweep(Sweep::to_goal);
            ledges = ledges_below(look = Look::full);
        }
        batch += (batch + 1) / 2;
        if (arrived_ || !ledges.empty()) continue;

        // Refining takes long, and cannot show that there is no way once the chart has a hole.
        if (last != Look::refined || !chart_.is_whole()) break;
        const bool looked = co_await refine(std::nullopt);
        if (!looked) break;
        co_await sweep(Sweep::to_goal);
        batch = 1;
    }
    co_return arrived_;
}

/// Refining finds the hard tricks, and on a sketch it is affordable in any room. The full look then
/// finds what a sketch is too coarse to come near.
Task<bool> Planner::strive_by_sheets() {
    co_await sweep(Sweep::to_goal);
    std::set<LedgeId> refined;
    std::set<LedgeId> looked;
    while (!arrived_ && is_whole_) {
        std::vector<LedgeId> ledges = next_sheet(Look::refined, refined);
        const bool refines = !ledges.empty();
        if (!refines) ledges = next_sheet(Look::full, looked);
        if (ledges.empty()) break;
        const SurveyRequest request{.sketch = refines, .refines = refines};
        co_await chart_.look_together(ledges, request);
        co_await sweep(Sweep::to_goal);
    }
    co_return arrived_;
}

/// The ledges of one sheet that lack a look and are not among `done`, to which it adds them.
std::vector<LedgeId> Planner::next_sheet(Look look, std::set<LedgeId>& done) const {
    std::vector<LedgeId> ledges = ledges_below(look);
    std::erase_if(ledges, [&](LedgeId ledge) { return done.contains(ledge); });
    if (!ledges.empty()) keep_first_sheet(ledges);
    done.insert(ledges.begin(), ledges.end());
    return ledges;
}

void Planner::keep_first_sheet(std::vector<LedgeId>& ledges) const {
    const std::uint32_t sheet = chart_.ledge(ledges[0]).sheet;
    std::erase_if(ledges, [&](LedgeId ledge) { return chart_.ledge(ledge).sheet != sheet; });
}

/// Those of rooms that border on one not yet reached, where a missing link would open the most.
void Planner::put_frontier_first(std::vector<LedgeId>& ledges) const {
    const std::span<const WorldLayout::Room> rooms = chart_.world().rooms();
    std::vector<bool> reached(rooms.size());
    for (const Visit& visit : visits_) reached[chart_.sheet_of(visit.ledge).room] = true;
    std::stable_partition(ledges.begin(), ledges.end(), [&](LedgeId ledge) {
        const auto& others = rooms[chart_.sheet_of(ledge).room].neighbours;
        return std::any_of(others.begin(), others.end(),
                           [&](std::size_t other) { return !reached[other]; });
    });
}

/// That costs much whatever it starts from, so it takes a whole sheet at once.
Task<bool> Planner::refine(std::optional<std::size_t> room) {
    std::vector<LedgeId> ledges = ledges_below(Look::refined);
    std::erase_if(ledges,
                  [&](LedgeId ledge) { return room && chart_.sheet_of(ledge).room != *room; });
    if (ledges.empty()) co_return false;
    if (refining_states_ >= work_.search.max_states) {
        work_.note(SearchLimit::states);
        co_return is_whole_ = false;
    }
    put_frontier_first(ledges);
    keep_first_sheet(ledges);
    const std::size_t before = work_.states;
    co_await chart_.look_closer(ledges, Look::refined);
    refining_states_ += work_.states - before;
    co_return true;
}

std::vector<LedgeId> Planner::ledges_below(Look look) const {
    std::vector<const Visit*> order;
    for (const Visit& visit : visits_) {
        if (chart_.ledge(visit.ledge).look < look && !is_outdone(visit)) order.push_back(&visit);
    }
    std::stable_sort(order.begin(), order.end(), [](const Visit* one, const Visit* other) {
        return one->gains->size() > other->gains->size();
    });
    std::vector<LedgeId> ledges;
    std::set<LedgeId> listed;
    for (const Visit* visit : order) {
        if (listed.insert(visit->ledge).second) ledges.push_back(visit->ledge);
    }
    return ledges;
}

/// Whether the hero can be in the same place with more, on a sheet of its own.
bool Planner::is_outdone(const Visit& visit) const {
    const Sheet& sheet = chart_.sheet_of(visit.ledge);
    const std::uint64_t spot = chart_.ledge(visit.ledge).spots[0].key();
    for (const Sheet* other : chart_.sheets_in(sheet.room)) {
        const auto ledge = other->ledges.find(spot);
        // An open door may have been a floor, so only more moves are sure to be better.
        if (other == &sheet || other->crates != sheet.crates || ledge == other->ledges.end() ||
            other->gains.flags != sheet.gains.flags)
            continue;
        const auto there = visits_at_.find(ledge->second);
        if (there != visits_at_.end() &&
            std::any_of(there->second.begin(), there->second.end(),
                        [&](VisitId one) { return covers(*visits_[one].gains, *visit.gains); }))
            return true;
    }
    return false;
}

// Reading the visits.

std::optional<Plan> Planner::plan_to(std::optional<VisitId> visit) const {
    const auto goal = static_cast<VisitId>(visits_.size());
    const VisitId end = visit.value_or(goal);
    std::vector<double> costs(goal + 1, std::numeric_limits<double>::max());
    std::vector<Stride> last(goal + 1);
    using Entry = std::pair<double, VisitId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    if (!visits_.empty()) open.emplace(costs[0] = 0, 0);
    while (!open.empty() && open.top().second != end) {
        const auto [cost, from] = open.top();
        open.pop();
        if (cost > costs[from] || from == goal) continue;
        for (const Visit::Edge& edge : visits_[from].edges) {
            const ChartLink& way = link(from, edge.link);
            const bool wins = way.kind == ChartLink::Kind::goal;
            if (way.unplayable || !edge.exact || !(wins || edge.to)) continue;
            const Sheet& sheet = chart_.sheet_of(visits_[from].ledge);
            const Vec2 span = way.to.spot.position - way.take_off +
                              chart_.adventure().atlas().offset(sheet.room, way.to.room);
            double total = cost + link_cost + std::min(dot(span, span), push_cost);
            if (way.to.room == sheet.room && way.to.crates != sheet.crates) total += push_cost;
            if (way.kind == ChartLink::Kind::death) total += death_cost;
            const VisitId to = wins ? goal : *edge.to;
            if (total >= costs[to]) continue;
            last[to] = {from, edge.link, edge.to};
            open.emplace(costs[to] = total, to);
        }
    }
    if (open.empty()) return std::nullopt;
    Plan plan;
    for (VisitId at = end; at != 0; at = last[at].from) plan.push_back(last[at]);
    std::reverse(plan.begin(), plan.end());
    return plan;
}

std::vector<bool> Planner::leading_to_goal() const {
    std::vector<std::vector<VisitId>> reverse_links(visits_.size());
    std::vector<VisitId> winners;
    for (VisitId from = 0; from < visits_.size(); ++from) {
        for (const Visit::Edge& edge : visits_[from].edges) {
            const ChartLink::Kind kind = link(from, edge.link).kind;
            if (kind == ChartLink::Kind::goal) winners.push_back(from);
            if (kind == ChartLink::Kind::hop && edge.to) reverse_links[*edge.to].push_back(from);
        }
    }
    std::vector<bool> leads(visits_.size());
    for (const VisitId winner : winners) search::mark_backwards(reverse_links, winner, leads);
    return leads;
}

}  // namespace hangtime::detail::progress
