#pragma once

// What the level offers a search that has run out of states: free space, and things to get to.

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "analysis/search/question.hpp"

namespace hangtime::detail::search {

/// Tiles by which a body must be in a cell to count as touching it.
inline constexpr double touch_depth = 1e-3;

/// Tiles. A smaller body might slip between the points by which a cell counts as solid.
inline constexpr double least_stopped_size = 0.45;

/// Something to get to. It is in world coordinates.
struct Aim {
    Box box{};
    bool stand = false;  ///< On `box`, which is flat. Otherwise a touch will do.

    /// Tiles that a body is short of it; 0 only if it is there.
    double gap_from(const Box& body, bool grounded) const;
};

/// The level in cells of one tile, as far as refining has asked. It leaves out what can move or
/// open.
class Terrain {
public:
    struct Cell {
        std::int32_t x = 0;
        std::int32_t y = 0;

        static Cell at(Vec2 point);
        Box bounds() const { return {{1.0 * x, 1.0 * y}, {x + 1.0, y + 1.0}}; }
        std::uint64_t key() const;
        friend bool operator==(const Cell&, const Cell&) = default;
        friend bool operator<(Cell a, Cell b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }
    };
    /// Something in a cell that is worth getting to.
    struct Prize {
        Aim aim{};
        double worth = 0;  ///< 1 is that of a ledge.
    };
    struct Content {
        bool solid = false;
        std::vector<Prize> prizes{};
    };

    Terrain(const Question& question, bool whole_map);

    const Content& at(Cell cell);
    /// Whether solid ground shuts every goal off from every start, so that no route can exist.
    bool goals_are_walled_in();
    std::size_t size() const { return cells_.size(); }

private:
    Content survey(Cell cell);
    const std::vector<Prize>& prizes_in(std::size_t room);

    const Question& question_;
    bool whole_map_;
    bool uses_walls_;
    std::unordered_map<std::uint64_t, Content> cells_;
    std::map<std::size_t, std::vector<Prize>> prizes_;  ///< By room, but for its floors.
};

template <class Visit>
void for_each_cell(const Box& box, const Visit& visit) {
    const Terrain::Cell first = Terrain::Cell::at(box.min);
    const Terrain::Cell last = Terrain::Cell::at(box.max);
    for (std::int32_t y = first.y; y <= last.y; ++y) {
        for (std::int32_t x = first.x; x <= last.x; ++x) visit(Terrain::Cell{x, y});
    }
}

}  // namespace hangtime::detail::search
