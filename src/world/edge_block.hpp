#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include <hangtime/world/world.hpp>

namespace hangtime {

/// Tiles by which a query is widened, so that an edge on a cell's border is found from both sides.
inline constexpr double border_tolerance = 1e-6;

/// A static surface, stored small: all but its ends is in a shared style.
struct Edge {
    Vec2 a;
    Vec2 b;
    std::uint32_t style = 0;
};

/// A rectangle of whole cells, with both ends included.
struct CellRange {
    int left = 0;
    int bottom = 0;
    int right = 0;
    int top = 0;

    bool contains(int x, int y) const { return x >= left && x <= right && y >= bottom && y <= top; }

    /// The cells of a grid of `columns` by `rows` that an area touches; none if it misses the grid.
    /// A range that starts before the grid starts at -1.
    static CellRange touching(const Box& area, int columns, int rows) {
        const auto first = [](double at, int count) {
            return at > 0 ? static_cast<int>(std::min<double>(at, count)) : -1;
        };
        const auto last = [](double at, int count) {
            return at >= 0 ? static_cast<int>(std::min<double>(at, count - 1)) : -1;
        };
        return {first(area.min.x, columns), first(area.min.y, rows), last(area.max.x, columns),
                last(area.max.y, rows)};
    }
};

/// The edges in a square of 16 by 16 cells. Each row and column has bit masks of the edges that
/// start by it and that reach it, so a look-up is four loads for every 64 edges, with no
/// duplicates.
class EdgeBlock {
public:
    static constexpr int side = 16;

    /// `bounds` is in cells from the block's corner, and may reach outside it.
    void add(const Edge& edge, const Box& bounds) {
        const std::uint64_t bit = std::uint64_t{1} << (edges_.size() % 64);
        if (bit == 1) pages_.emplace_back();
        Page& page = pages_.back();
        for (int cell = -1; cell <= side; ++cell) {
            const std::size_t i = slot(cell);
            if (cell == side || bounds.min.x < cell + 1) page.starts_by_column[i] |= bit;
            if (cell == side || bounds.min.y < cell + 1) page.starts_by_row[i] |= bit;
            if (cell == -1 || bounds.max.x > cell) page.reaches_column[i] |= bit;
            if (cell == -1 || bounds.max.y > cell) page.reaches_row[i] |= bit;
        }
        edges_.push_back(edge);
    }

    /// `cells` are counted from the block's corner. An edge that ends on their left or bottom
    /// border is left out, which keeps the floor out of most look-ups.
    template <class Visit>
    void for_each(const CellRange& cells, Visit&& visit) const {
        const auto clamp = [](int cell) { return std::clamp(cell, -1, side); };
        for_each_within(
            {clamp(cells.left), clamp(cells.bottom), clamp(cells.right), clamp(cells.top)}, visit);
    }

    /// The same for cells that are all within the block.
    template <class Visit>
    void for_each_within(const CellRange& cells, Visit&& visit) const {
        HANGTIME_ASSERT(cells.left >= -1 && cells.bottom >= -1 && cells.right <= side &&
                        cells.top <= side);
        const Edge* edges = edges_.data();
        for (const Page& page : pages_) {
            std::uint64_t found =
                page.starts_by_column[slot(cells.right)] & page.reaches_column[slot(cells.left)] &
                page.starts_by_row[slot(cells.top)] & page.reaches_row[slot(cells.bottom)];
            for (; found != 0; found &= found - 1) visit(edges[std::countr_zero(found)]);
            if (&page == &pages_.back()) return;
            edges += 64;
        }
    }

private:
    /// One mask per cell, and one more at each end for all that lies beyond.
    using Masks = std::array<std::uint64_t, side + 2>;
    struct Page {
        Masks starts_by_column{};
        Masks reaches_column{};
        Masks starts_by_row{};
        Masks reaches_row{};
    };

    static std::size_t slot(int cell) { return static_cast<std::size_t>(cell) + 1; }

    std::vector<Page> pages_;
    std::vector<Edge> edges_;
};

/// Calls `visit(column, row, cells)` for each block that `cells` touches, with the cells counted
/// from that block's corner.
template <class Visit>
void for_each_block(const CellRange& cells, Visit&& visit) {
    constexpr int side = EdgeBlock::side;
    if (cells.left > cells.right || cells.bottom > cells.top) return;
    for (int row = cells.bottom / side; row * side <= cells.top; ++row) {
        for (int column = cells.left / side; column * side <= cells.right; ++column) {
            const int x = column * side;
            const int y = row * side;
            visit(column, row,
                  CellRange{cells.left - x, cells.bottom - y, cells.right - x, cells.top - y});
        }
    }
}

/// Whether the edge itself touches the area, which the bounds of a long slope do far more often.
inline bool touches(const Edge& edge, const Box& area) {
    const Vec2 along = edge.b - edge.a;

    if (!area.touches(Box::around(edge.a, edge.b))) return false;
    if (std::abs(along.x * along.y) <= 0) return true;
    const Vec2 size = area.size();
    return std::abs(cross(along, area.min + area.max - edge.a - edge.a)) <=
           std::abs(along.x) * size.y + std::abs(along.y) * size.x + border_tolerance;
}

}  // namespace hangtime
