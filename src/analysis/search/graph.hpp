#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include <hangtime/input/input.hpp>

namespace hangtime::detail::search {

using NodeId = std::uint32_t;

/// How a state was first reached.
struct Step {
    NodeId from = 0;
    Ticks ticks = 0;
    Buttons held{};
    Buttons let_go{};  ///< Those of `held` that are up for the first tick.
};

/// The states that a search has met. Node 0 is the start.
class Graph {
public:
    /// The node that has this key, and whether it has only now been given to `node`.
    std::pair<NodeId, bool> claim(std::uint64_t key, NodeId node);
    std::optional<NodeId> find(std::uint64_t key);
    void add(const Step& step) { steps_.push_back(step); }
    NodeId size() const { return static_cast<NodeId>(steps_.size()); }

    /// From the start to `last.from`, and then `last`.
    Script script_to(const Step& last) const;

    void link(NodeId from, NodeId to);
    /// For each node, whether links lead from it to one of `exits`. It uses the links up.
    std::vector<bool> leads_to(std::vector<NodeId> exits);

    /// With the room that its table would take while it grows next.
    std::size_t bytes() const;

private:
    struct Slot {
        std::uint32_t high = 0;  ///< With `low`, the key; both are 0 while it is free.
        std::uint32_t low = 0;
        NodeId node = 0;
    };

    Slot& slot_for(std::uint32_t high, std::uint32_t low);

    std::vector<Slot> table_ = std::vector<Slot>(1024);
    std::size_t keys_ = 0;
    std::deque<Step> steps_;
    std::deque<std::pair<NodeId, NodeId>> links_;  ///< To, and then from.
};

}  // namespace hangtime::detail::search
