#include <algorithm>
#include <cmath>

#include "paper/clipping.hpp"

namespace hangtime::paper {
namespace {

bool crosses(const Ring& ring, const Box& box) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 a = ring[i];
        const Vec2 b = ring[(i + 1) % ring.size()];
        if (!Box::around(a, b).touches(box)) continue;
        const Vec2 half = box.size() / 2;
        const Vec2 along = b - a;
        if (std::abs(cross(along, box.center() - a)) <=
            std::abs(along.x) * half.y + std::abs(along.y) * half.x)
            return true;
    }
    return false;
}

}  // namespace

Box bounds_of(const Ring& ring) {
    Box all = ring.empty() ? Box{} : Box{ring[0], ring[0]};
    for (const Vec2 point : ring) all = all.joined({point, point});
    return all;
}

double signed_area(const Ring& ring) {
    double twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i)
        twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    return twice / 2;
}

bool inside(const Ring& ring, Vec2 point) {
    bool in = false;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 a = ring[i == 0 ? ring.size() - 1 : i - 1] - point;
        const Vec2 b = ring[i] - point;
        if ((a.y > 0) != (b.y > 0) && cross(a, b) * (b.y - a.y) > 0) in = !in;
    }
    return in;
}

bool touches(const Region& region, const Box& box) {
    return crosses(region.outline, box) || region.contains(box.center()) ||
           std::any_of(region.holes.begin(), region.holes.end(),
                       [&](const Ring& hole) { return crosses(hole, box); });
}

Box Region::bounds() const {
    return bounds_of(outline);
}

bool Region::contains(Vec2 point) const {
    return inside(outline, point) &&
           std::none_of(holes.begin(), holes.end(),
                        [&](const Ring& hole) { return inside(hole, point); });
}

double area(const Region& region) {
    double total = std::abs(signed_area(region.outline));
    for (const Ring& hole : region.holes) total -= std::abs(signed_area(hole));
    return total;
}

double area(std::span<const Region> regions) {
    double total = 0;
    for (const Region& region : regions) total += area(region);
    return total;
}

}  // namespace hangtime::paper
