#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <hangtime/base/geometry.hpp>

namespace hangtime {

/// Finds the boxes near a place, at a cost that grows only with the logarithm of their number. It
/// is a bounding volume hierarchy, and never changes.
class HANGTIME_API BoxIndex {
public:
    BoxIndex() = default;
    explicit BoxIndex(std::span<const Box> boxes);

    bool empty() const { return nodes_.empty(); }

    /// Calls `visit(index)` for each box that touches `area`, in an order that is the same on every
    /// platform. It allocates nothing.
    template <class Visit>
    void each(const Box& area, const Visit& visit) const {
        for (std::size_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            const bool touched = node.bounds.touches(area);
            if (touched && node.end == at + 1) visit(node.box);
            at = touched ? at + 1 : node.end;
        }
    }

private:
    struct Node {
        Box bounds;
        std::uint32_t end;  ///< The node after its last descendant.
        std::uint32_t box;  ///< Of a leaf.
    };

    void add(std::span<const Box> boxes, std::span<std::uint32_t> members);

    std::vector<Node> nodes_;  ///< Depth first.
};

}  // namespace hangtime
