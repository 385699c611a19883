#pragma once

// A game's rooms on one sheet, for the search, the rating and pictures. World coordinates are tiles
// from the bottom left of the starting room, so in a lone level they are the level's own. Rooms of
// the other planes are laid out below the start's, clear of one another.

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <hangtime/stage/game.hpp>
#include <hangtime/things/things.hpp>

namespace hangtime {

/// The bottom left of a room, in world coordinates. It loads nothing.
HANGTIME_API Vec2 room_origin(const AnyGame& game, std::size_t room);

/// Every room of a game, loaded. It keeps the game alive, and is safe to share between threads.
class HANGTIME_API WorldLayout {
public:
    struct Room {
        std::string_view name{};
        Box bounds{};                    ///< In world coordinates.
        const Level* level = nullptr;    ///< As it is played.
        const Things* things = nullptr;  ///< Null unless the game has an `Adventure`.
        std::span<const std::uint32_t> neighbours{};
        std::size_t first_pickup = 0;  ///< The index of its first, for `pickup`.

        Vec2 origin() const { return bounds.min; }
    };
    /// A portal, with each end counted from its own room.
    struct Passage {
        std::size_t from_room = 0;
        Box entrance{};
        std::size_t to_room = 0;
        Vec2 exit{};
    };

    /// Fails if a room cannot be loaded or played. A game with no atlas has one room.
    static Result<WorldLayout> of(const AnyGame& game);

    /// In the order of the game's atlas.
    std::span<const Room> rooms() const { return rooms_; }
    std::size_t start() const { return start_; }
    std::span<const Passage> portals() const { return portals_; }
    /// The first room that holds a point in world coordinates, or else the nearest. On an edge
    /// between stacked rooms it is the upper one.
    std::size_t room_at(Vec2 point) const;
    bool has_goal() const;
    /// Pickups are counted through the rooms in order. Its bounds are in world coordinates.
    Pickup pickup(std::size_t index) const;

private:
    explicit WorldLayout(AnyGame game) : game_{std::move(game)} {}

    AnyGame game_;
    std::shared_ptr<const Level> lone_level_;
    std::vector<Room> rooms_;
    std::vector<Passage> portals_;
    std::size_t start_ = 0;
};

}  // namespace hangtime
