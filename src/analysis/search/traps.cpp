#include "analysis/search/traps.hpp"

#include <utility>

namespace hangtime::detail::search {
namespace {

/// Of a pass's budget, for each way out.
constexpr double escape_refining = 0.125;

}  // namespace

TrapFinder::TrapFinder(const Question& asked, const Pass& pass, PlayMap map)
    : asked_{asked},
      pass_{pass},
      map_{std::move(map)},
      reverse_links_{map_.reverse_links()},
      free_{map_.leading_to([](const Exit& /*any*/) { return true; })},
      cells_{asked.site.extent},
      escape_{.site = asked.site, .options = asked.options, .death_arrives = true} {
    pass_.attention.deaths = pass_.whole_map = pass_.has_route = false;
    pass_.refining = escape_refining;
    escape_.destination.arrived_in_game = [this](const AnyState& state) {
        const AnyGame& game = asked_.site.game;
        const Body& body = game->hero(state.get(), 0).body;
        const Vec2 center = asked_.site.origin_of(game->room(state.get())) + body.bounds().center();
        return body.grounded && cells_.has(center, ReachMap::Mark::stood) &&
               !cells_.has(center, ReachMap::Mark::trap);
    };
    // The start is often in mid-air, so it is the first ground that counts as being back there.
    next_ = static_cast<std::uint32_t>(asked.starts.size());
    if (next_ < map_.footholds.size()) set_free(next_);
}

Vec2 TrapFinder::center_of(const Waypoint& foothold) const {
    return foothold.place + Vec2{0, asked_.site.game.rules().tuning().body.height / 2};
}

void TrapFinder::set_free(std::uint32_t foothold) {
    mark_backwards(reverse_links_, foothold, free_);
    for (std::size_t i = asked_.starts.size(); i < free_.size(); ++i) {
        if (free_[i]) cells_.mark(center_of(map_.footholds[i]), ReachMap::Mark::stood);
    }
}

bool TrapFinder::advance() {
    if (!explorer_ && !begin_escape()) return false;
    if (!explorer_->advance()) end_escape();
    return true;
}

/// From the next foothold whose cell is undecided, if there is one.
bool TrapFinder::begin_escape() {
    const auto is_decided = [&](const Foothold& foothold) {
        const Vec2 center = center_of(foothold);
        return !cells_.cell_at(center) || cells_.has(center, ReachMap::Mark::stood) ||
               cells_.has(center, ReachMap::Mark::trap);
    };
    while (next_ < map_.footholds.size() && is_decided(map_.footholds[next_])) ++next_;
    if (next_ >= map_.footholds.size() || stopped_by_ != SearchLimit::none) return false;

    const NodeId node = map_.footholds[next_].node;
    const NodeId root = map_.tree.start_of(node);
    Playhead head{asked_.site.game, asked_.starts[root].state};
    if (pass_.rests_actors) head.rest_actors();
    Buttons before = asked_.starts[root].held;
    for (const Buttons held : map_.tree.ticks_between(root, node))
        head.step(Input::from({held}, std::exchange(before, held)));
    ticks_ += head.ticks_played();
    escape_.starts = {{head.state(), before}};
    explorer_ = std::make_unique<Explorer>(escape_, pass_);
    return true;
}

void TrapFinder::end_escape() {
    const SearchResult found = explorer_->result();
    ticks_ += explorer_->ticks();
    explorer_.reset();
    stopped_by_ = found.stopped_by;
    if (found.verdict == RouteVerdict::beatable) set_free(next_);
    if (found.verdict == RouteVerdict::no_route) {
        // Wherever it led has no way out either.
        for (std::size_t i = next_; i < map_.footholds.size(); ++i) {
            const Vec2 center = center_of(map_.footholds[i]);
            const bool led_there = i == next_ || found.reach.has(center, ReachMap::Mark::stood);
            if (led_there && !cells_.has(center, ReachMap::Mark::stood))
                cells_.mark(center, ReachMap::Mark::trap);
        }
    }
    ++next_;
}

void TrapFinder::add_to(SearchResult& result) const {
    if (stopped_by_ != SearchLimit::none) {
        result.stopped_by = stopped_by_;
        result.exhausted = false;
        result.missed_pickups.clear();
        return;
    }
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
        const Vec2 center = cells_.bounds_of(cell).center();
        if (cells_.has(center, ReachMap::Mark::trap) && !cells_.has(center, ReachMap::Mark::stood))
            result.reach.mark(center, ReachMap::Mark::trap);
    }
    for (Box trap : result.reach.boxes(ReachMap::Mark::trap)) {
        std::erase_if(result.traps, [&](const Box& known) {
            if (known.touches(trap)) trap = trap.joined(known);
            return trap.contains(known);
        });
        result.traps.push_back(trap);
    }
}

}  // namespace hangtime::detail::search
