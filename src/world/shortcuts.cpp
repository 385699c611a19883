#include "world/shortcuts.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace hangtime {
namespace {

/// Where a walk ends.
struct WalkEnd {
    const Surface* floor;
    Vec2 point;
    Vec2 normal;
};

/// Whether the surface is wholly to one side of all that the box covers in going `distance`.
bool is_aside(const Box& bounds, const Hull& hull, double distance) {
    const double half = hull.size.x / 2 - exact_contact_tolerance / 4;
    return bounds.min.x - hull.feet.x >= std::max(distance, 0.0) + half ||
           bounds.max.x - hull.feet.x <= std::min(distance, 0.0) - half;
}

bool is_like(const Surface& one, const Surface& other) {
    return one.id == other.id && one.one_way == other.one_way && one.material == other.material;
}

/// For one level floor, perhaps in pieces, with all else under it or aside.
std::optional<WalkEnd> along_level(const Hull& hull, double distance,
                                   std::span<const Surface> surfaces) {
    const Surface* floor = nullptr;
    double left = 0;
    double right = 0;
    for (const Surface& surface : surfaces) {
        const Box bounds = surface.bounds();
        if (bounds.max.y > hull.feet.y) {
            if (is_aside(bounds, hull, distance)) continue;
            return std::nullopt;
        }
        if (bounds.min.y < hull.feet.y) continue;
        const bool first = floor == nullptr;
        if (!first && !(left <= bounds.max.x && bounds.min.x <= right && is_like(surface, *floor)))
            return std::nullopt;
        left = first ? bounds.min.x : std::min(bounds.min.x, left);
        right = first ? bounds.max.x : std::max(bounds.max.x, right);
        floor = &surface;
    }
    const double end = hull.feet.x + distance;
    const double overhang = hull.size.x / 2 - NearbySurfaces::margin;
    if (floor == nullptr || std::min(hull.feet.x, end) < left - overhang ||
        std::max(hull.feet.x, end) > right + overhang) {
        return std::nullopt;
    }
    const double not_left = std::max(end, left);
    const double x = std::min(not_left, right);
    return WalkEnd{floor, {x, hull.feet.y}, {0, 1}};
}

/// For one slope, while the corner that the box rests on stays clear of its ends.
std::optional<WalkEnd> along_slope(const Hull& hull, double distance, const Surface& floor,
                                   const MoverRules& rules) {
    const Vec2 along = floor.b - floor.a;
    if (std::abs(along.y) > std::abs(along.x) * rules.max_gradient || rules.speed_along_slope)
        return std::nullopt;
    const double gradient = along.y / along.x;
    const double start = hull.feet.x + std::copysign(hull.size.x / 2, gradient);
    const double end = start + distance;
    const Box span = floor.bounds().grown(-NearbySurfaces::margin);
    const auto height_at = [&](double x) { return floor.a.y + gradient * (x - floor.a.x); };
    if (std::min(start, end) < span.min.x || std::max(start, end) > span.max.x ||
        std::abs(height_at(start) - hull.feet.y) > contact_tolerance(floor)) {
        return std::nullopt;
    }
    return WalkEnd{&floor, {end, height_at(end)}, normalized({-gradient, 1})};
}

void arrive(Body& body, double distance, const WalkEnd& end) {
    const Surface& floor = *end.floor;
    body.position = {body.position.x + distance, end.point.y};
    body.velocity.y = 0;
    body.carried = {floor.material.conveyor, 0};
    set_contact(body.ground, floor, end.point, end.normal);
}

bool is_on_conveyor(const Body& body) {
    return std::abs(body.ground.material.conveyor) > 0;
}

bool walk_unhindered(Body& body, double distance, const MoverRules& rules,
                     const NearbySurfaces& nearby) {
    const Hull hull{body.position, body.size};
    const std::span<const Surface> surfaces = nearby.gathered();
    if (is_on_conveyor(body)) return false;
    const bool sloped = surfaces.size() == 1 && surfaces[0].a.y != surfaces[0].b.y;
    const std::optional<WalkEnd> end = sloped ? along_slope(hull, distance, surfaces[0], rules)
                                              : along_level(hull, distance, surfaces);
    if (!end) return false;

    arrive(body, distance, *end);
    return true;
}

bool fly_unhindered(Body& body, Vec2 motion, const NearbySurfaces& nearby) {
    const Hull hull{body.position, body.size};
    const double highest = hull.feet.y + std::max(motion.y, 0.0) + NearbySurfaces::margin;
    const bool rises = motion.y > NearbySurfaces::margin;
    for (const Surface& surface : nearby.gathered()) {
        const double y = surface.a.y;
        if (body.dropping) return false;
        if (is_aside(surface.bounds(), hull, motion.x)) continue;
        if (y != surface.b.y) return false;
        const bool passes = surface.one_way ? rises || y > highest : rises && y <= hull.feet.y;
        if (!passes) return false;
    }
    body.position += motion;
    return true;
}

bool walk_in_the_open(Body& body, Vec2 motion, const MoverRules& rules, const World& world) {
    const bool on_slope = body.ground.normal.x != 0;
    if (on_slope || motion.y > 0 || is_on_conveyor(body)) return false;
    const Vec2 feet = body.position;
    const double end = feet.x + motion.x;
    const double half = body.size.x / 2 + NearbySurfaces::margin;
    const double height =
        body.size.y + climb_in(std::abs(motion.x), rules) + NearbySurfaces::margin;
    const Surface* floor = world.level_floor(
        {{std::min(feet.x, end) - half, feet.y}, {std::max(feet.x, end) + half, feet.y + height}});
    if (floor == nullptr || (floor->layers & body.mask) == 0) return false;
    arrive(body, motion.x, {floor, {end, feet.y}, {0, 1}});
    return true;
}

bool fly_in_the_open(Body& body, std::span<const Vec2> segments, const World& world) {
    if (body.wall != 0) return false;  // it is seldom in the open, so the world is not asked
    Vec2 end = body.position + segments[0];
    Box feet = Box::around(body.position, end);
    for (std::size_t i = 1; i < segments.size(); ++i) {
        end += segments[i];
        feet = feet.joined({end, end});
    }
    constexpr double margin = NearbySurfaces::margin;
    const double half = body.size.x / 2 + margin;
    if (!world.surely_empty(
            {feet.min - Vec2{half, margin}, feet.max + Vec2{half, body.size.y + margin}}))
        return false;
    body.position = end;
    return true;
}

/// Clears what an earlier move may have run into, if this one was made. Returns `moved`.
bool finish(Body& body, bool moved) {
    if (!moved) return false;
    body.wall = 0;
    body.dropping = body.crushed = body.stuck = false;
    return true;
}

}  // namespace

bool move_in_the_open(Body& body, std::span<const Vec2> segments, const MoverRules& rules,
                      const World& world) {
    if (rules.drop_through || segments.empty()) return false;
    return finish(body, body.grounded ? segments.size() == 1 &&
                                            walk_in_the_open(body, segments[0], rules, world)
                                      : fly_in_the_open(body, segments, world));
}

const Surface* pressed_wall(const Body& body, int side, const Box& path, const MoverRules& rules,
                            const NearbySurfaces& nearby) {
    const Box box = body.bounds();
    const double face = side > 0 ? box.max.x : box.min.x;
    const double over = box.min.y + path.max.y + rules.ledge_nudge + NearbySurfaces::margin;
    const double under = box.max.y + path.min.y - rules.duck_nudge - NearbySurfaces::margin;
    for (const Surface& surface : nearby.gathered()) {
        const Box span = surface.bounds();
        if (span.min.x == span.max.x &&
            std::abs(span.min.x - face) <= exact_contact_tolerance / 4 && span.max.y > over &&
            span.min.y < under && !surface.one_way) {
            return &surface;
        }
    }
    return nullptr;
}

bool move_unhindered(Body& body, Vec2 motion, const MoverRules& rules,
                     const NearbySurfaces& nearby) {
    if (nearby.is_embedded({body.position, body.size})) return false;
    return finish(body, body.grounded ? walk_unhindered(body, motion.x, rules, nearby)
                                      : fly_unhindered(body, motion, nearby));
}

}  // namespace hangtime
