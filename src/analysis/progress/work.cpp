#include "analysis/progress/work.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace hangtime::detail::progress {

Work::Work(ProgressOptions asked) : options{std::move(asked)}, search{options.search} {
    search.whole_map = false;
    if (!options.search.keep_going) return;
    search.keep_going = [this](std::size_t more) {
        if (stopped_by != SearchLimit::caller && !options.search.keep_going(states + more))
            note(SearchLimit::caller);
        return stopped_by != SearchLimit::caller;
    };
}

bool Work::cancelled() {  // NOLINT(readability-make-member-function-const): it may note a stop
    return search.keep_going && !search.keep_going(0);
}

Task<SearchResult> search_route(Work& work, const AnyGame& game, const AnyState& start,
                                const SearchOptions& options) {
    RouteSearch route{game, start, options};
    co_return co_await finish_route(work, route);
}

Task<PlayMap> finish_map(Work& work, search::Mapper& mapper, std::function<bool()> enough) {
    const std::size_t before = work.ticks;
    for (bool done = false; !done;) {
        done = mapper.advance(step_ticks);
        work.ticks = before + mapper.ticks();
        if (enough && enough()) co_return PlayMap{};
        co_await Pause{};
    }
    PlayMap map = mapper.finish();
    work.states += map.states;
    co_return map;
}

bool has_arrival(const PlayMap& map) {
    return std::any_of(map.exits.begin(), map.exits.end(), [](const search::Exit& exit) {
        return exit.kind == search::Exit::Kind::arrival;
    });
}

/// A node of the part of a map's tree that leads to footholds.
struct Branch {
    std::vector<search::NodeId> children;
    std::vector<std::uint32_t> footholds;
};

Task<> visit_footholds(Work& work, const AnyGame& game, const PlayMap& map,
                       const std::vector<Start>& starts, const FootholdVisitor& visit) {
    std::unordered_map<search::NodeId, Branch> branches;
    for (std::uint32_t foothold = 0; foothold < map.footholds.size(); ++foothold) {
        search::NodeId node = map.footholds[foothold].node;
        bool known = branches.contains(node);
        branches[node].footholds.push_back(foothold);
        for (; !known && !map.tree.is_start(node); node = map.tree[node].parent) {
            known = branches.contains(map.tree[node].parent);
            branches[map.tree[node].parent].children.push_back(node);
        }
    }

    Playhead head{game, starts[0].state};
    std::vector<std::pair<search::NodeId, PlayState>> waiting;  // with the parent's state
    for (search::NodeId start = 0; start < starts.size(); ++start) {
        PlayState& state = waiting.emplace_back(start, PlayState{}).second;
        Playhead{game, starts[start].state}.save(state);
        state.held = starts[start].held;
    }
    for (std::size_t visited = 1; !waiting.empty(); ++visited) {
        const search::NodeId node = waiting.back().first;
        PlayState state = std::move(waiting.back().second);
        waiting.pop_back();
        head.load(state);
        const search::Step step = map.tree.is_start(node) ? search::Step{} : map.tree[node].step;
        for (Ticks tick = 0; tick < step.ticks; ++tick, ++work.ticks) {
            const Buttons held = step.held_in(tick);
            head.step(Input::from({held}, std::exchange(state.held, held)));
        }
        for (const std::uint32_t foothold : branches[node].footholds) visit(foothold, head);
        head.save(state);
        for (const search::NodeId child : branches[node].children)
            waiting.emplace_back(child, state);
        if (visited % 256 == 0) co_await Pause{};
    }
}

void Run::play(Work& work, const AnyGame& game, const Script& more,
               const std::function<void(const Playhead&)>& watch) {
    Playhead head{game, now.state};
    for (const Hold& hold : more) {
        for (Ticks tick = 0; tick < hold.ticks; ++tick, ++work.ticks) {
            head.step(Input::from(hold.controls, std::exchange(now.held, hold.controls.held)));
            if (watch) watch(head);
        }
        if (!script.empty() && script.back().controls == hold.controls)
            script.back().ticks += hold.ticks;
        else if (hold.ticks > 0)
            script.push_back(hold);
    }
    now.state = head.state();
}

}  // namespace hangtime::detail::progress
