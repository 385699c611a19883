// The nearest place with room has the box against one face, or in the corner between two. So the
// search lists the lines on which the box would touch a nearby surface, and tries the nearest
// point of each line and the crossing of each pair.
#include "world/body_mover.hpp"

namespace hangtime {
namespace {

/// The displacements `d` for which dot(d, normal) is `offset`.
struct TouchLine {
    Vec2 normal;
    double offset = 0;
};

class TouchLines : public FixedList<TouchLine, 96> {
public:
    TouchLines(Surroundings& around, const Hull& hull, double radius) : radius_{radius} {
        const Vec2 half = hull.size / 2;
        const Box area = hull.bounds().grown(radius);
        around.for_each(area, [&](const Surface& surface) {
            if (surface.one_way || surface.loose || !area.touches(surface.bounds())) return;
            const Vec2 a = surface.a - hull.feet - Vec2{0, half.y};
            const Vec2 b = surface.b - hull.feet - Vec2{0, half.y};
            const Vec2 across = normalized({a.y - b.y, b.x - a.x});
            for (const Vec2 normal :
                 {Vec2{0, 1}, Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, -1}, across, -across}) {
                const double extent = half.x * std::abs(normal.x) + half.y * std::abs(normal.y);
                add({normal, std::max(dot(a, normal), dot(b, normal)) + extent});
            }
        });
    }

private:
    /// When there are too many, the nearest are kept.
    void add(const TouchLine& line) {
        if (std::abs(line.offset) > radius_ || line.normal == Vec2{}) return;
        const auto same = [&](const TouchLine& other) {
            return other.normal == line.normal && other.offset == line.offset;
        };
        if (std::any_of(begin(), end(), same) || push(line)) return;
        const auto nearer = [](const TouchLine& a, const TouchLine& b) {
            return std::abs(a.offset) < std::abs(b.offset);
        };
        TouchLine& farthest = *std::max_element(begin(), end(), nearer);
        if (nearer(line, farthest)) farthest = line;
    }

    double radius_;
};

std::optional<Vec2> way_out_within(Surroundings& around, const Hull& hull, double radius) {
    const TouchLines lines{around, hull, radius};
    std::optional<Vec2> best;
    double shortest = radius * radius;
    const auto consider = [&](Vec2 exit) {
        const double squared = dot(exit, exit);
        // Of two equal ways, the upper one.
        const bool better =
            squared < shortest || (squared == shortest && (!best || exit.y > best->y));
        if (!better || !around.has_room(hull.moved(exit))) return;
        best = exit;
        shortest = squared;
    };
    for (const TouchLine& line : lines) consider(line.normal * line.offset);
    for (const TouchLine& first : lines) {
        for (const TouchLine* second = &first + 1; second != lines.end(); ++second) {
            const double turn = cross(first.normal, second->normal);
            if (std::abs(turn) < 1e-6) continue;
            const Vec2 mixed = second->normal * first.offset - first.normal * second->offset;
            consider(Vec2{mixed.y, -mixed.x} / turn);
        }
    }
    return best;
}

}  // namespace

std::optional<Vec2> way_out(Surroundings& around, const Hull& hull, double limit) {
    for (const double share : {1.0 / 64, 1.0 / 4, 1.0}) {
        if (const std::optional<Vec2> exit = way_out_within(around, hull, limit * share))
            return exit;
    }
    return std::nullopt;
}

}  // namespace hangtime
