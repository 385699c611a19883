#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <hangtime/character/flip.hpp>
#include <hangtime/character/ropes_and_water.hpp>
#include <hangtime/things/adventure.hpp>

namespace hangtime::detail {

/// All that is constant about one level of an `Adventure`, whatever the tuning.
struct Room {
    /// Fails for a thing with a number that cannot be played.
    static Result<std::shared_ptr<const Room>> from(std::shared_ptr<const Level> source,
                                                    Things things);

    /// Where a mover is kept: among the level's platforms, or in `movers`.
    struct MoverPlace {
        bool clocked = false;
        std::uint32_t index = 0;
    };

    std::shared_ptr<const Level> source;
    Things things;

    /// The source without what the things replace, and with their pickups, zones and platforms.
    std::shared_ptr<const Level> level;
    std::vector<Prize> prizes;                 ///< For each of its pickups.
    std::vector<std::uint32_t> prize_pickups;  ///< The pickup of each key, then of each ability.
    Moves abilities;                           ///< All that they unlock.

    std::uint64_t layout = 0;  ///< For `AdventureState::layout`.

    Gates gates;
    Movers movers;
    std::vector<MoverPlace> mover_places;
    BoxIndex portals;
    RopesAndWater ropes_and_water;
    FlipZones flips;
    BoxIndex wake_zones;  ///< Where a resting crate must stay awake.

    Box reach;  ///< All that its terrain and things ever cover.
    bool has_things = false;
    /// Whether it has nothing but tiles and fixed shapes, and so need never be awake.
    bool only_terrain = false;
    RoomState at_rest;  ///< Its gates and movers while it sleeps.
};

}  // namespace hangtime::detail
