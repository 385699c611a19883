// The mirror in which a flipped body is an upright one.
#include <cmath>
#include <limits>

#include <hangtime/world/mover.hpp>

namespace hangtime {

Body mirrored(Body body) {
    body.position = mirrored(body.position + Vec2{0, body.size.y});
    for (Vec2* pair : {&body.velocity, &body.carried, &body.ground.point, &body.ground.normal})
        *pair = mirrored(*pair);
    body.flipped = !body.flipped;
    return body;
}

/// The world answers into the caller's list, in its own axes, and what it added is then mirrored.
void MirroredWorld::gather(const Box& area, SurfaceList& surfaces) const {
    const auto turn_list = [&surfaces] {
        surfaces.area_ = mirrored(surfaces.area_);
        surfaces.flipped_ = !surfaces.flipped_;
    };
    const std::size_t first = surfaces.page_.size();
    const Box asked = mirrored(area);  // `area` may be the list's own.
    turn_list();
    world_->gather(asked, surfaces);
    turn_list();
    for (std::size_t i = first; i < surfaces.page_.size(); ++i) {
        Surface& surface = surfaces.page_[i];
        const Motion& motion = surface.motion;
        surface.a = mirrored(surface.a);
        surface.b = mirrored(surface.b);
        surface.motion = {mirrored(motion.velocity), 0 - motion.angular_velocity,
                          mirrored(motion.pivot)};
    }
}

bool MirroredWorld::solid_at(Vec2 point, Layers mask) const {
    // A solid's bottom side is inside it and its top is not, in the mirror too.
    const double y = std::nextafter(-point.y, -std::numeric_limits<double>::infinity());
    return world_->solid_at({point.x, y}, mask);
}

bool MirroredWorld::surely_empty(const Box& area) const {
    return world_->surely_empty(mirrored(area));
}

void MirroredWorld::sense(const Box& area, Layers mask, SensorList& sensors) const {
    SensorList found;
    world_->sense(mirrored(area), mask, found);
    for (const Sensor& sensor : found)
        sensors.push({sensor.id, sensor.kind, mirrored(sensor.bounds)});
    sensors.add_dropped(found.dropped());
}

}  // namespace hangtime
