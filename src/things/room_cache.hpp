#pragma once

// The rooms of an `Adventure`, each made ready when play first comes near it.

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/lazy.hpp"
#include "things/room.hpp"

namespace hangtime::detail {

/// A room under one tuning.
struct TunedRoom {
    static Result<TunedRoom> from(std::shared_ptr<const Room> room, const Rules& rules,
                                  Moves locked);
    Result<TunedRoom> retuned(const Tuning& tuning, int tick_rate) const;

    std::shared_ptr<const Room> room;
    Stage stage;
    Actors actors;
};

/// What lies around a room. Lengths count from its bottom left.
struct Border {
    struct Neighbour {
        std::uint32_t room = 0;
        std::uint32_t tag = 0;
        Box reach{};    ///< All that its terrain and things ever cover.
        Vec2 offset{};  ///< Of its bottom left.
    };
    struct RopeSource {
        std::uint32_t room = 0;
        std::uint32_t index = 0;
    };

    /// The ids of another room's surfaces and sensors are XORed with its tag, which lies in these
    /// bits: above any index, and below those that tell kinds of thing apart.
    static constexpr std::uint32_t tag_unit = 1U << 20;
    static constexpr std::uint32_t tag_bits = 63 * tag_unit;
    /// Tiles and players belong to no room.
    static bool takes_tag(std::uint32_t id) {
        return id != 0 && id < TileMap::first_sensor_id &&
               id - Crowd::first_id >= StageState::max_players;
    }

    /// It is 0 for the room itself. Rooms that do not touch this one share `tag_bits`.
    std::uint32_t tag_of(std::size_t other) const {
        if (other == room) return 0;
        const Neighbour* known = neighbour(other);
        return known != nullptr ? known->tag : tag_bits;
    }
    /// Null for a room that does not touch this one.
    const Neighbour* neighbour(std::size_t other) const {
        const std::uint8_t hint = hints[other % hints.size()];
        if (hint < neighbours.size() && neighbours[hint].room == other) return &neighbours[hint];
        return search(other);
    }
    const Neighbour* search(std::size_t other) const;
    /// The room whose tag an id has, if that says.
    std::optional<std::uint32_t> owner_of(std::uint32_t id) const;
    bool adjoins(std::size_t other) const { return tag_of(other) != tag_bits; }

    std::uint32_t room = 0;
    std::vector<Neighbour> neighbours;  ///< In order.
    /// Where a room most likely is in `neighbours`, by the low bits of its index.
    std::array<std::uint8_t, 64> hints{};
    bool near_portals = false;  ///< Whether a neighbour has a portal.
    Box bounds;
    Box inner;    ///< Nothing of another room reaches into it.
    Box covered;  ///< No room but the neighbours touches it.
    /// Walls that keep actors and crates from walking into a neighbour.
    std::vector<Surface> fences;
    RoomSettings settings;

    // The room's own, followed by its neighbours'.
    RopesAndWater ropes_and_water;
    std::vector<RopeSource> ropes;
    FlipZones flips;
};

/// Where a portal puts the feet.
struct Destination {
    std::uint32_t room = 0;
    Vec2 feet{};
};

/// It is constant to its users, and safe to share between threads.
class RoomCache {
public:
    /// `locked` start locked in every room.
    RoomCache(Atlas atlas, TunedRoom first, Moves locked);
    /// The rooms of `before`, under the tuning of `first`.
    RoomCache(const std::shared_ptr<const RoomCache>& before, TunedRoom first);

    /// Loads the first room, and those that do not list their abilities.
    static Result<std::shared_ptr<const RoomCache>> from(const Atlas& atlas, const Tuning& tuning,
                                                         int tick_rate);

    const Atlas& atlas() const { return atlas_; }
    bool is_lone() const { return lone_; }
    /// The room in which play starts.
    const TunedRoom& first() const { return first_; }

    /// Loads it if need be. Null if that fails.
    const TunedRoom* find(std::size_t room) const {
        if (room == start_) return &first_;
        const Result<TunedRoom>* known = rooms_.peek(room);
        const Result<TunedRoom>& tuned = known != nullptr ? *known : loaded(room);
        return tuned ? &*tuned : nullptr;
    }
    /// For a room that is known to load.
    const TunedRoom& operator[](std::size_t room) const {
        const TunedRoom* found = find(room);
        HANGTIME_ASSERT(found != nullptr);
        return *found;
    }
    Result<> load(std::size_t room) const;

    /// Of a room that loads. It loads the neighbours.
    const Border& border(std::size_t room) const {
        const Border* known = original().borders_.peek(room);
        return known != nullptr ? *known : original().make_border(room);
    }
    /// A room that loads, as it is before play.
    const RoomState& fresh(std::size_t room) const;

    /// The other rooms that reach `area`, with any that failed to load.
    Atlas::RoomList near(const Border& border, const Box& area) const;

    /// What to add to a position in `other` to count it from the border's room.
    Vec2 offset(const Border& border, std::size_t other) const {
        const Border::Neighbour* known = border.neighbour(other);
        return known != nullptr ? known->offset : atlas_.offset(border.room, other);
    }

    /// Empty, with a `problem`, if that is not there or does not load.
    std::optional<Destination> destination(std::size_t room, std::size_t portal) const;

    /// The first that play has met.
    Result<> problem() const;

private:
    const RoomCache& original() const { return original_ ? *original_ : *this; }
    const Result<TunedRoom>& loaded(std::size_t room) const;
    Result<TunedRoom> read(std::size_t room) const;
    Result<TunedRoom> retune(std::size_t room) const;
    void note(const Problem& problem) const;
    Problem in_room(Problem problem, std::size_t room) const;
    const Border& make_border(std::size_t room) const;

    Atlas atlas_;
    TunedRoom first_;
    Moves locked_;
    std::size_t start_ = atlas_.start();
    bool lone_ = atlas_.rooms().size() == 1;
    /// After a retune, the cache that reads levels and keeps what no tuning changes.
    std::shared_ptr<const RoomCache> original_;

    mutable std::recursive_mutex mutex_;
    LazyList<Result<TunedRoom>> rooms_{atlas_.rooms().size()};
    LazyList<RoomState> fresh_{atlas_.rooms().size()};
    LazyList<Border> borders_{original_ ? 0 : atlas_.rooms().size()};
    Lazy<Problem> problem_;
};

}  // namespace hangtime::detail
