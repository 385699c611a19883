#include "properties/oracle.hpp"

#include <algorithm>
#include <cmath>

namespace hangtime::test {
namespace {

bool line_enters(Vec2 a, Vec2 b, const Box& box) {
    if (std::max(a.x, b.x) < box.min.x || std::min(a.x, b.x) > box.max.x) return false;
    if (std::max(a.y, b.y) < box.min.y || std::min(a.y, b.y) > box.max.y) return false;
    double from = 0;
    double to = 1;
    for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
        const double along = b.*axis - a.*axis;
        const double low = box.min.*axis - a.*axis;
        const double high = box.max.*axis - a.*axis;
        if (along == 0) continue;
        from = std::max(from, std::min(low / along, high / along));
        to = std::min(to, std::max(low / along, high / along));
    }
    return from <= to;
}

template <class Place>
bool shape_enters(const Shape& shape, const Box& box, Place place) {
    if (shape.one_way) return false;
    const Vec2 middle = box.center();
    bool inside = false;
    Vec2 a = place(shape.closed ? shape.points.back() : shape.points.front());
    for (const Vec2 point : shape.points) {
        const Vec2 b = place(point);
        if (a != b && line_enters(a, b, box)) return true;
        if ((a.x > middle.x) != (b.x > middle.x) &&
            a.y + (b.y - a.y) * (middle.x - a.x) / (b.x - a.x) > middle.y) {
            inside = !inside;
        }
        a = b;
    }
    return shape.closed && inside;
}

}  // namespace

bool in_solid(const Stage& stage, Ticks tick, const Box& box) {
    const Level& level = stage.level();
    for (const Shape& shape : level.shapes.shapes()) {
        if (shape_enters(shape, box, [](Vec2 point) { return point; })) return true;
    }
    const double seconds = static_cast<double>(tick) / stage.rules().tick_rate();
    for (const Platform& platform : level.platforms) {
        if (shape_enters(platform.shape(), box,
                         [&](Vec2 point) { return platform.place(point, seconds); }))
            return true;
    }
    for (auto y = static_cast<int>(box.min.y); y <= box.max.y; ++y) {
        for (auto x = static_cast<int>(box.min.x); x <= box.max.x; ++x) {
            for (const Shape& shape : level.tiles.type(level.tiles.at(x, y)).shapes) {
                if (shape_enters(shape, box, [&](Vec2 point) {
                        return point + Vec2{x + 0.0, y + 0.0};
                    }))
                    return true;
            }
        }
    }
    return false;
}

}  // namespace hangtime::test
