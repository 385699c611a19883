#pragma once

#include <algorithm>
#include <vector>

#include <hangtime/character/step.hpp>
#include <hangtime/input/input.hpp>
#include <hangtime/world/tile_map.hpp>

#include "support/printers.hpp"

namespace hangtime::test {

inline const Controls idle{};
inline const Controls left{Button::left};
inline const Controls right{Button::right};
inline const Controls leap{Button::jump};
inline const Controls leap_right{{Button::right, Button::jump}};

/// A floor 400 tiles long, with its top at y = 1.
const TileMap& flat_ground();

int count_of(const std::vector<EventRecord>& events, Event type);

/// Steps a character, and remembers its events and its highest point.
struct Runner {
    Runner(const World& place, Vec2 feet, const Tuning& tuning = {}, int tick_rate = 60);

    /// Holds the controls for some ticks.
    Runner& hold(Ticks ticks, const Controls& controls = {});
    /// Holds the controls until the event; fails the test if it does not come in a minute.
    Runner& until(Event event, const Controls& controls = {});
    void tick(const Input& input);

    int count(Event event) const { return count_of(events, event); }
    /// The first event of that type; fails the test if there is none.
    EventRecord first(Event event) const;
    Vec2 position() const { return hero.body.position; }
    Vec2 velocity() const { return hero.body.total_velocity(); }
    bool grounded() const { return hero.body.grounded; }

    const World* world;
    Rules rules;
    Character hero;
    Buttons held;
    std::vector<EventRecord> events;
    double highest;
};

}  // namespace hangtime::test
