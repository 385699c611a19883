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
    /// The ids of the sensors that it is in, then zeros. A ninth is entered once there is room.
    std::array<std::uint32_t, 8> inside{};

    /// Each event is a copy of `like`, with its type and the sensor's id filled in.
    void update(const SensorList& now, EventRecord like, Events& events);
};

}  // namespace hangtime
