#pragma once

// What orders a search. None of it rules a state out.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/things/things.hpp>

namespace hangtime::detail::search {

/// Estimates the distance still to go.
class Heuristic {
public:
    /// Towards the level's goals, around its walls and through its portals.
    Heuristic(const Level& level, const Box& extent, std::span<const Portal> portals);
    /// In a straight line.
    explicit Heuristic(Vec2 place) : place_{place} {}

    /// In tiles.
    double distance_from(Vec2 point) const;
    std::size_t bytes() const { return distances_.size() * (sizeof(float) + 1); }

private:
    std::optional<Vec2> place_;
    ReachMap grid_;
    Box inside_{};
    std::vector<float> distances_;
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
