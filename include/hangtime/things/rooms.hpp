#pragma once

// What an `Adventure` keeps of the rooms that play is not in, and the settings that govern it.

#include <cstdint>
#include <vector>

#include <hangtime/stage/atlas.hpp>
#include <hangtime/things/actors.hpp>
#include <hangtime/things/crates.hpp>
#include <hangtime/things/movers.hpp>

namespace hangtime {

/// What can stay as it was left when play leaves a room.
enum class Persist : std::uint8_t { enemies, crates, crumbles, movers };

/// What a room's properties `persist` and `respawn` say.
struct RoomSettings {
    Flags<Persist> persist{};  ///< All else resets.
    /// The first fixed ground that a player stands on in the room becomes its checkpoint.
    bool respawn_at_entrance = false;
    Warnings warnings{};  ///< For words that mean nothing here.
};

/// A property that the level lacks keeps its value in `usual`.
HANGTIME_API RoomSettings read_room_settings(const Level& level, const RoomSettings& usual = {});

/// A room other than the current one. The fields are as in `AdventureState`, and its positions
/// count from its own bottom left.
struct RoomState {
    std::uint32_t room = 0;
    RoomKey room_key{};
    std::uint64_t layout = 0;
    TakenPickups taken{};
    GateState gates{};
    std::vector<MoverClock> movers{};
    std::vector<Actor> actors{};
    Crates crates{};
};

/// A `TakenPickups::word` of a room that is not awake.
struct TakenInRoom {
    RoomKey room_key{};
    std::uint8_t word = 0;
    std::uint64_t bits = 0;  ///< Never 0.
    std::uint64_t layout = 0;
};

namespace detail {

class Crossings;

/// The other rooms whose things run: those that a player is near, or has only just left. It keeps
/// the storage of those that have gone, which a copy leaves out.
class HANGTIME_API AwakeRooms {
public:
    static constexpr std::size_t capacity = 16;

    AwakeRooms() = default;
    AwakeRooms(const AwakeRooms& other) { *this = other; }
    AwakeRooms(AwakeRooms&& other) noexcept;
    AwakeRooms& operator=(const AwakeRooms& other);
    AwakeRooms& operator=(AwakeRooms&& other) noexcept;
    ~AwakeRooms() = default;

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    RoomState* begin() { return slots_.data(); }
    RoomState* end() { return begin() + size_; }
    const RoomState* begin() const { return slots_.data(); }
    const RoomState* end() const { return begin() + size_; }
    /// Null if that room is not awake.
    const RoomState* find(std::size_t room) const;

    /// New items are `RoomState{}`. It stops at the capacity.
    void resize(std::size_t size);

private:
    friend class Crossings;

    std::vector<RoomState> slots_;
    std::size_t size_ = 0;
};

/// A player's checkpoint, counted from the bottom left of the room that it is in.
struct RoomCheckpoint {
    RoomKey room_key{};
    Vec2 feet{};
};

}  // namespace detail

HANGTIME_API void describe(StateTable& table, RoomState& room);
HANGTIME_API void describe(StateTable& table, TakenInRoom& taken);
HANGTIME_API void describe(StateTable& table, detail::RoomCheckpoint& checkpoint);

}  // namespace hangtime
