#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/world/queries.hpp>

#include "world/box_caster.hpp"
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

namespace detail {

inline BoxCaster::Seen BoxCaster::look(const Box& box, Vec2 motion) {
    if (std::abs(motion.x) + std::abs(motion.y) > NearbySurfaces::piece) return seen_ = Seen::some;
    constexpr double margin = NearbySurfaces::margin;
    const Box path = box.swept(motion).grown(margin);
    if (seen_ != Seen::not_yet && area_.contains(path)) return seen_;

    area_ = {{std::min(path.min.x, box.min.x - spare_ - margin), path.min.y},
             {std::max(path.max.x, box.max.x + spare_ + margin), path.max.y}};
    if (world_.surely_empty(area_) ||
        (motion.y >= 0 && world_.level_floor({{area_.min.x, box.min.y}, area_.max}) != nullptr))
        return seen_ = Seen::nothing;
    nearby_.gather(area_);
    return seen_ = nearby_.gathered_all() ? Seen::all : Seen::some;
}

HANGTIME_FLATTEN bool BoxCaster::may_hit(const Box& box, Vec2 motion) {
    if (const Seen seen = look(box, motion); seen != Seen::all) return seen == Seen::some;
    const Hull hull{box.feet(), box.size()};
    const auto& surfaces = nearby_.gathered();
    return std::any_of(surfaces.begin(), surfaces.end(), [&](const Surface& surface) {
        return (filter_.one_way || !surface.one_way) && may_meet(hull, motion, surface);
    });
}

bool BoxCaster::may_hit_moving(const Box& box, Vec2 motion) {
    const Seen seen = look(box, motion);
    return seen == Seen::some || (seen == Seen::all && nearby_.any_moving());
}

std::optional<Hit> BoxCaster::cast(const Box& box, Vec2 motion) {
    if (!may_hit(box, motion)) return std::nullopt;
    return first_hit(nearby_, {box.feet(), box.size()}, motion, filter_.one_way);
}

}  // namespace detail

HANGTIME_NOINLINE HANGTIME_FLATTEN std::optional<Hit> box_cast(const World& world, const Box& box,
                                                               Vec2 motion,
                                                               const QueryFilter& filter) {
    return detail::BoxCaster{world, filter}.cast(box, motion);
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
