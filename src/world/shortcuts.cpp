// Most ticks have nothing in the way, or only the one floor underfoot. These give the same result
// as the general path for such ticks, in a fraction of the time.
#include "world/body_mover.hpp"

namespace hangtime {
namespace {

/// Where a walk ends.
struct Footing {
    const Surface* floor;
    Vec2 point;
    Vec2 normal;
};

/// Whether the surface is wholly to one side of all that the box covers in going `distance`.
bool is_aside(const Box& bounds, const Hull& hull, double distance) {
    const double half = hull.size.x / 2 - exact_touch / 4;
    return bounds.min.x - hull.feet.x >= std::max(distance, 0.0) + half ||
           bounds.max.x - hull.feet.x <= std::min(distance, 0.0) - half;
}

/// For one level floor, perhaps in pieces, with all else under it or aside.
std::optional<Footing> along_level(const Hull& hull, double distance,
                                   std::span<const Surface> surfaces) {
    const Surface* floor = nullptr;
    Box span;
    for (const Surface& surface : surfaces) {
        const Box bounds = surface.bounds();
        if (bounds.max.y > hull.feet.y && !is_aside(bounds, hull, distance)) return std::nullopt;
        if (bounds.min.y != hull.feet.y || bounds.max.y != hull.feet.y) continue;
        const bool continues = floor != nullptr && span.touches(bounds) &&
                               surface.id == floor->id && surface.one_way == floor->one_way &&
                               surface.material == floor->material;
        if (floor != nullptr && !continues) return std::nullopt;
        span = continues ? span.joined(bounds) : bounds;
        floor = &surface;
    }
    const double end = hull.feet.x + distance;
    const double overhang = hull.size.x / 2 - Surroundings::margin;
    if (floor == nullptr || std::min(hull.feet.x, end) < span.min.x - overhang ||
        std::max(hull.feet.x, end) > span.max.x + overhang) {
        return std::nullopt;
    }
    return Footing{floor, {std::clamp(end, span.min.x, span.max.x), hull.feet.y}, {0, 1}};
}

/// For one slope, while the corner that the box rests on stays clear of its ends.
std::optional<Footing> along_slope(const Hull& hull, double distance, const Surface& floor,
                                   const MoverRules& rules) {
    const Vec2 along = floor.b - floor.a;
    if (std::abs(along.y) > std::abs(along.x) * rules.max_gradient || rules.speed_along_slope)
        return std::nullopt;
    const double gradient = along.y / along.x;
    const double start = hull.feet.x + std::copysign(hull.size.x / 2, gradient);
    const double end = start + distance;
    const Box span = floor.bounds().grown(-Surroundings::margin);
    const auto height_at = [&](double x) { return floor.a.y + gradient * (x - floor.a.x); };
    if (std::min(start, end) < span.min.x || std::max(start, end) > span.max.x ||
        std::abs(height_at(start) - hull.feet.y) > touch_of(floor)) {
        return std::nullopt;
    }
    return Footing{&floor, {end, height_at(end)}, normalized({-gradient, 1})};
}

}  // namespace

bool fly_in_the_open(Body& body, std::span<const Vec2> legs, const MoverRules& rules,
                     const World& world) {
    if (body.grounded || rules.drop_through || legs.empty()) return false;
    Vec2 end = body.position + legs[0];
    Box feet = Box::around(body.position, end);
    for (const Vec2 leg : legs.subspan(1)) {
        end += leg;
        feet = feet.joined({end, end});
    }
    constexpr double margin = Surroundings::margin;
    const double half = body.size.x / 2 + margin;
    if (!world.surely_empty(
            {feet.min - Vec2{half, margin}, feet.max + Vec2{half, body.size.y + margin}}))
        return false;
    body.position = end;
    body.wall = 0;
    body.dropping = body.crushed = body.stuck = false;
    return true;
}

/// An upright wall that the body already touches on that side, and can get neither over nor under
/// anywhere on its `path`.
const Surface* BodyMover::pressed_wall(int side, const Box& path) const {
    const Box box = body_.bounds();
    const double face = side > 0 ? box.max.x : box.min.x;
    const double over = box.min.y + path.max.y + rules_.ledge_nudge + Surroundings::margin;
    const double under = box.max.y + path.min.y - rules_.duck_nudge - Surroundings::margin;
    for (const Surface& surface : around_.gathered()) {
        const Box span = surface.bounds();
        if (span.min.x == span.max.x && std::abs(span.min.x - face) <= exact_touch / 4 &&
            span.max.y > over && span.min.y < under && !surface.one_way) {
            return &surface;
        }
    }
    return nullptr;
}

bool BodyMover::move_unhindered(Vec2 total, const Box& path, int wall_before) {
    if (!around_.gathered_all()) return false;
    const Surface* wall = total.x * wall_before > 0 ? pressed_wall(wall_before, path) : nullptr;
    if (wall != nullptr) total.x = 0;
    if (!(body_.grounded ? walk_unhindered(total.x) : fly_unhindered(total, path.max.y)))
        return false;
    if (wall != nullptr) meet_wall(*wall, {-1.0 * wall_before, 0});
    body_.dropping = body_.crushed = body_.stuck = false;
    return true;
}

/// `peak` is the highest that the path goes, above its start.
bool BodyMover::fly_unhindered(Vec2 total, double peak) {
    const double feet = body_.position.y;
    const bool rises = total.y == peak && peak > Surroundings::margin;
    for (const Surface& surface : around_.gathered()) {
        const double y = surface.a.y;
        if (body_.dropping) return false;
        if (is_aside(surface.bounds(), hull(), total.x)) continue;
        if (y != surface.b.y) return false;
        const bool passes =
            surface.one_way ? rises || y > feet + peak + Surroundings::margin : rises && y <= feet;
        if (!passes) return false;
    }
    if (around_.buried(hull())) return false;
    body_.position += total;
    return true;
}

bool BodyMover::walk_unhindered(double distance) {
    const std::span<const Surface> surfaces = around_.gathered();
    if (surfaces.empty() || body_.ground.material.conveyor != 0) return false;
    const bool sloped = surfaces.size() == 1 && surfaces[0].a.y != surfaces[0].b.y;
    const std::optional<Footing> footing = sloped
                                               ? along_slope(hull(), distance, surfaces[0], rules_)
                                               : along_level(hull(), distance, surfaces);
    if (!footing || around_.buried(hull())) return false;

    const Surface& floor = *footing->floor;
    body_.position = {body_.position.x + distance, footing->point.y};
    body_.velocity.y = 0;
    body_.carried = {floor.material.conveyor, 0};
    body_.ground = {footing->point, footing->normal, floor.material, floor.id, floor.one_way};
    return true;
}

}  // namespace hangtime
