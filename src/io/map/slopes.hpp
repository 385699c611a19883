#pragma once

#include <optional>

#include "io/map/evidence.hpp"
#include "io/map/map.hpp"

namespace hangtime::map {

/// The meaning of a tile whose top has these heights at its left and right.
constexpr Meaning slope_meaning(Vec2 heights) {
    if (heights.x == heights.y) return Meaning::solid;
    return heights.x < heights.y ? Meaning::slope_up : Meaning::slope_down;
}

/// Reads a tile's `slope` property: a direction such as "up_right", or two heights such as "0_8".
/// The unit of the heights comes from all the slopes of the map.
class SlopeReader {
public:
    explicit SlopeReader(const Map& map);

    std::optional<Classification> of(const TileInfo& tile) const;

private:
    double share(double height, const TileInfo& tile) const;

    double full_ = 0;             ///< The greatest height.
    std::optional<double> half_;  ///< A number above that, which is a code for half way.
};

}  // namespace hangtime::map
