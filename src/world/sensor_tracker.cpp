#include <algorithm>
#include <utility>

#include <hangtime/world/sensor_tracker.hpp>

namespace hangtime {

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
        if (count == inside.size() ||
            std::find(inside.begin(), inside.end(), sensor.id) != inside.end())
            continue;
        inside[count++] = sensor.id;
        emit(Event::enter, sensor.id);
    }
}

}  // namespace hangtime
