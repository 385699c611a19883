#pragma once

// What a search remembers: the keys that it has seen, how it came to each state, and the states
// that it has yet to expand.

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "analysis/search/keys.hpp"

namespace hangtime::detail::search {

/// The keys that have been seen. One covers another of the same `state` if it has spent no more,
/// and has as much of every resource.
class Visited {
public:
    bool covers(const Key& key, std::span<const double> resources = {}) const;
    /// Whether another key, with no resources, covers this one and differs from it.
    bool has_better(const Key& key) const;
    /// Returns false, and does nothing, if it is covered.
    bool add(const Key& key, std::span<const double> resources = {});
    /// The same two for a key whose `state` has `parts` added to it. Each part counts alone, so a
    /// new mix of known parts is covered.
    bool covers_each(const Key& key, std::span<const double> resources,
                     std::span<const std::uint64_t> parts) const;
    bool add_each(const Key& key, std::span<const double> resources,
                  std::span<const std::uint64_t> parts);
    void clear();
    /// Includes the memory that the hash table needs for its next growth.
    std::size_t bytes() const { return 3 * table_.size() * sizeof(Slot) + stocks_bytes_; }

private:
    static constexpr std::size_t first_slots = 64;

    struct Slot {
        std::uint64_t state = 0;  ///< Odd, or 0 while the slot is free.
        std::uint64_t spent = 0;
    };
    struct Stock {
        std::uint64_t spent = 0;
        std::vector<double> resources;
    };

    /// The slot that covers that one, or else the free slot for it.
    std::size_t find(const Slot& wanted) const;

    std::vector<Slot> table_ = std::vector<Slot>(first_slots);
    std::size_t keys_ = 0;
    /// In place of `table_` for states with resources.
    std::unordered_map<std::uint64_t, std::vector<Stock>> stocks_;
    std::size_t stocks_bytes_ = 0;
};

/// Buttons that are held for a while.
struct Step {
    Ticks ticks = 0;
    Buttons held{};
    Buttons released{};  ///< Those of `held` that are released for the first tick.

    Buttons held_in(Ticks tick) const { return tick == 0 ? held - released : held; }
};

/// How each state was first reached. The starts are the first nodes, and their own parents.
class Tree {
public:
    struct Node {
        NodeId parent = 0;
        Step step{};
        std::uint64_t foothold = 0;  ///< As in `SearchState`.
    };

    NodeId add_start(std::uint64_t foothold);
    /// Adds a node for each step, and returns the last. `foothold` is that one's.
    NodeId add(NodeId from, std::span<const Step> steps, std::uint64_t foothold);

    const Node& operator[](NodeId node) const { return nodes_[node]; }
    bool is_start(NodeId node) const { return nodes_[node].parent == node; }
    NodeId start_of(NodeId node) const;
    /// The buttons of each tick from an ancestor to a node.
    std::vector<Buttons> ticks_between(NodeId ancestor, NodeId node) const;
    /// From its start.
    Script script_to(NodeId node) const;

    std::size_t size() const { return nodes_.size(); }
    /// With the deque's overhead.
    std::size_t bytes() const { return nodes_.size() * (sizeof(Node) + 2); }

private:
    std::deque<Node> nodes_;
};

/// The open list, with the most promising state first. Only these states are stored in full.
class Frontier {
public:
    /// Ties go to the older node.
    void push(float priority, std::unique_ptr<SearchState> state) {
        heap_.push_back({priority, state->node, std::move(state)});
        std::push_heap(heap_.begin(), heap_.end(), Later{});
    }

    std::unique_ptr<SearchState> pop() {
        HANGTIME_ASSERT(!empty());
        std::pop_heap(heap_.begin(), heap_.end(), Later{});
        std::unique_ptr<SearchState> state = std::move(heap_.back().state);
        heap_.pop_back();
        return state;
    }

    bool empty() const { return heap_.empty(); }

private:
    struct Entry {
        float priority = 0;
        NodeId node = 0;
        std::unique_ptr<SearchState> state;
    };
    struct Later {
        bool operator()(const Entry& a, const Entry& b) const {
            return a.priority != b.priority ? a.priority > b.priority : a.node > b.node;
        }
    };

    std::vector<Entry> heap_;
};

}  // namespace hangtime::detail::search
