#include <algorithm>
#include <tuple>
#include <utility>

#include <hangtime/world/queries.hpp>

namespace hangtime {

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
        inside[count++] = sensor.id;
        emit(Event::enter, sensor.id);
    }
    events.add_dropped(now.dropped());
}

}  // namespace hangtime
