#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <tuple>
#include <vector>

#include "analysis/search/graph.hpp"
#include "analysis/search/keys.hpp"

namespace hangtime::detail::search {

/// The states that wait to be tried, the most promising first. Only these are kept whole.
class Frontier {
public:
    struct Open {
        Situation state{};
        NodeId node = 0;
        Ticks cost = 0;
    };

    /// Makes room for a state, for the caller to fill in. Ties go to the older node.
    Open& push(float priority, NodeId node) {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(pool_.size()));
            pool_.emplace_back();
        }
        const std::uint32_t slot = free_.back();
        free_.pop_back();
        heap_.emplace_back(priority, node, slot);
        std::push_heap(heap_.begin(), heap_.end(), std::greater<>{});
        pool_[slot].node = node;
        return pool_[slot];
    }

    Open pop() {
        std::pop_heap(heap_.begin(), heap_.end(), std::greater<>{});
        free_.push_back(std::get<2>(heap_.back()));
        heap_.pop_back();
        return pool_[free_.back()];
    }

    bool empty() const { return heap_.empty(); }
    /// The rest is for the lists, their growth, and the allocator's own bookkeeping.
    std::size_t bytes() const { return pool_.size() * (sizeof(Open) + 80); }

private:
    std::deque<Open> pool_;
    std::vector<std::uint32_t> free_;
    std::vector<std::tuple<float, NodeId, std::uint32_t>> heap_;
};

}  // namespace hangtime::detail::search
