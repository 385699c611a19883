// A line sweeps upward, and the stretch between each pair of sides becomes a trapezoid that lasts
// for as long as those two face each other. That needs nothing of the rings but that they do not
// cross, so holes may touch the outline and each other.
#include <algorithm>
#include <utility>

#include <hangtime/base/math.hpp>
#include <hangtime/paper/region.hpp>

namespace hangtime::paper {
namespace {

struct Side {
    Vec2 low;
    Vec2 high;

    Vec2 at(double y) const {
        return {math::lerp(low.x, high.x, (y - low.y) / (high.y - low.y)), y};
    }
};

/// Those that are not level, the lowest first.
std::vector<Side> sides_of(const Region& region) {
    std::vector<Side> sides;
    const auto add = [&](const Ring& ring) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 a = ring[i];
            const Vec2 b = ring[(i + 1) % ring.size()];
            if (a.y != b.y) sides.push_back(a.y < b.y ? Side{a, b} : Side{b, a});
        }
    };
    add(region.outline);
    for (const Ring& hole : region.holes) add(hole);
    std::stable_sort(sides.begin(), sides.end(),
                     [](const Side& a, const Side& b) { return a.low.y < b.low.y; });
    return sides;
}

}  // namespace

std::vector<Triangle> triangulate(const Region& region, const Box& texture) {
    std::vector<Triangle> triangles;
    const auto vertex = [&](Vec2 place) {
        const Vec2 size = texture.size();
        return Vertex{place,
                      {(place.x - texture.min.x) / size.x, (texture.max.y - place.y) / size.y}};
    };
    const std::vector<Side> sides = sides_of(region);
    std::vector<double> levels;
    for (const Side& side : sides) levels.insert(levels.end(), {side.low.y, side.high.y});
    std::sort(levels.begin(), levels.end());
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());

    // For each side that is the left of a trapezoid: the side on its right, and where it began.
    std::vector<std::pair<const Side*, double>> open(sides.size());
    const auto close = [&](const Side* left, double y) {
        const auto [right, bottom] =
            std::exchange(open[static_cast<std::size_t>(left - sides.data())], {});
        if (right == nullptr) return;
        for (const auto& [a, b, c] : {std::array{left->at(bottom), right->at(bottom), right->at(y)},
                                      std::array{left->at(bottom), right->at(y), left->at(y)}}) {
            if (cross(b - a, c - a) > 0) triangles.push_back({vertex(a), vertex(b), vertex(c)});
        }
    };

    std::vector<std::pair<double, const Side*>> crossing;
    std::size_t next = 0;
    for (std::size_t level = 0; level < levels.size(); ++level) {
        const double y = levels[level];
        std::erase_if(crossing, [&](const auto& entry) {
            if (entry.second->high.y <= y) close(entry.second, y);
            return entry.second->high.y <= y;
        });
        for (; next < sides.size() && sides[next].low.y <= y; ++next)
            crossing.emplace_back(0, &sides[next]);
        for (auto& [x, side] : crossing) x = side->at((y + levels[level + 1]) / 2).x;
        std::sort(crossing.begin(), crossing.end());
        for (std::size_t i = 0; i + 1 < crossing.size(); i += 2) {
            const Side* left = crossing[i].second;
            const Side* right = crossing[i + 1].second;
            close(right, y);
            auto& trapezoid = open[static_cast<std::size_t>(left - sides.data())];
            if (trapezoid.first == right) continue;
            close(left, y);
            trapezoid = {right, y};
        }
    }
    return triangles;
}

}  // namespace hangtime::paper
