#include <hangtime/world/queries.hpp>

#include "world/surroundings.hpp"

namespace hangtime {
namespace {

Hit hit_on(const Surface& surface, double fraction, Vec2 point, Vec2 normal) {
    return {fraction,
            {point, normal, surface.material, surface.id, surface.one_way},
            surface.motion.velocity_at(point)};
}

std::optional<Hit> ray_against(Vec2 from, Vec2 motion, const Surface& surface) {
    const std::optional<double> fraction = crossing(from, motion, surface);
    if (!fraction) return std::nullopt;
    const Vec2 along = surface.b - surface.a;
    const double size = length(along);
    const Vec2 normal = Vec2{-along.y, along.x} / (cross(motion, along) > 0 ? size : -size);
    return hit_on(surface, *fraction, from + motion * *fraction, normal);
}

}  // namespace

std::optional<Hit> ray_cast(const World& world, Vec2 from, Vec2 motion, const QueryFilter& filter) {
    Surroundings around{world, filter.mask, filter.rewind};
    std::optional<Hit> first;
    Surroundings::for_each_piece({from, from}, motion, [&](const Box& area, double reached) {
        around.for_each(area, [&](const Surface& surface) {
            const std::optional<Hit> hit = ray_against(from, motion, surface);
            if (!hit || (surface.one_way && (!filter.one_way || hit->contact.normal.y <= 0)))
                return;
            if (!first || hit->fraction < first->fraction) first = hit;
        });
        return first && first->fraction <= reached;
    });
    return first;
}

std::optional<Hit> box_cast(const World& world, const Box& box, Vec2 motion,
                            const QueryFilter& filter) {
    const Hull hull{box.feet(), box.size()};
    const std::optional<Collision> collision = Surroundings{world, filter.mask, filter.rewind}.cast(
        hull, motion,
        [&](const Surface& surface, const Impact&) { return filter.one_way || !surface.one_way; });
    if (!collision) return std::nullopt;
    const Vec2 point = contact_point(hull.moved(motion * collision->fraction), collision->surface,
                                     collision->normal);
    return hit_on(collision->surface, collision->fraction, point, collision->normal);
}

bool overlaps(const World& world, const Box& box, const QueryFilter& filter) {
    const Hull hull{box.feet(), box.size()};
    Surroundings around{world, filter.mask, filter.rewind};
    bool found = false;
    around.for_each(box, [&](const Surface& surface) {
        found = found || (!surface.one_way && penetrates(hull, surface));
    });
    return found || around.buried(hull);
}

SensorList sensors_in(const World& world, const Box& box, Layers mask) {
    SensorList sensors;
    world.sense(box.grown(-exact_touch), mask, sensors);
    return sensors;
}

}  // namespace hangtime
