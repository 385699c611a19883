#pragma once

#include <array>
#include <cstdint>

#include <hangtime/base/events.hpp>
#include <hangtime/world/world.hpp>

namespace hangtime {

/// Turns "which sensors is the body in" into `enter` and `leave` events. It is plain state.
///
///     tracker.update(sensors_in(world, hero.body.bounds()), {.tick = hero.tick}, events);
struct SensorTracker {
    /// The ids of the sensors that it is in, then zeros. One more is entered once there is room,
    /// and until then counts in `Events::dropped` on each update.
    std::array<std::uint32_t, SensorList::capacity> inside{};

    /// Each event is a copy of `like`, with its type and the sensor's id filled in.
    void update(const SensorList& now, EventRecord like, Events& events);
};

}  // namespace hangtime
