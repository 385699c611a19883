#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include <hangtime/base/hash.hpp>
#include <hangtime/stage/atlas.hpp>
#include <hangtime/world/box_index.hpp>

#include "base/lazy.hpp"

namespace hangtime {
namespace {

/// Tiles. Rooms that are this close touch, as a place in pixels may not divide exactly.
constexpr double room_touch = 1e-6;

RoomKey room_key_of(std::string_view text) {
    Hasher hasher;
    for (const char letter : text) hasher.add(static_cast<unsigned char>(letter));
    return static_cast<RoomKey>(hasher.value() | 1);
}

Result<> check_rooms(std::span<const RoomInfo> rooms, std::size_t start) {
    if (rooms.size() > Atlas::max_rooms)
        return Problem{"the world has more rooms than the limit of " +
                       std::to_string(Atlas::max_rooms)};
    if (start >= rooms.size()) return Problem{"the world has no room to start in"};
    const Box playable = Box{}.grown(ShapeWorld::max_coordinate);
    for (const RoomInfo& room : rooms) {
        if (playable.contains(room.position) && playable.contains(room.size) && room.size.x >= 0 &&
            room.size.y >= 0)
            continue;
        return Problem{"room '" + room.name +
                       "' is out of range: its place and size are within a million tiles, and its "
                       "size is not negative"};
    }
    return {};
}

}  // namespace

struct Atlas::Shared {
    struct Plane {
        std::vector<std::uint32_t> rooms;
        BoxIndex index;
    };
    struct Entry {
        RoomKey key{};
        const Plane* plane = nullptr;
        detail::Lazy<std::vector<std::uint32_t>> neighbours;
        detail::Lazy<Result<std::shared_ptr<const Level>>> level;
    };

    Shared(std::vector<RoomInfo> all, Loader loader, std::size_t first)
        : rooms{std::move(all)}, load{std::move(loader)}, start{first}, entries(rooms.size()) {
        index_places();
        index_names();
    }

    void index_places() {
        for (std::uint32_t room = 0; room < rooms.size(); ++room) {
            Plane& plane = planes[rooms[room].plane];
            plane.rooms.push_back(room);
            entries[room].plane = &plane;
        }
        for (auto& [number, plane] : planes) {
            std::vector<Box> boxes;
            for (const std::uint32_t room : plane.rooms)
                boxes.push_back(rooms[room].bounds().grown(room_touch));
            plane.index = BoxIndex{boxes};
        }
    }

    /// Rooms that share a name are told apart by their ids, and failing that by their order.
    void index_names() {
        std::unordered_map<std::string_view, int> uses;
        for (std::size_t room = 0; room < rooms.size(); ++room) {
            if (!rooms[room].id.empty()) by_name.try_emplace(rooms[room].id, room);
            ++uses[rooms[room].name];
        }
        for (std::size_t room = 0; room < rooms.size(); ++room) {
            const RoomInfo& info = rooms[room];
            by_name.try_emplace(info.name, room);
            const std::string text = uses[info.name] > 1 ? info.name + '\n' + info.id : info.name;
            RoomKey key = room_key_of(text);
            if (by_key.contains(key)) key = room_key_of(text + '\n' + std::to_string(room));
            by_key.try_emplace(key, room);
            if (rooms.size() > 1) entries[room].key = key;
        }
        by_key[RoomKey::none] = start;
    }

    template <class Visit>
    void each_other(std::size_t room, const Box& area, const Visit& visit) const {
        const Plane& plane = *entries[room].plane;
        plane.index.each(area, [&](std::uint32_t index) {
            if (plane.rooms[index] != room) visit(plane.rooms[index]);
        });
    }

    std::vector<RoomInfo> rooms;
    Loader load;
    std::size_t start;
    std::vector<Entry> entries;
    std::map<int, Plane> planes;
    std::unordered_map<std::string_view, std::size_t> by_name;
    std::unordered_map<RoomKey, std::size_t> by_key;
    std::mutex loading;
    std::mutex listing;
};

Result<Atlas> Atlas::from(std::vector<RoomInfo> rooms, Loader load, std::size_t start) {
    HANGTIME_ASSERT(load != nullptr);
    if (const Result<> checked = check_rooms(rooms, start); !checked) return checked.error();
    return Atlas{std::make_shared<Shared>(std::move(rooms), std::move(load), start)};
}

Atlas Atlas::of(std::shared_ptr<const Level> level, std::string name) {
    HANGTIME_ASSERT(level != nullptr);
    std::vector<RoomInfo> rooms{{.name = std::move(name), .size = level->size}};
    const auto shared = std::make_shared<Shared>(std::move(rooms), nullptr, 0);
    shared->entries[0].level.get(shared->loading, [&] { return Result{std::move(level)}; });
    return Atlas{shared};
}

std::span<const RoomInfo> Atlas::rooms() const {
    return shared_->rooms;
}

std::size_t Atlas::start() const {
    return shared_->start;
}

std::optional<std::size_t> Atlas::find(std::string_view name_or_id) const {
    const auto found = shared_->by_name.find(name_or_id);
    return found != shared_->by_name.end() ? std::optional{found->second} : std::nullopt;
}

RoomKey Atlas::key(std::size_t room) const {
    HANGTIME_ASSERT(room < rooms().size());
    return shared_->entries[room].key;
}

std::optional<std::size_t> Atlas::find(RoomKey key) const {
    const auto found = shared_->by_key.find(key);
    return found != shared_->by_key.end() ? std::optional{found->second} : std::nullopt;
}

std::span<const std::uint32_t> Atlas::neighbours(std::size_t room) const {
    HANGTIME_ASSERT(room < rooms().size());
    return shared_->entries[room].neighbours.get(shared_->listing, [&] {
        std::vector<std::uint32_t> found;
        shared_->each_other(room, rooms()[room].bounds(),
                            [&](std::uint32_t other) { found.push_back(other); });
        std::sort(found.begin(), found.end());
        return found;
    });
}

Atlas::RoomList Atlas::rooms_near(std::size_t room, const Box& area) const {
    HANGTIME_ASSERT(room < rooms().size());
    RoomList found;
    shared_->each_other(room, area.moved(rooms()[room].position),
                        [&](std::uint32_t other) { found.push(other); });
    std::sort(found.begin(), found.end());
    return found;
}

Vec2 Atlas::offset(std::size_t room, std::size_t other) const {
    HANGTIME_ASSERT(room < rooms().size() && other < rooms().size());
    return rooms()[other].position - rooms()[room].position;
}

Result<std::shared_ptr<const Level>> Atlas::level(std::size_t room) const {
    HANGTIME_ASSERT(room < rooms().size());
    const auto load = [&]() -> Result<std::shared_ptr<const Level>> {
        Result<Level> level = shared_->load(room);
        if (level) return std::make_shared<const Level>(std::move(*level));
        Problem problem = level.error();
        problem.message += " (in room '" + rooms()[room].name + "')";
        return problem;
    };
    return shared_->entries[room].level.get(shared_->loading, load);
}

bool Atlas::loaded(std::size_t room) const {
    HANGTIME_ASSERT(room < rooms().size());
    const auto* level = shared_->entries[room].level.peek();
    return level != nullptr && level->ok();
}

Result<> Atlas::load_all() const {
    for (std::size_t room = 0; room < rooms().size(); ++room) {
        if (const auto made = level(room); !made) return made.error();
    }
    return {};
}

}  // namespace hangtime
