#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include <hangtime/world/world.hpp>

namespace hangtime {

double combine(Combine mode, double body, double surface) {
    switch (mode) {
        case Combine::minimum: return std::min(body, surface);
        case Combine::maximum: return std::max(body, surface);
        case Combine::average: return (body + surface) / 2;
        case Combine::product: break;
    }
    return body * surface;
}

void describe(ParamTable& table, MaterialParams& material) {
    const std::vector<std::string_view> modes{"minimum", "maximum", "average", "product"};
    table.add("grip", material.grip,
              {Unit::factor, {0, 100}, {0, 2}, "How well the feet hold the ground."});
    table.add("grip_combine", material.grip_combine, modes,
              "How that and the ground's grip become one.");
    table.add("bounce", material.bounce,
              {Unit::factor, {0, 1}, {0, 1}, "Share of its speed that an impact gives back."});
    table.add("bounce_combine", material.bounce_combine, modes,
              "How that and a surface's bounce become one.");
    table.add("min_bounce_speed", material.min_bounce_speed,
              {Unit::speed,
               {0.01, 10'000},
               {0.5, 10},
               "A slower rebound is dropped, so that it comes to rest."});
}

Vec2 Motion::velocity_at(Vec2 point) const {
    return velocity + Vec2{pivot.y - point.y, point.x - pivot.x} * angular_velocity;
}

Vec2 Motion::before(Vec2 point, double seconds) const {
    if (angular_velocity != 0) point = pivot + rotated(point - pivot, -angular_velocity * seconds);
    return point - velocity * seconds;
}

Vec2 Motion::after(Vec2 point, double seconds) const {
    point += velocity * seconds;
    return angular_velocity != 0 ? pivot + rotated(point - pivot, angular_velocity * seconds)
                                 : point;
}

void SurfaceList::add_box(const Box& box, const Surface& like) {
    const std::array corners{box.max, Vec2{box.min.x, box.max.y}, box.min,
                             Vec2{box.max.x, box.min.y}};
    Surface side = like;
    const std::size_t first = like.one_way && flipped_ ? 2 : 0;
    for (std::size_t i = first; i < (like.one_way ? first + 1 : corners.size()); ++i) {
        side.a = corners[i];
        side.b = corners[(i + 1) % corners.size()];
        add(side);
    }
}

bool SensorList::displace(const Sensor& sensor) {
    const auto count_of = [&](SensorKind kind) {
        return std::count_if(begin(), end(), [&](const Sensor& one) { return one.kind == kind; });
    };
    // A second hazard, ladder or goal says nothing new, but each custom sensor does.
    const auto worth = [](SensorKind kind, bool only_one) {
        return only_one ? 2 : (kind == SensorKind::custom ? 1 : 0);
    };
    Sensor* victim = nullptr;
    int least = worth(sensor.kind, count_of(sensor.kind) == 0);
    for (Sensor* other = end(); least > 0 && other != begin();) {
        --other;
        const int value = worth(other->kind, count_of(other->kind) == 1);
        if (value < least) std::tie(victim, least) = std::pair{other, value};
    }
    if (victim == nullptr) return FixedList::push(sensor);
    evict(victim, sensor);
    return true;
}

}  // namespace hangtime
