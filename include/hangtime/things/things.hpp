#pragma once

// What a designer places in a level beyond its terrain, as it is before play starts.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/character/move_list.hpp>
#include <hangtime/stage/atlas.hpp>
#include <hangtime/stage/level.hpp>

namespace hangtime {

/// Names a flag in any room and in any save. It is a hash of the name, in any letter case.
enum class FlagId : std::uint64_t { none };

/// Of the empty name it is `none`.
HANGTIME_API FlagId flag_id(std::string_view name);

/// Taken on touch. It sets its flag for good.
struct Key {
    Box bounds{};
    FlagId flag{};
};

/// A player or a crate that touches it sets its flag.
struct Switch {
    Box bounds{};
    FlagId flag{};
    double seconds = 0;  ///< For which the flag outlasts the last touch. 0 is for good.
};

/// Solid until its flag is set. It never closes on a body.
struct Door {
    Box bounds{};
    FlagId flag{};
    bool inverted = false;  ///< Solid while the flag is set, instead.
};

/// Its moves start locked. It is taken on touch, and unlocks them for every player.
struct Ability {
    Box bounds{};
    Moves moves{};
    std::string name{};  ///< A tuning group, such as "dash", or "air_jump".
};

/// A block that falls away once it is stood on. It never comes back around a body.
struct Crumble {
    Box bounds{};
    double delay = 0.5;  ///< Seconds from the first step on it.
    double returns = 2;  ///< Seconds for which it is gone. 0 is for good.
};

/// A platform or a hazard on a path.
struct Mover {
    Shape shape{};
    PlatformPath path{};
    FlagId flag{};        ///< With one, it moves only while that is set.
    bool hazard = false;  ///< It kills, and blocks nothing.
};

/// Teleports a player who comes into it.
struct Portal {
    Box bounds{};
    Vec2 to{};  ///< Where the feet are put, in the room that it leads to.
    /// The id or name of the room that it leads to. Empty is its own.
    std::string room{};
};

enum class ActorKind : std::uint8_t { walker, hopper, thorny };

struct ActorSpawn {
    ActorKind kind = ActorKind::walker;
    Vec2 feet{};
};

/// A level's things. Lengths are in tiles.
struct HANGTIME_API Things {
    /// `read_things` leaves out what is past these, with a warning.
    static constexpr std::size_t max_things = 65536;
    static constexpr std::size_t max_bodies = 4096;  ///< Crates and actors together.
    static constexpr std::size_t max_zones = 16384;
    static constexpr std::size_t max_path_points = 1 << 20;  ///< Over all paths.

    /// The name of each flag that a thing here uses, once.
    std::vector<std::string> flags{};

    std::vector<Key> keys{};
    std::vector<Switch> switches{};
    std::vector<Door> doors{};
    std::vector<Ability> abilities{};
    std::vector<Crumble> crumbles{};
    std::vector<Mover> movers{};
    std::vector<Portal> portals{};
    std::vector<Box> crates{};
    std::vector<ActorSpawn> actors{};
    std::vector<Rope> ropes{};
    std::vector<Box> pools{};
    std::vector<Shape> flips{};  ///< Where down is up.
    std::vector<Zone> zones{};
    /// Whether players stand on and block one another.
    bool solid_players = false;

    /// What a bare `Stage` makes of the same objects, which these replace.
    std::vector<LevelPart> replaced{};
    /// Links that lead nowhere, doors that nothing opens and the like, each with its place.
    Warnings warnings{};

    /// Whether a bare `Stage` plays the level just the same.
    bool empty() const;
    /// The id of a flag, which is added to `flags` if it is new.
    FlagId flag(std::string_view name);
};

/// The moves that an ability of this name unlocks; none if it names no move.
HANGTIME_API Moves ability_moves(std::string_view name, const MoveList& moves = {});
/// Every name that it knows.
HANGTIME_API std::vector<std::string> ability_names(const MoveList& moves = {});

/// The things that a level's objects stand for. An ability may name any move in `moves`.
HANGTIME_API Things read_things(const Level& level, const MoveList& moves = {});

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
