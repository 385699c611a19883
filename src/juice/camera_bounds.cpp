#include "juice/camera_bounds.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/base/math.hpp>
#include <hangtime/juice/camera.hpp>

namespace hangtime {

Vec2 confined(Vec2 center, Vec2 size, const Box& bounds) {
    const auto axis = [](double at, double extent, double min, double max) {
        const double low = min + extent / 2;
        const double high = max - extent / 2;
        return low < high ? std::clamp(at, low, high) : (min + max) / 2;
    };
    return {axis(center.x, size.x, bounds.min.x, bounds.max.x),
            axis(center.y, size.y, bounds.min.y, bounds.max.y)};
}

std::optional<Box> room_at(Vec2 point, std::span<const Box> rooms,
                           const std::optional<Box>& present) {
    std::optional<Box> first;
    for (const Box& room : rooms) {
        if (!room.contains(point)) continue;
        if (room == present) return room;
        if (!first) first = room;
    }
    return first;
}

double share_at_edge(Vec2 from, Vec2 to, const Box& room) {
    const bool leaving = room.contains(from);
    const Vec2 inside = leaving ? from : to;
    const Vec2 outside = leaving ? to : from;
    const auto axis = [](double in, double out, double min, double max) {
        const double edge = std::clamp(out, min, max);
        return edge == out || in == out ? 1 : std::clamp((edge - in) / (out - in), 0.0, 1.0);
    };
    const double within = std::min(axis(inside.x, outside.x, room.min.x, room.max.x),
                                   axis(inside.y, outside.y, room.min.y, room.max.y));
    return leaving ? within : 1 - within;
}

CameraView shaken(CameraView view, Vec2 offset, double angle, const CameraParams& params) {
    const Box calm = view.box();
    view.center += offset;
    view.angle += angle;
    if (!params.confine_shake || !view.bounds) return view;

    // Between rooms, or in one that is too small, the calm view is itself partly outside.
    const Box limit = view.bounds->joined(calm);
    view.center = confined(view.center, view.size, limit);
    // A turn of a radians moves a corner out by at most a × half the other side.
    const Vec2 below = view.box().min - limit.min;
    const Vec2 above = limit.max - view.box().max;
    const double room_to_turn = std::min(std::min(below.x, above.x) / (view.size.y / 2),
                                         std::min(below.y, above.y) / (view.size.x / 2));
    const double most = room_to_turn > 0 ? math::degrees(room_to_turn) : 0;
    view.angle = std::clamp(view.angle, -most, most);
    return view;
}

}  // namespace hangtime
