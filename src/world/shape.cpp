#include <utility>

#include <hangtime/world/shapes.hpp>

namespace hangtime {

Shape Shape::box(const Box& box) {
    return {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
}

Box Shape::bounds() const {
    Box all = points.empty() ? Box{} : Box{points[0], points[0]};
    for (const Vec2 point : points) all = all.joined({point, point});
    return all;
}

bool Shape::contains(Vec2 point) const {
    bool inside = false;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 a = points[i == 0 ? points.size() - 1 : i - 1] - point;
        const Vec2 b = points[i] - point;
        if ((a.y > 0) != (b.y > 0) && cross(a, b) * (b.y - a.y) > 0) inside = !inside;
    }
    return inside;
}

std::vector<Surface> Shape::surfaces() const {
    const bool polygon = closed && points.size() > 2;
    double twice_area = 0;
    for (std::size_t i = 2; polygon && i < points.size(); ++i) {
        twice_area += cross(points[i - 1] - points[0], points[i] - points[0]);
    }
    std::vector<Surface> sides;
    for (std::size_t i = 0; i + (polygon ? 0 : 1) < points.size(); ++i) {
        Vec2 a = points[i];
        Vec2 b = points[(i + 1) % points.size()];
        if (twice_area < 0) std::swap(a, b);
        const bool faces_up = polygon ? b.x < a.x : b.x != a.x;
        if (a == b || (one_way && !faces_up)) continue;
        sides.push_back(
            {.a = a, .b = b, .layers = layers, .one_way = one_way, .material = material});
    }
    return sides;
}

}  // namespace hangtime
