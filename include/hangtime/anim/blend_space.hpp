#pragma once

#include <cstddef>
#include <span>

#include <hangtime/base/fixed_list.hpp>
#include <hangtime/base/vec2.hpp>

namespace hangtime {

inline constexpr std::size_t max_blend_points = 12;

struct BlendWeights {
    FixedList<double, max_blend_points> of{};  ///< For each point. They add up to 1.
    bool outside = false;  ///< The place was beyond the points' bounds, and was brought to them.
};

/// How much each point counts at a place. A point has all the weight at its own place. Along a
/// line, which is a 1D space, the two neighbours share it in proportion. The points must differ,
/// and be at most `max_blend_points`.
BlendWeights blend_weights(std::span<const Vec2> points, Vec2 place);

}  // namespace hangtime
