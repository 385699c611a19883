#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <hangtime/base/events.hpp>
#include <hangtime/world/mover.hpp>
#include <hangtime/world/world.hpp>

/// Queries for game code. They work on every world, and allocate nothing.
namespace hangtime {

struct QueryFilter {
    Layers mask = all_layers;
    bool one_way = true;  ///< Whether one-way platforms stop a cast that comes from above.
    double rewind = 0;    ///< See moving surfaces where they were this many seconds ago.
};

struct Hit {
    double fraction = 0;  ///< How much of the motion was made, from 0 to 1.
    Contact contact{};
    Vec2 velocity{};  ///< Of the surface at the contact, in tiles/s.
};

/// The first surface on the line from `from` to `from + motion`.
HANGTIME_API std::optional<Hit> ray_cast(const World& world, Vec2 from, Vec2 motion,
                                         const QueryFilter& filter = {});

/// The first surface that a box would meet. One that it slides along, or already overlaps, is no
/// hit.
HANGTIME_API std::optional<Hit> box_cast(const World& world, const Box& box, Vec2 motion,
                                         const QueryFilter& filter = {});

/// Whether any of the box is inside a solid. Touching is not overlapping, and one-way platforms
/// never count.
HANGTIME_API bool overlaps(const World& world, const Box& box, const QueryFilter& filter = {});

/// The sensors that the box overlaps by more than a touch.
HANGTIME_API SensorList sensors_in(const World& world, const Box& box, Layers mask = all_layers);

/// Turns "which sensors is the body in" into `enter` and `leave` events. It is trivially copyable.
///
///     tracker.update(sensors_in(world, hero.body.bounds()), {.tick = hero.tick}, events);
struct HANGTIME_API SensorTracker {
    /// The ids of the sensors that it is in, then zeros. One more is entered once there is room,
    /// and until then counts in `Events::dropped` on each update.
    std::array<std::uint32_t, SensorList::capacity> inside{};

    /// Each event is a copy of `like`, with its type and the sensor's id filled in.
    void update(const SensorList& now, EventRecord like, Events& events);
};

}  // namespace hangtime
