#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/analysis/world_layout.hpp>
#include <hangtime/things/adventure.hpp>

namespace hangtime {
namespace {

/// Tiles between the rooms of one plane and those of the next.
constexpr double plane_gap = 8;

/// For each plane, what to add to a room's position to get world coordinates. The other planes go
/// in rows below the start's, about as wide as they are high in all.
std::map<int, Vec2> plane_shifts(const Atlas& atlas) {
    std::map<int, Box> extents;
    for (const RoomInfo& room : atlas.rooms()) {
        Box& extent = extents.try_emplace(room.plane, room.bounds()).first->second;
        extent = extent.joined(room.bounds());
    }
    const RoomInfo& start = atlas.rooms()[atlas.start()];
    const Box first = extents[start.plane].moved(Vec2{} - start.position);
    double area = 0;
    for (const auto& [plane, extent] : extents)
        area += (extent.size().x + plane_gap) * (extent.size().y + plane_gap);
    const double right = first.min.x + std::max(first.size().x, std::sqrt(2 * area));

    std::map<int, Vec2> shifts{{start.plane, Vec2{} - start.position}};
    Vec2 corner{first.min.x, first.min.y - plane_gap};  // The top left of the next.
    double bottom = corner.y;
    for (const auto& [plane, extent] : extents) {
        if (plane == start.plane) continue;
        if (corner.x > first.min.x && corner.x + extent.size().x > right)
            corner = {first.min.x, bottom - plane_gap};
        const Vec2 shift = corner - Vec2{extent.min.x, extent.max.y};
        shifts[plane] = {std::round(shift.x), std::round(shift.y)};
        bottom = std::min(bottom, corner.y - extent.size().y);
        corner.x += extent.size().x + plane_gap;
    }
    return shifts;
}

/// Empty if it leads nowhere.
std::optional<WorldLayout::Passage> passage_of(const Atlas& atlas, std::size_t room,
                                               const Portal& portal) {
    const std::optional<std::size_t> to = portal.room.empty() ? room : atlas.find(portal.room);
    if (!to) return std::nullopt;
    return WorldLayout::Passage{room, portal.bounds, *to, portal.to};
}

}  // namespace

Vec2 room_origin(const AnyGame& game, std::size_t room) {
    const Atlas* atlas = game.facts().atlas;
    if (atlas == nullptr) return {};
    const RoomInfo& info = atlas->rooms()[room];
    const RoomInfo& start = atlas->rooms()[atlas->start()];
    return info.plane == start.plane ? info.position - start.position
                                     : info.position + plane_shifts(*atlas)[info.plane];
}

Result<WorldLayout> WorldLayout::of(const AnyGame& game) {
    WorldLayout world{game};
    const Adventure* adventure = game.facts().adventure;
    if (adventure == nullptr) {
        world.lone_level_ = game.level();
        world.rooms_.push_back(
            {.bounds = {{}, world.lone_level_->size}, .level = world.lone_level_.get()});
        return world;
    }
    const Atlas& atlas = adventure->atlas();
    for (std::size_t room = 0; room < atlas.rooms().size(); ++room) {
        if (const Result<> loaded = adventure->load_room(room); !loaded) return loaded.error();
    }
    std::map<int, Vec2> shifts = plane_shifts(atlas);
    world.start_ = atlas.start();
    std::size_t pickups = 0;
    for (std::size_t room = 0; room < atlas.rooms().size(); ++room) {
        const RoomInfo& info = atlas.rooms()[room];
        const Level& level = adventure->stage_in(room)->level();
        const Things& things = *adventure->things_in(room);
        world.rooms_.push_back({info.name, info.bounds().moved(shifts[info.plane]), &level, &things,
                                atlas.neighbours(room), pickups});
        pickups += level.pickups.size();
        for (const Portal& portal : things.portals) {
            if (const std::optional<Passage> passage = passage_of(atlas, room, portal))
                world.portals_.push_back(*passage);
        }
    }
    return world;
}

std::size_t WorldLayout::room_at(Vec2 point) const {
    std::size_t nearest = start_;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t room = 0; room < rooms_.size() && least > 0; ++room) {
        // Feet on a shared edge are in the room above.
        const Box box = rooms_[room].bounds.moved({0, -1e-6});
        const double distance = length({std::max({box.min.x - point.x, point.x - box.max.x, 0.0}),
                                        std::max({box.min.y - point.y, point.y - box.max.y, 0.0})});
        if (distance >= least) continue;
        least = distance;
        nearest = room;
    }
    return nearest;
}

bool WorldLayout::has_goal() const {
    return std::any_of(rooms_.begin(), rooms_.end(),
                       [](const Room& room) { return !find_goals(*room.level).empty(); });
}

Pickup WorldLayout::pickup(std::size_t index) const {
    const Room& room = *std::prev(std::partition_point(
        rooms_.begin(), rooms_.end(), [&](const Room& one) { return one.first_pickup <= index; }));
    HANGTIME_ASSERT(index - room.first_pickup < room.level->pickups.size());
    Pickup pickup = room.level->pickups[index - room.first_pickup];
    pickup.bounds = pickup.bounds.moved(room.origin());
    return pickup;
}

}  // namespace hangtime
