#include <algorithm>

#include <hangtime/juice/camera.hpp>

namespace hangtime {

CameraTarget frame(std::span<const Vec2> points, Vec2 view_size, const CameraParams& params) {
    if (points.empty()) return {};
    Box all{points.front(), points.front()};
    for (const Vec2 point : points) all = all.joined({point, point});

    const Vec2 needed = all.grown(params.frame_margin).size();
    double zoom = params.max_zoom;
    if (needed.x * zoom > view_size.x) zoom = view_size.x / needed.x;
    if (needed.y * zoom > view_size.y) zoom = view_size.y / needed.y;
    return {.position = all.center(), .zoom = std::max(zoom, params.min_zoom)};
}

}  // namespace hangtime
