#pragma once

// What orders a search. None of it rules a state out.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/analysis/world_layout.hpp>

namespace hangtime::detail::search {

/// Estimates the distance still to go.
class Heuristic {
public:
    /// Nowhere: every distance is 0.
    Heuristic() = default;
    /// Towards the goals, around walls, across the rooms' edges and through portals. `extents` has
    /// each room's `content_bounds`. The layout must outlive it.
    Heuristic(const WorldLayout& world, std::span<const Box> extents);
    /// In a straight line to a place in world coordinates.
    Heuristic(const WorldLayout& world, Vec2 place) : world_{&world}, place_{place} {}

    /// In tiles, from a point that counts from that room.
    double distance_from(std::size_t room, Vec2 point) const;
    std::size_t bytes() const { return bytes_; }

private:
    class Flood;
    struct Grid {
        ReachMap cells;
        Box inside{};
        std::vector<float> distances{};
    };

    const WorldLayout* world_ = nullptr;
    std::optional<Vec2> place_;
    std::vector<Grid> grids_;  ///< For each room; none without a goal.
    std::size_t bytes_ = 0;
};

/// Counts how often the hero has been in the same state with the level's things arranged otherwise.
/// Putting such repeats off keeps a few crates by a locked door from using up the whole budget.
class Repeats {
public:
    /// Returns how many came before. Keys may share a count.
    int count(std::uint64_t hero_key);
    std::size_t bytes() const { return counts_.size() * sizeof(std::uint16_t); }

private:
    std::vector<std::uint16_t> counts_;
};

}  // namespace hangtime::detail::search
