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

/// For one level floor, perhaps in pieces, with all else under it.
std::optional<Footing> along_level(const Hull& hull, double distance,
                                   std::span<const Surface> surfaces) {
    const Surface* floor = nullptr;
    Box span;
    for (const Surface& surface : surfaces) {
        const Box bounds = surface.bounds();
        if (bounds.max.y > hull.feet.y) return std::nullopt;
        if (bounds.min.y != hull.feet.y) continue;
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

bool fly_in_the_open(Body& body, Vec2 motion, const MoverRules& rules, const World& world) {
    if (body.grounded || rules.drop_through) return false;
    if (!world.surely_empty(body.bounds().swept(motion).grown(Surroundings::margin))) return false;
    body.position += motion;
    body.wall = 0;
    body.dropping = body.crushed = body.stuck = false;
    return true;
}

/// `peak` is the highest that the path goes, above its start.
bool BodyMover::fly_unhindered(Vec2 total, double peak) {
    if (!around_.gathered_all()) return false;
    const double feet = body_.position.y;
    const bool rises = total.y == peak && peak > Surroundings::margin;
    for (const Surface& surface : around_.gathered()) {
        const double y = surface.a.y;
        if (y != surface.b.y || body_.dropping) return false;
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
    if (surfaces.empty() || !around_.gathered_all() || body_.ground.material.conveyor != 0)
        return false;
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
