#include "analysis/search/graph.hpp"

namespace hangtime::detail::search {
namespace {

/// Bytes for each, with its share of the deque's overhead.
constexpr std::size_t link_bytes = 9;
/// Bytes for a node with resources, besides the numbers themselves.
constexpr std::size_t stock_bytes = 144;

}  // namespace

Graph::Slot& Graph::slot_for(std::uint32_t high, std::uint32_t low) {
    const std::size_t mask = table_.size() - 1;
    for (std::size_t i = high & mask;; i = (i + 1) & mask) {
        Slot& slot = table_[i];
        if (slot.low == 0 || (slot.low == low && slot.high == high)) return slot;
    }
}

std::pair<NodeId, bool> Graph::claim(std::uint64_t key, NodeId node) {
    if (2 * keys_ > table_.size()) {
        for (const Slot& old : std::exchange(table_, std::vector<Slot>(2 * table_.size()))) {
            if (old.low != 0) slot_for(old.high, old.low) = old;
        }
    }
    const Slot wanted{static_cast<std::uint32_t>(key >> 32), static_cast<std::uint32_t>(key) | 1,
                      node};
    Slot& slot = slot_for(wanted.high, wanted.low);
    if (slot.low != 0) return {slot.node, false};
    slot = wanted;
    ++keys_;
    return {node, true};
}

std::pair<NodeId, bool> Graph::claim(const Key& key, const std::vector<double>& resources) {
    if (resources.empty()) {
        const auto better = key.fresh == key.exact ? std::nullopt : find(key.fresh);
        return better ? std::pair{*better, false} : claim(key.exact, size());
    }
    const auto dominates = [](const std::vector<double>& one, const std::vector<double>& other) {
        return std::equal(one.begin(), one.end(), other.begin(), other.end(),
                          [](double mine, double theirs) { return !(mine < theirs); });
    };
    for (const std::uint64_t alike : {key.fresh, key.exact}) {
        const auto rivals = stocks_.find(alike);
        if (rivals == stocks_.end()) continue;
        for (const Stock& rival : rivals->second) {
            if (dominates(rival.resources, resources)) return {rival.node, false};
        }
    }
    std::vector<Stock>& best = stocks_[key.exact];
    std::erase_if(best, [&](const Stock& old) { return dominates(resources, old.resources); });
    best.push_back({size(), resources});
    stocks_bytes_ += stock_bytes + resources.size() * sizeof(double);
    return {size(), true};
}

std::optional<NodeId> Graph::find(std::uint64_t key) {
    const Slot& slot =
        slot_for(static_cast<std::uint32_t>(key >> 32), static_cast<std::uint32_t>(key) | 1);
    return slot.low != 0 ? std::optional{slot.node} : std::nullopt;
}

Script Graph::script_to(const Step& last) const {
    HANGTIME_ASSERT(last.from < size());
    std::vector<Step> path{last};
    while (path.back().from != 0) path.push_back(steps_[path.back().from]);
    std::reverse(path.begin(), path.end());
    Script script;
    const auto append = [&](Ticks ticks, Buttons held) {
        if (!script.empty() && script.back().controls.held == held)
            script.back().ticks += ticks;
        else if (ticks > 0)
            script.push_back({ticks, {held}});
    };
    for (const Step& step : path) {
        append(std::min(step.ticks, 1), step.held - step.released);
        append(std::max(step.ticks - 1, 0), step.held);
    }
    return script;
}

void Graph::link(NodeId from, NodeId to) {
    if (from != to && (links_.empty() || links_.back() != std::pair{to, from}))
        links_.emplace_back(to, from);
}

std::vector<bool> Graph::leads_to(std::vector<NodeId> exits) {
    std::sort(links_.begin(), links_.end());
    std::vector<bool> leads(size());
    for (const NodeId exit : exits) leads[exit] = true;
    while (!exits.empty()) {
        const NodeId to = exits.back();
        exits.pop_back();
        auto link = std::lower_bound(links_.begin(), links_.end(), std::pair{to, NodeId{0}});
        for (; link != links_.end() && link->first == to; ++link) {
            if (!leads[link->second]) exits.push_back(link->second);
            leads[link->second] = true;
        }
    }
    links_.clear();
    return leads;
}

std::size_t Graph::bytes() const {
    return 3 * table_.size() * sizeof(Slot) + steps_.size() * (sizeof(Step) + sizeof(NodeId)) +
           links_.size() * link_bytes + stocks_bytes_;
}

}  // namespace hangtime::detail::search
