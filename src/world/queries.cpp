#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/world/queries.hpp>

#include "world/collision.hpp"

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

HANGTIME_NOINLINE std::optional<Hit> first_hit(NearbySurfaces& nearby, const Hull& hull,
                                               Vec2 motion, bool one_way) {
    const std::optional<Collision> collision = nearby.cast(
        hull, motion,
        [&](const Surface& surface, const Impact&) { return one_way || !surface.one_way; });
    if (!collision) return std::nullopt;
    const Vec2 point = contact_point(hull.moved(motion * collision->fraction), collision->surface,
                                     collision->normal);
    return hit_on(collision->surface, collision->fraction, point, collision->normal);
}

}  // namespace

std::optional<Hit> ray_cast(const World& world, Vec2 from, Vec2 motion, const QueryFilter& filter) {
    NearbySurfaces nearby{world, filter.mask, filter.rewind};
    std::optional<Hit> first;
    NearbySurfaces::for_each_piece({from, from}, motion, [&](const Box& area, double reached) {
        nearby.for_each(area, [&](const Surface& surface) {
            const std::optional<Hit> hit = ray_against(from, motion, surface);
            if (!hit || (surface.one_way && (!filter.one_way || hit->contact.normal.y <= 0)))
                return;
            if (!first || hit->fraction < first->fraction) first = hit;
        });
        return first && first->fraction <= reached;
    });
    return first;
}

HANGTIME_NOINLINE HANGTIME_FLATTEN std::optional<Hit> box_cast(const World& world, const Box& box,
                                                               Vec2 motion,
                                                               const QueryFilter& filter) {
    const Hull hull{box.feet(), box.size()};
    constexpr double margin = NearbySurfaces::margin;
    const Box area = hull.bounds().swept(motion).grown(margin);
    if (world.surely_empty(area) ||
        (motion.y >= 0 && world.level_floor({{area.min.x, hull.feet.y}, area.max}) != nullptr))
        return std::nullopt;

    NearbySurfaces nearby{world, filter.mask, filter.rewind};
    if (std::abs(motion.x) + std::abs(motion.y) <= NearbySurfaces::piece) {
        // No other query follows, so nothing is gathered ahead.
        nearby.gather(area);
        bool clear = nearby.gathered_all();
        for (const Surface& surface : nearby.gathered())
            clear = clear && !may_meet(hull, motion, surface);
        if (clear) return std::nullopt;
    }
    return first_hit(nearby, hull, motion, filter.one_way);
}

bool overlaps(const World& world, const Box& box, const QueryFilter& filter) {
    const Hull hull{box.feet(), box.size()};
    NearbySurfaces nearby{world, filter.mask, filter.rewind};
    bool found = false;
    nearby.for_each(box, [&](const Surface& surface) {
        found = found || (!surface.one_way && penetrates(hull, surface));
    });
    return found || nearby.is_embedded(hull);
}

SensorList sensors_in(const World& world, const Box& box, Layers mask) {
    SensorList sensors;
    world.sense(box.grown(-exact_contact_tolerance), mask, sensors);
    return sensors;
}

void SensorTracker::update(const SensorList& now, EventRecord like, Events& events) {
    if (now.empty() && inside[0] == 0) return;
    const auto emit = [&](Event type, std::uint32_t id) {
        like.type = type;
        like.id = id;
        events.push(like);
    };
    const auto before = std::exchange(inside, {});
    std::size_t count = 0;
    for (const std::uint32_t id : before) {
        if (id == 0) break;
        const auto same = [&](const Sensor& sensor) { return sensor.id == id; };
        if (std::any_of(now.begin(), now.end(), same))
            inside[count++] = id;
        else
            emit(Event::leave, id);
    }
    for (const Sensor& sensor : now) {
        if (std::find(inside.begin(), inside.end(), sensor.id) != inside.end()) continue;
        HANGTIME_ASSERT(sensor.id != 0 && count < inside.size());
        inside[count++] = sensor.id;
        emit(Event::enter, sensor.id);
    }
    events.add_dropped(now.dropped());
}

}  // namespace hangtime
