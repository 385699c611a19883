#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <hangtime/base/containers.hpp>
#include <hangtime/base/geometry.hpp>

namespace hangtime {

enum class Move : std::uint8_t;

enum class Event : std::uint8_t {
    // For a game's own moves. Each move has all eight, as `EventRecord::move` tells them apart.
    custom1,
    custom2,
    custom3,
    custom4,
    custom5,
    custom6,
    custom7,
    custom8,

    jump,      ///< Strength: the launch speed.
    air_jump,  ///< Strength: the launch speed.
    land,      ///< Strength: the falling speed.
    bonk,      ///< The head hit a ceiling. Strength: the rising speed.
    bump,      ///< The body met a wall. Strength: the speed lost.
    crush,     ///< Something that moves left no room for the body.
    stuck,     ///< The body is inside a solid, too deep to be moved out.
    drop,      ///< Down through a one-way platform.
    bounce,    ///< Strength: the speed of the rebound.
    enter,     ///< The id is the sensor's.
    leave,
    wall_jump,  ///< Off a wall, or up it from a climb. Strength: the launch speed.
    wall_slide,
    fast_fall,
    grab,  ///< Of a wall, a ledge or a ladder.
    crouch,
    dash,     ///< It starts to move, after any freeze. Strength: its speed.
    wind_up,  ///< A strike begins. Strength: its number in the chain, from 1.
    strike,   ///< Its first active tick. Strength: the same.
    spring,   ///< The id is the spring's index.
    die,      ///< By a hazard, a crush or a fall.
    respawn,  ///< The body was teleported: cut the camera.
    goal,
    checkpoint,  ///< A new one was touched. The id is its index.
    pickup,      ///< The id is its index.
    hit,         ///< A strike landed. The id is the target's. Strength: a pogo's speed, or 0.
    hurt,        ///< The character took a hit. The id is the attacker's.
    stomp,       ///< It bounced off an actor. The id is the actor's index.
    defeat,      ///< An actor is gone. The id is its index, and the position its feet.
    switch_on,   ///< A switch was pressed. The id is its index.
    flag_on,     ///< The id is the flag's index in `Things::flags`.
    flag_off,    ///< Its time ran out. The id is the same.
    crumble,     ///< A block fell away. The id is its index, and the position its middle.
    portal,      ///< The body was teleported: cut the camera. The id is the portal's index.
    splash,      ///< Into water or out of it. Strength: the vertical speed, up being positive.
    flip,        ///< Its gravity turned over. The id is 1 if it is now flipped, or else 0.
    room,        ///< Play has moved to another room, whose index is the id.
};

/// The name that traces use: "jump".
HANGTIME_API std::string_view event_name(Event event);

/// Something that happened in a tick, for sound, dust and shake to react to.
struct EventRecord {
    Event type{};
    std::uint8_t actor = 0;  ///< Which player of a stage it happened to.
    std::int32_t tick = 0;
    Vec2 position{};             ///< The body's feet, in tiles.
    double strength = 0;         ///< See the event.
    std::uint32_t id = 0;        ///< The surface, sensor or target concerned.
    std::optional<Move> move{};  ///< Set if one of the game's own moves emitted it.
    /// In a world, the room in whose lists the id is an index, which at an edge may be a neighbour.
    /// The position always counts from the room that the state is in after the tick.
    std::uint16_t room = 0;
};

/// The events of one tick, in order. Of more than 64 the least important are dropped, and
/// `dropped()` counts them: `die`, `respawn`, `room` and `goal` always get through.
struct HANGTIME_API Events : FixedList<EventRecord, 64> {
    Events() {}  // NOLINT(modernize-use-equals-default): as in FixedList

    /// Returns false if this event is the one that was dropped.
    bool push(const EventRecord& event) {
        return full() ? displace(event) : FixedList::push(event);
    }

    /// The first of that type, or null.
    const EventRecord* find(Event type) const {
        for (const EventRecord& event : *this) {
            if (event.type == type) return &event;
        }
        return nullptr;
    }
    bool has(Event type) const { return find(type) != nullptr; }
    /// The first of that type from one of the game's own moves, or null.
    const EventRecord* find(Event type, Move move) const {
        for (const EventRecord& event : *this) {
            if (event.type == type && event.move == move) return &event;
        }
        return nullptr;
    }

private:
    bool displace(const EventRecord& event);
};

}  // namespace hangtime
