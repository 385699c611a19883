#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <hangtime/world/box_index.hpp>

namespace hangtime {
namespace detail {

/// The places in `sums_` of the corners of a rectangle of cells.
struct Occupancy::Corners {
    std::size_t left, right;  ///< Columns.
    std::size_t bottom, top;  ///< Starts of rows.
};

/// Rounding keeps the order of coordinates, so boxes that touch always share a cell.
inline Occupancy::Corners Occupancy::corners_of(const Box& box) const {
    const auto cell = [&](double at, double origin, double last) {
        const double within = std::min(last, std::max(0.0, (at - origin) * scale_));
        return static_cast<std::size_t>(static_cast<std::ptrdiff_t>(within));
    };
    const auto [low, high] = Box::around(box.min, box.max);
    return {cell(low.x, bounds_.min.x, last_.x), cell(high.x, bounds_.min.x, last_.x) + 1,
            cell(low.y, bounds_.min.y, last_.y) * stride_,
            (cell(high.y, bounds_.min.y, last_.y) + 1) * stride_};
}

Occupancy::Occupancy(std::span<const Box> boxes) {
    if (boxes.empty()) return;
    bounds_ = boxes[0];
    for (const Box& box : boxes) bounds_ = bounds_.joined(Box::around(box.min, box.max));

    constexpr double cells_per_box = 32;
    constexpr double max_cells = 1 << 20;
    const double budget = std::min(cells_per_box * static_cast<double>(boxes.size()), max_cells);
    // Boxes without end get a single cell.
    const Vec2 size = bounds_.size();
    for (scale_ = 1; std::isfinite(size.x) && std::isfinite(size.y); scale_ *= 0.75) {
        last_ = {std::floor(size.x * scale_), std::floor(size.y * scale_)};
        if ((last_.x + 1) * (last_.y + 1) <= budget) break;
    }
    stride_ = static_cast<std::size_t>(last_.x) + 2;
    const std::size_t corners = stride_ * (static_cast<std::size_t>(last_.y) + 2);

    const auto sum_up = [&](std::vector<std::int32_t>& table) {
        for (std::size_t row = 0; row < corners; row += stride_)
            std::partial_sum(&table[row], &table[row] + stride_, &table[row]);
        for (std::size_t i = stride_; i < corners; ++i) table[i] += table[i - stride_];
    };
    // Marking only corners makes a large box cost no more than a small one.
    std::vector<std::int32_t> depths(corners);
    for (const Box& box : boxes) {
        const auto [left, right, bottom, top] = corners_of(box);
        ++depths[bottom + left];
        --depths[bottom + right];
        --depths[top + left];
        ++depths[top + right];
    }
    sum_up(depths);
    sums_.resize(corners);
    for (std::size_t i = stride_ + 1; i < corners; ++i)
        sums_[i] = depths[i - stride_ - 1] > 0 ? 1 : 0;
    sum_up(sums_);
}

bool Occupancy::any_cell_in(const Box& area) const {
    const auto [left, right, bottom, top] = corners_of(area);
    return sums_[top + right] - sums_[top + left] != sums_[bottom + right] - sums_[bottom + left];
}

}  // namespace detail

BoxIndex::BoxIndex(std::span<const Box> boxes) : occupancy_{boxes} {
    if (boxes.empty()) return;
    std::vector<std::uint32_t> members(boxes.size());
    std::iota(members.begin(), members.end(), 0U);
    nodes_.reserve(2 * boxes.size());
    add(boxes, members);
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the members
void BoxIndex::add(std::span<const Box> boxes, std::span<std::uint32_t> members) {
    Box bounds = boxes[members[0]];
    for (const std::uint32_t member : members) bounds = bounds.joined(boxes[member]);
    const std::size_t node = nodes_.size();
    nodes_.push_back({bounds, 0, members[0]});
    if (members.size() > 1) {
        const bool wide = bounds.size().x >= bounds.size().y;
        // Ties go by index, so that each half is the same set with any standard library.
        const auto place = [&](std::uint32_t member) {
            const Vec2 middle = boxes[member].center();
            return std::pair{wide ? middle.x : middle.y, member};
        };
        const std::size_t half = members.size() / 2;
        std::nth_element(members.begin(), members.begin() + static_cast<std::ptrdiff_t>(half),
                         members.end(),
                         [&](std::uint32_t a, std::uint32_t b) { return place(a) < place(b); });
        add(boxes, members.first(half));
        add(boxes, members.subspan(half));
    }
    nodes_[node].end = static_cast<std::uint32_t>(nodes_.size());
}

}  // namespace hangtime
