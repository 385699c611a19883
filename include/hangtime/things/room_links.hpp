#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <hangtime/stage/atlas.hpp>
#include <hangtime/stage/level.hpp>

namespace hangtime {

/// A door that leads to another room, or a key or switch that works something there.
struct RoomLink {
    enum class Kind : std::uint8_t { portal, flag };

    Kind kind = Kind::portal;
    std::size_t from_room = 0;
    Vec2 from{};  ///< The bottom middle of the object, in its room's tiles.
    std::size_t to_room = 0;
    Vec2 to{};
};

/// Follows references and flags over a whole world, so that `read_things` can take one room at a
/// time. It fills in `RoomInfo::abilities`, `Level::room` and each object's `links`, but keeps a
/// destination that is already set. Of the levels it needs only the objects. A link that leads
/// nowhere, and a flag with only one end, are added to their level's warnings.
HANGTIME_API std::vector<RoomLink> link_rooms(std::span<RoomInfo> rooms, std::span<Level> levels);

}  // namespace hangtime
