#pragma once

// What a search remembers: the states that it has visited, and those that it has yet to expand.

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "analysis/search/search.hpp"

namespace hangtime::detail::search {

using NodeId = std::uint32_t;

/// How a state was first reached.
struct Step {
    NodeId from = 0;
    Ticks ticks = 0;
    Buttons held{};
    Buttons released{};  ///< Those of `held` that are released for the first tick.
};

/// The states that a search has visited, and how each was reached. Node 0 is the start.
class Graph {
public:
    /// Gives the key to `node` if it is new. Returns the node that has it, and whether it was new.
    std::pair<NodeId, bool> claim(std::uint64_t key, NodeId node);
    /// The same for the next node, unless another with that key, or its fresh one, has at least as
    /// much of every resource.
    std::pair<NodeId, bool> claim(const Key& key, const std::vector<double>& resources);
    void add(const Step& step) { steps_.push_back(step); }
    NodeId size() const { return static_cast<NodeId>(steps_.size()); }

    /// From the start to `last.from`, and then `last`.
    Script script_to(const Step& last) const;

    void link(NodeId from, NodeId to);
    /// For each node, whether links lead from it to one of `exits`. It consumes the links.
    std::vector<bool> leads_to(std::vector<NodeId> exits);

    /// Includes the memory that the hash table needs for its next growth.
    std::size_t bytes() const;

private:
    struct Slot {
        std::uint32_t high = 0;  ///< With `low`, the key; both are 0 while it is free.
        std::uint32_t low = 0;
        NodeId node = 0;
    };

    struct Stock {
        NodeId node = 0;
        std::vector<double> resources;
    };

    Slot& slot_for(std::uint32_t high, std::uint32_t low);
    std::optional<NodeId> find(std::uint64_t key);

    std::vector<Slot> table_ = std::vector<Slot>(1024);
    std::size_t keys_ = 0;
    /// In place of `table_` for states with resources: for each key, those that none dominates.
    std::unordered_map<std::uint64_t, std::vector<Stock>> stocks_;
    std::size_t stocks_bytes_ = 0;
    std::deque<Step> steps_;
    std::deque<std::pair<NodeId, NodeId>> links_;  ///< To, and then from.
};

/// The open list, with the most promising state first. Only these states are stored in full.
class Frontier {
public:
    struct Open {
        SearchState state{};
        NodeId node = 0;
        Ticks cost = 0;
    };

    /// Adds a state, for the caller to fill in. Ties go to the older node.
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

    void pop(Open& into) {
        HANGTIME_ASSERT(!empty());
        std::pop_heap(heap_.begin(), heap_.end(), std::greater<>{});
        free_.push_back(std::get<2>(heap_.back()));
        heap_.pop_back();
        into = pool_[free_.back()];
    }

    bool empty() const { return heap_.empty(); }
    /// The 80 bytes a state cover the two vectors, their growth and the allocator's overhead.
    /// `whole_bytes` are those of a game's whole state, if that is kept.
    std::size_t bytes(std::size_t whole_bytes) const {
        return pool_.size() * (sizeof(Open) + 80 + whole_bytes);
    }

private:
    std::deque<Open> pool_;
    std::vector<std::uint32_t> free_;
    std::vector<std::tuple<float, NodeId, std::uint32_t>> heap_;
};

}  // namespace hangtime::detail::search
