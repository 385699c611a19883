#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <hangtime/base/containers.hpp>
#include <hangtime/base/geometry.hpp>

namespace hangtime {
namespace detail {

/// Tells in constant time that a place is clear of some boxes. It is a coarse grid, with a
/// summed-area table of the cells that they reach.
class HANGTIME_API Occupancy {
public:
    Occupancy() = default;
    explicit Occupancy(std::span<const Box> boxes);

    /// False only if no box touches the area.
    bool may_touch(const Box& area) const {
        return !sums_.empty() && bounds_.touches(area) && any_cell_in(area);
    }

private:
    struct Corners;

    Corners corners_of(const Box& box) const;
    bool any_cell_in(const Box& area) const;

    Box bounds_;
    double scale_ = 0;  ///< Cells per tile.
    Vec2 last_;         ///< The last column and row.
    std::size_t stride_ = 0;
    /// For each corner of a cell, how many cells below it and to its left are reached.
    std::vector<std::int32_t> sums_;
};

}  // namespace detail

/// Finds the boxes near a place. Where there are none the cost is constant, and elsewhere it grows
/// with the logarithm of their number. It is a bounding volume hierarchy, and never changes.
class HANGTIME_API BoxIndex {
public:
    BoxIndex() = default;
    explicit BoxIndex(std::span<const Box> boxes);

    bool empty() const { return nodes_.empty(); }
    /// A test in constant time, which is false only if no box touches the area.
    bool may_touch(const Box& area) const { return occupancy_.may_touch(area); }

    /// Calls `visit(index)` for each box that touches `area`, in an order that is the same on every
    /// platform. It allocates nothing.
    template <class Visit>
    void each(const Box& area, const Visit& visit) const {
        if (!may_touch(area)) return;
        for (std::size_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            const bool touched = node.bounds.touches(area);
            if (touched && node.end == at + 1) visit(node.box);
            at = touched ? at + 1 : node.end;
        }
    }

    /// The same in order of index. Where hundreds touch, it also visits those between them.
    template <class Visit>
    void each_in_order(const Box& area, const Visit& visit) const {
        FixedList<std::uint32_t, 256> found;
        std::uint32_t first = ~0U;
        std::uint32_t last = 0;
        each(area, [&](std::uint32_t box) {
            found.push(box);
            first = (std::min)(first, box);
            last = (std::max)(last, box);
        });
        if (found.size() > 1) std::sort(found.begin(), found.end());
        const bool listed = found.dropped() == 0;
        const std::size_t count = listed ? found.size() : last - first + 1;
        for (std::uint32_t i = 0; i < count; ++i) visit(listed ? found[i] : first + i);
    }

private:
    struct Node {
        Box bounds;
        std::uint32_t end;  ///< The node after its last descendant.
        std::uint32_t box;  ///< Of a leaf.
    };

    void add(std::span<const Box> boxes, std::span<std::uint32_t> members);

    std::vector<Node> nodes_;  ///< Depth first.
    detail::Occupancy occupancy_;
};

}  // namespace hangtime
