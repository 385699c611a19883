#include "analysis/search/graph.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace hangtime::detail::search {
namespace {

/// Bytes for a key with resources, besides the numbers themselves.
constexpr std::size_t stock_bytes = 144;

bool has_as_much(std::span<const double> one, std::span<const double> other) {
    return std::equal(one.begin(), one.end(), other.begin(), other.end(),
                      [](double mine, double theirs) { return !(mine < theirs); });
}

/// In place of all the `parts`.
Key with_only(std::uint64_t part, std::span<const std::uint64_t> parts, Key key) {
    key.state += part - std::accumulate(parts.begin(), parts.end(), std::uint64_t{0});
    return key;
}

}  // namespace

std::size_t Visited::find(const Slot& wanted) const {
    const std::size_t mask = table_.size() - 1;
    for (auto i = static_cast<std::size_t>(wanted.state >> 32) & mask;; i = (i + 1) & mask) {
        const Slot& slot = table_[i];
        if (slot.state == 0) return i;
        if (slot.state == wanted.state && spends_no_more(slot.spent, wanted.spent)) return i;
    }
}

bool Visited::covers(const Key& key, std::span<const double> resources) const {
    if (resources.empty()) return table_[find({key.state | 1, key.spent})].state != 0;
    const auto rivals = stocks_.find(key.state);
    return rivals != stocks_.end() &&
           std::any_of(rivals->second.begin(), rivals->second.end(), [&](const Stock& rival) {
               return spends_no_more(rival.spent, key.spent) &&
                      has_as_much(rival.resources, resources);
           });
}

bool Visited::has_better(const Key& key) const {
    const std::size_t mask = table_.size() - 1;
    for (auto i = static_cast<std::size_t>(key.state >> 32) & mask;; i = (i + 1) & mask) {
        const Slot& slot = table_[i];
        if (slot.state == 0) return false;
        if (slot.state == (key.state | 1) && slot.spent != key.spent &&
            spends_no_more(slot.spent, key.spent))
            return true;
    }
}

bool Visited::add(const Key& key, std::span<const double> resources) {
    if (covers(key, resources)) return false;
    if (!resources.empty()) {
        std::vector<Stock>& best = stocks_[key.state];
        std::erase_if(best, [&](const Stock& old) {
            return spends_no_more(key.spent, old.spent) && has_as_much(resources, old.resources);
        });
        best.push_back({key.spent, {resources.begin(), resources.end()}});
        stocks_bytes_ += stock_bytes + resources.size_bytes();
        return true;
    }
    const auto insert = [&](const Slot& slot) {
        if (Slot& place = table_[find(slot)]; place.state == 0) place = slot;
    };
    if (4 * ++keys_ > 3 * table_.size()) {
        for (const Slot& old : std::exchange(table_, std::vector<Slot>(2 * table_.size()))) {
            if (old.state != 0) insert(old);
        }
    }
    insert({key.state | 1, key.spent});
    return true;
}

bool Visited::covers_each(const Key& key, std::span<const double> resources,
                          std::span<const std::uint64_t> parts) const {
    return std::all_of(parts.begin(), parts.end(), [&](std::uint64_t part) {
        return covers(with_only(part, parts, key), resources);
    });
}

bool Visited::add_each(const Key& key, std::span<const double> resources,
                       std::span<const std::uint64_t> parts) {
    bool added = false;
    for (const std::uint64_t part : parts)
        added = add(with_only(part, parts, key), resources) || added;
    return added;
}

void Visited::clear() {
    if (std::exchange(keys_, 0) > 0) table_.assign(first_slots, {});
    if (std::exchange(stocks_bytes_, 0) > 0) stocks_.clear();
}

NodeId Tree::add_start(std::uint64_t foothold) {
    return nodes_.emplace_back(Node{static_cast<NodeId>(size()), {}, foothold}).parent;
}

NodeId Tree::add(NodeId from, std::span<const Step> steps, std::uint64_t foothold) {
    HANGTIME_ASSERT(from < size() && !steps.empty());
    for (const Step& step : steps) {
        nodes_.push_back({from, step, nodes_[from].foothold});
        from = static_cast<NodeId>(size() - 1);
    }
    nodes_.back().foothold = foothold;
    return from;
}

NodeId Tree::start_of(NodeId node) const {
    while (!is_start(node)) node = nodes_[node].parent;
    return node;
}

std::vector<Buttons> Tree::ticks_between(NodeId ancestor, NodeId node) const {
    std::vector<Buttons> ticks;
    for (; node != ancestor; node = nodes_[node].parent) {
        HANGTIME_ASSERT(!is_start(node));
        const Step& step = nodes_[node].step;
        for (Ticks tick = step.ticks; tick-- > 0;) ticks.push_back(step.held_in(tick));
    }
    std::reverse(ticks.begin(), ticks.end());
    return ticks;
}

Script Tree::script_to(NodeId node) const {
    Script script;
    for (const Buttons held : ticks_between(start_of(node), node)) {
        if (script.empty() || script.back().controls.held != held) script.push_back({0, {held}});
        ++script.back().ticks;
    }
    return script;
}

}  // namespace hangtime::detail::search
