#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include <hangtime/world/world.hpp>

namespace hangtime {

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

    /// The cells of a grid of `columns` by `rows` that an area touches; none if it misses the grid.
    static CellRange touching(const Box& area, int columns, int rows) {
        const auto first = [](double at, int count) {
            return at > 0 ? static_cast<int>(std::min<double>(at, count)) : 0;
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

    /// `cells` are counted from the block's corner, here and below, and are clamped to it.
    void add(const Edge& edge, const CellRange& cells) {
        const std::uint64_t bit = std::uint64_t{1} << (edges_.size() % 64);
        if (bit == 1) pages_.emplace_back();
        Page& page = pages_.back();
        for (std::size_t i = 0; i < side; ++i) {
            if (i >= clamped(cells.left)) page.starts_by_column[i] |= bit;
            if (i <= clamped(cells.right)) page.reaches_column[i] |= bit;
            if (i >= clamped(cells.bottom)) page.starts_by_row[i] |= bit;
            if (i <= clamped(cells.top)) page.reaches_row[i] |= bit;
        }
        edges_.push_back(edge);
    }

    template <class Visit>
    void for_each(const CellRange& cells, Visit&& visit) const {
        const Edge* first = edges_.data();
        for (const Page& page : pages_) {
            std::uint64_t found = page.starts_by_column[clamped(cells.right)] &
                                  page.reaches_column[clamped(cells.left)] &
                                  page.starts_by_row[clamped(cells.top)] &
                                  page.reaches_row[clamped(cells.bottom)];
            for (; found != 0; found &= found - 1) visit(first[std::countr_zero(found)]);
            if (&page != &pages_.back()) first += 64;
        }
    }

private:
    struct Page {
        std::array<std::uint64_t, side> starts_by_column{};
        std::array<std::uint64_t, side> reaches_column{};
        std::array<std::uint64_t, side> starts_by_row{};
        std::array<std::uint64_t, side> reaches_row{};
    };

    static std::size_t clamped(int cell) {
        return static_cast<std::size_t>(std::clamp(cell, 0, side - 1));
    }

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

inline void add_edge(SurfaceList& surfaces, const Edge& edge, const Surface& style) {
    Surface surface = style;
    surface.a = edge.a;
    surface.b = edge.b;
    surfaces.add(surface);
}

}  // namespace hangtime
