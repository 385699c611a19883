#include "analysis/progress/world_check.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <utility>

#include "analysis/progress/gates.hpp"
#include "analysis/progress/legs.hpp"

namespace hangtime::detail::progress {
namespace {

/// For a search of the true game that only doubts what the chart has shown.
constexpr std::size_t second_opinion_states = 100'000;

std::uint64_t hash_of(const Visit& visit) {
    return Hasher{}
        .add(visit.ledge, *visit.gains, visit.checkpoint->room, visit.checkpoint->spot.key())
        .value();
}

/// The same tile with the same crates, whatever the hero has.
std::uint64_t hash_of(const Sheet& sheet, const Spot& spot) {
    return Hasher{}.add(sheet.room, sheet.crates, spot.key()).value();
}

/// In world coordinates.
Vec2 middle_of(const Chart& chart, LedgeId ledge) {
    const std::vector<Spot>& spots = chart.ledge(ledge).spots;
    const WorldLayout::Room& room = chart.world().rooms()[chart.sheet_of(ledge).room];
    return room.origin() + spots[spots.size() / 2].position;
}

}  // namespace

WorldCheck::WorldCheck(Work& work, const AnyGame& game, const WorldLayout& world)
    : work_{work},
      game_{game},
      world_{world},
      chart_{work, game, world},
      whole_{work, chart_, outset()} {
    work.plays = {game, work.options.cache, work.search};
}

Outset WorldCheck::outset() const {
    return {.place = chart_.start(), .checkpoint = chart_.start()};
}

// Routes.

Task<SearchResult> WorldCheck::find_route(const Denial& denial) {
    Outset from = outset();
    from.denied = {denial.flags, denial.moves};
    const bool denies = from.denied.size() > 0;
    const AnyGame game = game_without(game_, denial);
    Planner own{work_, chart_, from};
    Planner& planner = denies ? own : whole_;

    SearchResult result;
    const bool planned = co_await planner.strive(Look::refined);
    if (planned) {
        const std::optional<Run> run =
            co_await play_plan(work_, chart_, planner, game, std::nullopt);
        if (run && judge_skip(work_, game_, denial, run->script) != Skip::fails) {
            result.verdict = RouteVerdict::beatable;
            result.witness = run->script;
        }
    }

    if (result.verdict != RouteVerdict::beatable) {
        // A search of the whole gets no further than the chart, unless something lies outside that.
        const bool charted = !planned && !chart_.rooms_interact();
        SearchOptions options = work_.search;
        if (charted) options.max_states = std::min(options.max_states, second_opinion_states);
        result = co_await search_without(work_, game_, denial, options);
        if (!charted || result.verdict != RouteVerdict::undecided ||
            result.stopped_by == SearchLimit::caller)
            co_return result;
        result = SearchResult{};
        if (planner.is_whole()) {
            result.verdict = RouteVerdict::no_route;
            result.exhausted = true;
        } else {
            result.stopped_by = work_.stopped_by;
        }
        VisitId nearest = 0;
        if (!denies) result.near_miss = near_miss_of(planner, nearest);
        if (result.near_miss) {
            const std::optional<Run> run =
                co_await play_plan(work_, chart_, planner, game, nearest);
            if (run) {
                result.near_miss->stuck = result.near_miss->nearest =
                    soft_lock_at(game, world_, *run).position;
                result.near_miss->script = run->script;
                // The script may end on the threshold, a little short of that room.
                if (chart_.cut_short_in())
                    result.near_miss->stuck = middle_of(chart_, planner.visits()[nearest].ledge);
            } else {
                result.near_miss.reset();
            }
        }
    }
    mark_reach(planner, result);
    co_return result;
}

/// The ledge from which the least way is left to a goal, through doors and walls of any height.
/// If a budget ran out in a room, it is in that one.
std::optional<NearMiss> WorldCheck::near_miss_of(const Planner& planner, VisitId& visit) const {
    const Destination goal;
    const search::Site site{game_, world_, &goal};
    std::optional<NearMiss> miss;
    double least = std::numeric_limits<double>::max();
    for (VisitId id = 0; id < planner.visits().size(); ++id) {
        const LedgeId ledge = planner.visits()[id].ledge;
        const std::size_t room = chart_.sheet_of(ledge).room;
        if (room != chart_.cut_short_in().value_or(room)) continue;
        const BodyParams& size = game_.rules().tuning().body;
        for (const Spot& spot : chart_.ledge(ledge).spots) {
            const Box body = Box::standing_at(spot.position, {size.width, size.height});
            const double to_go = site.heuristic.distance_from(room, body.center());
            if (spot.flight || to_go >= least) continue;
            least = to_go;
            visit = id;
            miss.emplace().distance = std::numeric_limits<double>::max();
            for (const Box& box : site.goals) {
                miss->distance = std::min(
                    miss->distance, search::gap_between(body.moved(site.origin_of(room)), box));
            }
        }
    }
    return miss;
}

/// A chart keeps no flights, so only the ground is marked.
void WorldCheck::mark_reach(const Planner& planner, SearchResult& result) const {
    Box extent = world_.rooms()[0].bounds;
    for (const WorldLayout::Room& room : world_.rooms()) extent = extent.joined(room.bounds);
    result.reach = ReachMap{extent};
    const Vec2 to_middle{0, game_.rules().tuning().body.height / 2};
    std::set<LedgeId> marked;
    for (const Visit& visit : planner.visits()) {
        if (!marked.insert(visit.ledge).second) continue;
        const Vec2 origin = world_.rooms()[chart_.sheet_of(visit.ledge).room].origin();
        for (const Spot& spot : chart_.ledge(visit.ledge).spots) {
            result.reach.mark(origin + spot.position + to_middle, ReachMap::Mark::reached);
            if (!spot.flight)
                result.reach.mark(origin + spot.position + to_middle, ReachMap::Mark::stood);
        }
    }
    result.resolution = search::resolution_for(game_.rules(), work_.search.fineness);
    result.states = work_.states;
    result.ticks = chart_.ticks();
    result.missed_pickups.clear();
    for (std::size_t i = 0; result.exhausted && i < chart_.taken().size(); ++i) {
        if (!chart_.taken()[i]) result.missed_pickups.push_back(i);
    }
}

/// A survey may add links to ledges that a sweep has left behind.
Task<> WorldCheck::explore(Planner::Sweep kind) {
    for (bool grew = true; grew;) {
        const std::size_t size = chart_.size();
        co_await whole_.sweep(kind);
        grew = chart_.size() != size;
    }
}

Task<> WorldCheck::find_reach(SearchResult& result) {
    co_await whole_.strive(Look::full);
    co_await explore(Planner::Sweep::most_gains);
    // A pickup is out of reach only once its room has been refined.
    for (std::size_t room = 0; room < world_.rooms().size(); ++room) {
        const auto first =
            chart_.taken().begin() + static_cast<std::ptrdiff_t>(world_.rooms()[room].first_pickup);
        const auto last = first + std::ssize(world_.rooms()[room].level->pickups);
        while (std::find(first, last, false) != last && whole_.is_whole()) {
            const bool looked = co_await whole_.refine(room);
            if (!looked) break;
            co_await explore(Planner::Sweep::most_gains);
        }
    }
    result.exhausted = whole_.is_whole();
    mark_reach(whole_, result);
}

Task<> WorldCheck::find_gates(ProgressCheck& check) {
    co_await whole_.strive(Look::full);
    co_await explore(Planner::Sweep::most_gains);
    co_await explore(Planner::Sweep::all_gains);
    check.order = order_of(chart_, whole_);
    check.gates = co_await gates_of(work_, chart_, whole_);
    check.gates_known = whole_.is_whole();
}

// Soft locks.

bool WorldCheck::is_free(LedgeId ledge, const Gains& gains) const {
    const auto known = free_.find(ledge);
    return known != free_.end() &&
           std::any_of(known->second.begin(), known->second.end(),
                       [&](const Gains* enough) { return whole_.covers(gains, *enough); });
}

Task<SoftLocks> WorldCheck::find_soft_locks(const Script& route) {
    bool charted = !chart_.rooms_interact();
    if (charted) charted = co_await whole_.strive(Look::refined);
    if (!charted) co_return co_await find_dead_ends(work_, game_, world_, route);
    SoftLocks locks;
    co_await explore(Planner::Sweep::most_gains);
    // Each verdict may add to the chart, which may free other visits or lead to new ones.
    for (bool again = true; again && whole_.is_whole();) {
        co_await explore(Planner::Sweep::all_gains);
        const std::vector<bool> leads = whole_.leading_to_goal();
        free_.clear();
        for (VisitId id = 0; id < leads.size(); ++id) {
            const Visit& visit = whole_.visits()[id];
            if (leads[id] && !is_free(visit.ledge, *visit.gains))
                free_[visit.ledge].push_back(visit.gains);
        }
        const std::size_t size = chart_.size();
        for (VisitId id = 0; id < leads.size() && locks.found.size() < max_soft_locks; ++id) {
            const Visit& visit = whole_.visits()[id];
            if (!leads[id] && !is_free(visit.ledge, *visit.gains) &&
                !decided_.contains(hash_of(visit)))
                co_await decide(id, locks);
        }
        again = chart_.size() != size;
    }
    locks.known = locks.known && whole_.is_whole() && locks.found.size() < max_soft_locks;
    co_return locks;
}

Task<> WorldCheck::decide(VisitId visit, SoftLocks& locks) {
    const Visit first = whole_.visits()[visit];
    const Sheet& sheet = chart_.sheet_of(first.ledge);
    const Spot& spot = chart_.ledge(first.ledge).spots[0];
    // A flight that cannot end well is met again where it lands.
    if (spot.flight) co_return;
    Outset from;
    from.place = {sheet.room, spot, sheet.crates};
    from.gains = *first.gains;
    from.checkpoint = *first.checkpoint;
    from.tells_checkpoints_apart = true;
    Planner escape{work_, chart_, from};
    escape.suffices = [this](const Visit& one) { return is_free(one.ledge, *one.gains); };
    // Being stuck here with other gains has had its close look, and its line in the list.
    const bool is_listed = stuck_places_.contains(hash_of(sheet, spot));
    const bool escaped = co_await escape.strive(is_listed ? Look::full : Look::refined);
    decided_.insert(hash_of(first));
    if (escaped) co_return;
    if (!escape.is_whole()) {
        locks.known = false;
        co_return;
    }
    if (!is_listed) {
        const std::optional<Run> run = co_await play_plan(work_, chart_, whole_, game_, visit);
        locks.known = locks.known && run.has_value();
        if (!run) co_return;
        const bool gets_out = co_await escapes(*run);
        if (gets_out) co_return;
        locks.found.push_back(soft_lock_at(game_, world_, *run));
    }
    for (const Visit& stuck : escape.visits()) {
        decided_.insert(hash_of(stuck));
        for (const Spot& tile : chart_.ledge(stuck.ledge).spots)
            stuck_places_.insert(hash_of(chart_.sheet_of(stuck.ledge), tile));
    }
}

/// Whether the true game has a way on that the chart lacks.
Task<bool> WorldCheck::escapes(const Run& run) {
    std::atomic<bool> escaped = false;
    search::Scope scope;
    scope.follow_deaths = true;
    scope.ends = [&](const AnyState& any) {
        const auto& state = any.as<AdventureState>();
        const Body& body = state.hero().body;
        const auto is_home = [](const Crate& crate) {
            return crate.body.position.x == crate.home.x;
        };
        if (!has_firm_footing(state.hero(), game_.rules()) ||
            !std::all_of(state.crates.all.begin(), state.crates.all.end(), is_home))
            return false;
        const Gains gains = Gains::of(state);
        const auto ledge = chart_.find({state.room, {body.position, body.flipped}}, gains, {});
        const bool free = ledge && is_free(*ledge, gains);
        if (free) escaped = true;
        return free;
    };
    SearchOptions options = work_.search;
    options.max_states = std::min(options.max_states, second_opinion_states);
    const std::vector<Start> starts(1, run.now);
    search::Mapper mapper{game_, world_, starts, scope, options};
    const std::function<bool()> has_escaped = [&] { return escaped.load(); };
    const PlayMap map = co_await finish_map(work_, mapper, has_escaped);
    co_return escaped || has_arrival(map);
}

}  // namespace hangtime::detail::progress
