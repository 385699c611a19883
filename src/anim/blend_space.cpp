#include <algorithm>

#include <hangtime/anim/machine.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/result.hpp>

namespace hangtime {

// Gradient bands: a point's weight falls to nothing on the way to each of the others, and the
// steepest of those falls counts. It needs no triangles, and is continuous for any layout.
BlendWeights blend_weights(std::span<const Vec2> points, Vec2 place) {
    BlendWeights weights;
    HANGTIME_ASSERT(points.size() <= max_blend_points);
    if (points.empty()) return weights;
    points = points.first(std::min(points.size(), max_blend_points));
    Box bounds{points[0], points[0]};
    for (const Vec2 point : points) bounds = bounds.joined({point, point});
    weights.outside = !bounds.grown(1e-9).contains(place);
    // In this order, a place that is not a number comes out as the low corner.
    place = {std::min(bounds.max.x, std::max(bounds.min.x, place.x)),
             std::min(bounds.max.y, std::max(bounds.min.y, place.y))};
    // Axes in different units count alike.
    const Vec2 size = bounds.size();
    const auto evened = [&](Vec2 v) {
        return Vec2{size.x > 0 ? v.x / size.x : 0, size.y > 0 ? v.y / size.y : 0};
    };

    double total = 0;
    for (const Vec2 point : points) {
        double weight = 1;
        for (const Vec2 other : points) {
            const Vec2 way = evened(other - point);
            if (other != point)
                weight = std::min(weight, 1 - dot(evened(place - point), way) / dot(way, way));
        }
        weights.of.push(std::max(weight, 0.0));
        total += std::max(weight, 0.0);
    }
    for (double& weight : weights.of) weight /= total;
    return weights;
}

}  // namespace hangtime
