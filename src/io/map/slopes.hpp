#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string_view>

#include "io/map/evidence.hpp"
#include "io/map/map.hpp"

namespace hangtime::map {

/// The meaning of a tile whose top has these heights at its left and right.
constexpr Meaning slope_meaning(Vec2 heights) {
    if (heights.x == heights.y) return Meaning::solid;
    return heights.x < heights.y ? Meaning::slope_up : Meaning::slope_down;
}

/// Whether a tile of this meaning and layer is called a slope, in words that leave its direction
/// open. Games differ on whether "left" is the high side or the way that it faces.
bool is_open_slope(const Labels& labels, std::string_view layer, Meaning meaning);

/// `slope_up` or `slope_down` for each tile of a layer that mostly has open air above it and ground
/// on that one side. `is_ground` takes the index of a layer and of a tile that it uses.
std::map<std::uint32_t, Meaning> slopes_by_neighbours(
    const Map& map, std::size_t layer,
    const std::function<bool(std::size_t, std::uint32_t)>& is_ground);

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
