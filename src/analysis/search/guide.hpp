#pragma once

#include <optional>
#include <vector>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/stage/level.hpp>

namespace hangtime::detail::search {

/// Says roughly how far there is still to go. It only orders the search, and rules nothing out.
class Guide {
public:
    /// Towards the level's goals, around its walls.
    explicit Guide(const Level& level);
    /// In a straight line.
    explicit Guide(Vec2 place) : place_{place} {}

    /// In tiles.
    double distance_from(Vec2 point) const;
    std::size_t bytes() const { return distances_.size() * (sizeof(float) + 1); }

private:
    std::optional<Vec2> place_;
    ReachMap grid_;
    Box inside_{};
    std::vector<float> distances_;
};

}  // namespace hangtime::detail::search
