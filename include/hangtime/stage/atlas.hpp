#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/containers.hpp>
#include <hangtime/stage/level.hpp>

namespace hangtime {

/// Where a room lies in a world, and what must be known of it before it is loaded.
struct RoomInfo {
    std::string name{};  ///< An LDtk level's identifier, a map's stem.
    Vec2 position{};     ///< Of its bottom left corner, in tiles, y up.
    Vec2 size{};         ///< In tiles.
    int plane = 0;       ///< Rooms join at their edges only within one plane.
    std::string id{};    ///< What references name it by: an LDtk `iid`, a map's path.
    /// The `Ability::name` of each of its abilities, whose moves start locked everywhere. If it is
    /// not set, an `Adventure` loads the room at the start to find out.
    std::optional<std::vector<std::string>> abilities{};

    Box bounds() const { return {position, position + size}; }
};

/// Names a room in a save or a ghost, however rooms are added or reordered. It is a hash of the
/// name. The only room of a lone level has `none`.
enum class RoomKey : std::uint64_t { none };

/// The rooms of a world. It is constant, cheap to copy and safe to share between threads, and each
/// level is loaded on first use.
class HANGTIME_API Atlas {
public:
    static constexpr std::size_t max_rooms = 65536;

    /// It is called at most once for each room, and never by two threads at once.
    using Loader = std::function<Result<Level>(std::size_t room)>;
    using RoomList = FixedList<std::uint32_t, 32>;

    static Result<Atlas> from(std::vector<RoomInfo> rooms, Loader load, std::size_t start = 0);
    /// A world of one room.
    static Atlas of(std::shared_ptr<const Level> level, std::string name = {});

    std::span<const RoomInfo> rooms() const;
    /// The room in which play starts.
    std::size_t start() const;
    /// The room with that id, or else the first with that name.
    std::optional<std::size_t> find(std::string_view name_or_id) const;
    RoomKey key(std::size_t room) const;
    /// For `RoomKey::none` it is the start.
    std::optional<std::size_t> find(RoomKey key) const;

    /// Those that touch or overlap it, if only at a corner, in order.
    std::span<const std::uint32_t> neighbours(std::size_t room) const;
    /// The other rooms of its plane that touch `area`, which counts from its bottom left, in order.
    /// It allocates nothing.
    RoomList rooms_near(std::size_t room, const Box& area) const;
    /// Where the bottom left of `other` is, counted from that of `room`.
    Vec2 offset(std::size_t room, std::size_t other) const;

    /// A failure names the room, and is the same each time.
    Result<std::shared_ptr<const Level>> level(std::size_t room) const;
    /// Whether its level is in memory.
    bool loaded(std::size_t room) const;
    /// Returns the first failure.
    Result<> load_all() const;

private:
    struct Shared;

    explicit Atlas(std::shared_ptr<Shared> shared) : shared_{std::move(shared)} {}

    std::shared_ptr<Shared> shared_;
};

}  // namespace hangtime
