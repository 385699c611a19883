// Depenetration. The nearest free position has the box against one face, or in the corner between
// two. So the search lists the lines on which the box would touch a nearby surface, and tries the
// nearest point of each line and the crossing of each pair.
#include <algorithm>
#include <array>

#include "world/collision.hpp"

namespace hangtime {
namespace {

/// Contact lines that cross at a smaller sine than this are parallel.
constexpr double least_crossing_sine = 1e-6;

/// The displacements `d` for which dot(d, normal) is `offset`.
struct ContactLine {
    Vec2 normal;
    double offset = 0;
};

class ContactLines : public FixedList<ContactLine, 96> {
public:
    ContactLines(NearbySurfaces& nearby, const Hull& hull, double radius) : radius_{radius} {
        const Vec2 half = hull.size / 2;
        const Box area = hull.bounds().grown(radius);
        nearby.for_each(area, [&](const Surface& surface) {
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
    void add(const ContactLine& line) {
        if (std::abs(line.offset) > radius_ || line.normal == Vec2{}) return;
        const auto same = [&](const ContactLine& other) {
            return other.normal == line.normal && other.offset == line.offset;
        };
        if (std::any_of(begin(), end(), same) || push(line)) return;
        const auto nearer = [](const ContactLine& a, const ContactLine& b) {
            return std::abs(a.offset) < std::abs(b.offset);
        };
        ContactLine& farthest = *std::max_element(begin(), end(), nearer);
        if (nearer(line, farthest)) farthest = line;
    }

    double radius_;
};

/// Which side of the fixed ground a box is on, judged by one point of it that is in the open.
class Side {
public:
    Side(NearbySurfaces& nearby, const Hull& hull) : nearby_{nearby}, hull_{hull} {
        // Feet that stand on something show where the body belongs. Otherwise its middle does.
        std::array heights{0.5, 0.25, 0.0625, 0.9375};
        if (nearby.support(hull, 0, {.down = NearbySurfaces::margin}))
            std::rotate(heights.begin(), heights.begin() + 1, heights.begin() + 3);
        const auto point = [&](double share) { return hull.feet + Vec2{0, hull.size.y * share}; };
        for (const double share : heights) {
            anchor_ = point(share);
            if (!nearby.solid_at(anchor_)) return;
        }
        anchor_ = point(0.5);
        embedded_ = true;
    }

    /// Whether the displacement enters no fixed ground. It may leave ground that buries the box.
    bool is_kept_by(Vec2 exit) const {
        const Vec2 hair = normalized(exit) * NearbySurfaces::margin;
        bool enters = false;
        bool crosses_seam = false;
        bool crosses_moving = false;
        nearby_.for_each(hull_.bounds().swept(exit), [&](const Surface& surface) {
            if (surface.one_way) {
                enters = enters || (!surface.motion.moving() && sweep(hull_, exit, surface));
                return;
            }
            const std::optional<double> fraction = crossing(anchor_, exit, surface);
            if (!fraction || surface.loose) return;
            const Vec2 at = anchor_ + exit * *fraction;
            if (surface.motion.moving())
                crosses_moving = true;
            else if (!embedded_ || !nearby_.solid_at(at - hair))
                enters = true;
            else if (nearby_.solid_at(at + hair))
                crosses_seam = true;
        });
        // In a platform, a seam is where fixed ground begins.
        if (enters || (crosses_seam && nearby_.any_moving())) return false;
        // A floor has no surface where rock stands on it, so down is never safe.
        return !embedded_ || crosses_moving || exit.y >= 0;
    }

private:
    NearbySurfaces& nearby_;
    Hull hull_;
    Vec2 anchor_;
    bool embedded_ = false;
};

std::optional<Vec2> depenetration_within(NearbySurfaces& nearby, const Hull& hull, double radius,
                                         const Side* side) {
    const ContactLines lines{nearby, hull, radius};
    std::optional<Vec2> best;
    double shortest = radius * radius;
    const auto consider = [&](Vec2 exit) {
        const double squared = dot(exit, exit);
        // Of two equally short ones, the upper.
        const bool better =
            squared < shortest || (squared == shortest && (!best || exit.y > best->y));
        if (!better || !nearby.is_clear(hull.moved(exit))) return;
        if (side != nullptr && !side->is_kept_by(exit)) return;
        best = exit;
        shortest = squared;
    };
    for (const ContactLine& line : lines) consider(line.normal * line.offset);
    for (const ContactLine& first : lines) {
        for (const ContactLine* second = &first + 1; second != lines.end(); ++second) {
            const double turn = cross(first.normal, second->normal);
            if (std::abs(turn) < least_crossing_sine) continue;
            const Vec2 mixed = second->normal * first.offset - first.normal * second->offset;
            consider(Vec2{mixed.y, -mixed.x} / turn);
        }
    }
    return best;
}

std::optional<Vec2> shortest_depenetration(NearbySurfaces& nearby, const Hull& hull, double limit,
                                           const Side* side) {
    for (const double share : {1.0 / 64, 1.0 / 4, 1.0}) {
        if (const std::optional<Vec2> exit =
                depenetration_within(nearby, hull, limit * share, side))
            return exit;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Vec2> find_depenetration(NearbySurfaces& nearby, const Hull& hull, double limit) {
    return shortest_depenetration(nearby, hull, limit, nullptr);
}

std::optional<Vec2> find_safe_depenetration(NearbySurfaces& nearby, const Hull& hull,
                                            double limit) {
    const Side side{nearby, hull};
    return shortest_depenetration(nearby, hull, limit, &side);
}

}  // namespace hangtime
