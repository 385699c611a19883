// Puts a whole-game check together. progress/work.hpp lists its parts.
#include <algorithm>
#include <limits>
#include <utility>

#include <hangtime/analysis/progress_check.hpp>

#include "analysis/progress/world_check.hpp"

namespace hangtime {
namespace detail::progress {

/// For a first search of a world as a whole, which is enough for a plain one.
constexpr std::size_t plain_world_states = 10'000;
/// A world with more doors and abilities is not, and does without that search.
constexpr std::size_t plain_world_locks = 8;

static bool is_plain(const WorldLayout& world) {
    std::size_t locks = 0;
    for (const WorldLayout::Room& room : world.rooms())
        locks += room.things->doors.size() + room.things->abilities.size();
    return locks <= plain_world_locks;
}

class Check {
public:
    Check(AnyGame game, WorldLayout world, ProgressOptions options, std::vector<Denial> denials)
        : game_{std::move(game)},
          world_{std::move(world)},
          work_{std::move(options)},
          denials_{std::move(denials)} {}

    bool advance(std::size_t ticks) {
        const std::size_t before = work_.ticks;
        bool done = task_.advance();
        while (!done && work_.ticks - before < ticks) done = task_.advance();
        result_.ticks_played = work_.ticks;
        result_.stopped_by = work_.stopped_by;
        result_.room_limit = work_.room_limit;
        return done;
    }
    const ProgressCheck& result() const { return result_; }

private:
    Task<> run();
    Task<SearchResult> find_route(const Denial* denial);
    bool is_world() const { return rooms_ && world_.rooms().size() > 1; }

    AnyGame game_;
    WorldLayout world_;
    Work work_;
    std::vector<Denial> denials_;      ///< For each of the options' `needs`.
    std::optional<WorldCheck> rooms_;  ///< For the stock game, if it has things.
    ProgressCheck result_;
    Task<> task_ = run();
};

Task<SearchResult> Check::find_route(const Denial* denial) {
    const Denial nothing;
    SearchOptions options = work_.search;
    if (is_world()) options.max_states = std::min(options.max_states, plain_world_states);
    options.whole_map =
        denial == nullptr && !is_world() && (work_.options.search.whole_map || work_.options.gates);
    const Denial& denied = denial != nullptr ? *denial : nothing;
    SearchResult found{.stopped_by = SearchLimit::states};
    if (!is_world() || is_plain(world_))
        found = co_await search_without(work_, game_, denied, options);
    if (is_world() && found.stopped_by == SearchLimit::states)
        found = co_await rooms_->find_route(denied);
    work_.note(found.stopped_by);
    co_return found;
}

Task<> Check::run() {
    const ProgressOptions& asked = work_.options;
    if (is_stock(game_) && !game_.is_stage()) rooms_.emplace(work_, game_, world_);
    result_.search = co_await find_route(nullptr);
    const RouteVerdict verdict = result_.search.verdict;

    result_.soft_locks_known = asked.soft_locks && verdict == RouteVerdict::no_route;
    if (asked.soft_locks && verdict == RouteVerdict::beatable) {
        SoftLocks locks;
        if (is_world())
            locks = co_await rooms_->find_soft_locks(result_.search.witness);
        else
            locks = co_await find_dead_ends(work_, game_, world_, result_.search.witness);
        result_.soft_locks = std::move(locks.found);
        result_.soft_locks_known = locks.known;
    }

    for (std::size_t i = 0; i < denials_.size(); ++i) {
        NeedCheck need{asked.needs[i], verdict};
        if (verdict == RouteVerdict::beatable) {
            SearchResult found = co_await find_route(&denials_[i]);
            need.without = found.verdict;
            need.witness = std::move(found.witness);
        }
        result_.needs.push_back(std::move(need));
    }

    if (is_world() && (asked.gates || asked.search.whole_map) && !result_.search.exhausted)
        co_await rooms_->find_reach(result_.search);
    if (asked.gates && rooms_) co_await rooms_->find_gates(result_);
}

}  // namespace detail::progress

Result<ProgressSearch> ProgressSearch::from(const AnyGame& game, const ProgressOptions& options) {
    Result<WorldLayout> world = detail::search::layout_with_goal(game);
    if (!world) return world.error();
    std::vector<detail::progress::Denial> denials;
    for (const std::string& name : options.needs) {
        Result<detail::progress::Denial> denial = detail::progress::denial_of(game, *world, name);
        if (!denial) return denial.error();
        denials.push_back(std::move(denial).value());
    }
    return ProgressSearch{std::make_unique<detail::progress::Check>(game, std::move(world).value(),
                                                                    options, std::move(denials))};
}

ProgressSearch::ProgressSearch(std::unique_ptr<detail::progress::Check> check)
    : check_{std::move(check)} {}
ProgressSearch::ProgressSearch(ProgressSearch&& other) noexcept = default;
ProgressSearch& ProgressSearch::operator=(ProgressSearch&& other) noexcept = default;
ProgressSearch::~ProgressSearch() = default;

bool ProgressSearch::advance(std::size_t ticks) {
    return check_->advance(ticks);
}

const ProgressCheck& ProgressSearch::result() const {
    return check_->result();
}

Result<ProgressCheck> check_progress(const AnyGame& game, const ProgressOptions& options) {
    Result<ProgressSearch> search = ProgressSearch::from(game, options);
    if (!search) return search.error();
    search->advance(std::numeric_limits<std::size_t>::max());
    return search->result();
}

std::vector<GateChange> compare_gates(const ProgressCheck& before, const ProgressCheck& after) {
    std::vector<GateChange> changes;
    if (!before.gates_known || !after.gates_known) return changes;
    const auto match = [](const ProgressCheck& check, const ProgressGate& gate) {
        const auto found =
            std::find_if(check.gates.begin(), check.gates.end(), [&](const auto& one) {
                return one.room == gate.room && one.kind == gate.kind && one.name == gate.name;
            });
        return found != check.gates.end() ? &*found : nullptr;
    };
    const auto reaches = [](const ProgressCheck& check, std::size_t room) {
        return std::any_of(check.order.begin(), check.order.end(), [&](const UnlockStep& step) {
            return std::find(step.rooms.begin(), step.rooms.end(), room) != step.rooms.end();
        });
    };
    for (const ProgressGate& old : before.gates) {
        const ProgressGate* now = match(after, old);
        if (now == nullptr && reaches(after, old.room))
            changes.push_back({GateChange::Kind::closed, old, old.needs});
        else if (now != nullptr && now->needs != old.needs)
            changes.push_back({GateChange::Kind::needs, *now, old.needs});
    }
    for (const ProgressGate& now : after.gates) {
        if (match(before, now) == nullptr && reaches(before, now.room))
            changes.push_back({GateChange::Kind::opened, now});
    }
    return changes;
}

}  // namespace hangtime
