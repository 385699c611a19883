#include "analysis/search/play_map.hpp"

#include <algorithm>

namespace hangtime::detail::search {

std::vector<std::vector<std::uint32_t>> PlayMap::reverse_links() const {
    std::vector<std::vector<std::uint32_t>> before(footholds.size());
    for (std::uint32_t from = 0; from < footholds.size(); ++from) {
        for (const std::uint32_t to : footholds[from].next) before[to].push_back(from);
    }
    return before;
}

void mark_backwards(const std::vector<std::vector<std::uint32_t>>& reverse_links,
                    std::uint32_t foothold, std::vector<bool>& marks) {
    for (std::vector open{foothold}; !open.empty();) {
        const std::uint32_t next = open.back();
        open.pop_back();
        if (marks[next]) continue;
        marks[next] = true;
        open.insert(open.end(), reverse_links[next].begin(), reverse_links[next].end());
    }
}

std::vector<bool> PlayMap::leading_to(const std::function<bool(const Exit&)>& wanted) const {
    const auto before = reverse_links();
    std::vector<bool> leads(footholds.size());
    for (std::uint32_t i = 0; i < footholds.size(); ++i) {
        const std::vector<std::uint32_t>& own = footholds[i].exits;
        if (std::any_of(own.begin(), own.end(), [&](auto exit) { return wanted(exits[exit]); }))
            mark_backwards(before, i, leads);
    }
    return leads;
}

void MapBuilder::add_foothold(std::uint64_t key, const Waypoint& waypoint) {
    const Entry entry{static_cast<std::uint32_t>(map_.footholds.size()), false};
    if (entries_.try_emplace(key, entry).second) map_.footholds.push_back({waypoint});
}

void MapBuilder::add_exit(std::uint64_t key, Exit exit) {
    const Entry entry{static_cast<std::uint32_t>(map_.exits.size()), true};
    if (entries_.try_emplace(key, entry).second) map_.exits.push_back(std::move(exit));
}

void MapBuilder::add_link(const Link& link) {
    const auto from = entries_.find(link.first);
    const auto to = entries_.find(link.second);
    HANGTIME_ASSERT(from != entries_.end() && to != entries_.end());
    Foothold& foothold = map_.footholds[from->second.index];
    std::vector<std::uint32_t>& known = to->second.is_exit ? foothold.exits : foothold.next;
    if (std::find(known.begin(), known.end(), to->second.index) != known.end()) return;
    known.push_back(to->second.index);
    ++links_;
}

std::size_t MapBuilder::bytes(std::size_t state_bytes) const {
    constexpr std::size_t entry_bytes = 96;  // with the overhead of the lists of links
    return entries_.size() * entry_bytes + links_ * 2 * sizeof(std::uint32_t) +
           map_.footholds.capacity() * sizeof(Foothold) +
           map_.exits.size() * (2 * sizeof(Exit) + state_bytes);
}

}  // namespace hangtime::detail::search
