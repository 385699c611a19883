#include "things/room_cache.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/inlining.hpp"

namespace hangtime::detail {
namespace {

/// Tiles within which rooms touch, as in the atlas.
constexpr double border_touch = 2e-6;
/// Tiles around a room in which its neighbours are looked for without the atlas.
constexpr double border_depth = 4;
constexpr std::uint32_t neighbour_tags = Border::tag_bits / Border::tag_unit - 1;

Result<std::shared_ptr<const Room>> read_room(const Atlas& atlas, std::size_t room,
                                              const MoveList& moves) {
    const Result<std::shared_ptr<const Level>> level = atlas.level(room);
    if (!level) return level.error();
    return Room::from(*level, read_things(**level, moves));
}

Result<Moves> abilities_in(const Atlas& atlas, const MoveList& moves) {
    Moves all;
    for (std::size_t room = 0; room < atlas.rooms().size(); ++room) {
        if (const auto& names = atlas.rooms()[room].abilities) {
            for (const std::string& name : *names) all = all | ability_moves(name, moves);
        } else if (room != atlas.start()) {
            const Result<std::shared_ptr<const Level>> level = atlas.level(room);
            if (!level) return level.error();
            for (const Ability& ability : read_things(**level, moves).abilities)
                all = all | ability.moves;
        }
    }
    return all;
}

/// The largest part of `box` that lies wholly to one side of `other`.
Box part_clear_of(const Box& box, const Box& other) {
    if (!box.overlaps(other)) return box;
    const std::array<Box, 4> parts{{{box.min, {other.min.x, box.max.y}},
                                    {{other.max.x, box.min.y}, box.max},
                                    {box.min, {box.max.x, other.min.y}},
                                    {{box.min.x, other.max.y}, box.max}}};
    const auto area = [](const Box& part) {
        return std::max(part.size().x, 0.0) * std::max(part.size().y, 0.0);
    };
    const Box& best = *std::max_element(
        parts.begin(), parts.end(), [&](const Box& a, const Box& b) { return area(a) < area(b); });
    return area(best) > 0 ? best : Box{other.center(), other.center()};
}

void add_fences(Border& border, const Box& other) {
    const Box& own = border.bounds;
    const double low = std::max(own.min.y, other.min.y);
    const double high = std::min(own.max.y, other.max.y);
    if (low >= high) return;
    if (other.min.x < own.min.x) border.fences.push_back({{own.min.x, low}, {own.min.x, high}});
    if (other.max.x > own.max.x) border.fences.push_back({{own.max.x, low}, {own.max.x, high}});
}

/// Ropes, water and flips act on a body at a distance or by its middle, so a room has those of its
/// neighbours as its own.
void share_with_neighbours(Border& border, const RoomCache& rooms) {
    std::vector<Rope> ropes;
    std::vector<Box> pools;
    std::vector<Shape> flips;
    const auto add = [&](std::uint32_t room) {
        const TunedRoom* tuned = rooms.find(room);
        if (tuned == nullptr) return;
        const Things& things = tuned->room->things;
        const Vec2 offset = rooms.atlas().offset(border.room, room);
        for (std::uint32_t i = 0; i < things.ropes.size(); ++i) {
            ropes.push_back({things.ropes[i].anchor + offset, things.ropes[i].length});
            border.ropes.push_back({room, i});
        }
        for (const Box& pool : things.pools) pools.push_back(pool.moved(offset));
        for (Shape shape : things.flips) {
            for (Vec2& point : shape.points) point += offset;
            flips.push_back(std::move(shape));
        }
    };
    add(border.room);
    for (const Border::Neighbour& neighbour : border.neighbours) add(neighbour.room);
    border.ropes_and_water = {ropes, pools};
    border.flips = FlipZones{std::move(flips)};
}

Border border_of(const RoomCache& rooms, std::uint32_t room) {
    const Atlas& atlas = rooms.atlas();
    Border border;
    border.room = room;
    border.bounds = {{}, atlas.rooms()[room].size};
    border.inner = border.bounds.grown(-border_touch);
    for (const std::uint32_t other : atlas.neighbours(room)) {
        const Vec2 offset = atlas.offset(room, other);
        const Box bounds = Box{{}, atlas.rooms()[other].size}.moved(offset);
        const TunedRoom* tuned = rooms.find(other);
        const Box reach =
            tuned != nullptr ? bounds.joined(tuned->room->reach.moved(offset)) : bounds;
        if (tuned != nullptr && !tuned->room->portals.empty()) border.near_portals = true;
        const auto index = static_cast<std::uint32_t>(border.neighbours.size());
        border.hints[other % border.hints.size()] = static_cast<std::uint8_t>(index);
        border.neighbours.push_back({other, (index % neighbour_tags + 1) * Border::tag_unit,
                                     reach.grown(border_touch), offset});
        border.inner = part_clear_of(border.inner, border.neighbours.back().reach);
        add_fences(border, bounds);
    }
    const Box around = border.bounds.grown(border_depth);
    const Atlas::RoomList near = atlas.rooms_near(room, around);
    const bool only_neighbours = near.dropped() == 0 && near.size() == border.neighbours.size();
    border.covered = only_neighbours ? around : border.bounds;
    border.settings = read_room_settings(*rooms[room].room->source,
                                         read_room_settings(*rooms.first().room->source));
    share_with_neighbours(border, rooms);
    return border;
}

}  // namespace

Result<TunedRoom> TunedRoom::from(std::shared_ptr<const Room> room, const Rules& rules,
                                  Moves locked) {
    Result<Stage> stage =
        Stage::from(room->level, rules.tuning(), rules.tick_rate(), locked | room->abilities);
    if (!stage) return stage.error();
    Result<Actors> actors = Actors::from(room->things, stage->level(), stage->rules());
    if (!actors) return actors.error();
    return TunedRoom{std::move(room), std::move(*stage), std::move(*actors)};
}

Result<TunedRoom> TunedRoom::retuned(const Tuning& tuning, int tick_rate) const {
    Result<Stage> new_stage = stage.retuned(tuning, tick_rate);
    if (!new_stage) return new_stage.error();
    Result<Actors> new_actors = actors.retuned(new_stage->rules());
    if (!new_actors) return new_actors.error();
    return TunedRoom{room, std::move(*new_stage), std::move(*new_actors)};
}

HANGTIME_NOINLINE const Border::Neighbour* Border::search(std::size_t other) const {
    const auto found = std::partition_point(neighbours.begin(), neighbours.end(),
                                            [&](const Neighbour& one) { return one.room < other; });
    return found != neighbours.end() && found->room == other ? &*found : nullptr;
}

std::optional<std::uint32_t> Border::owner_of(std::uint32_t id) const {
    const std::uint32_t tag = takes_tag(id) ? (id & tag_bits) / tag_unit : 0;
    if (tag == 0) return room;
    if (tag > std::min<std::size_t>(neighbours.size(), neighbour_tags)) return std::nullopt;
    return neighbours[tag - 1].room;
}

RoomCache::RoomCache(Atlas atlas, TunedRoom first, Moves locked)
    : atlas_{std::move(atlas)}, first_{std::move(first)}, locked_{locked} {}

RoomCache::RoomCache(const std::shared_ptr<const RoomCache>& before, TunedRoom first)
    : atlas_{before->atlas_},
      first_{std::move(first)},
      original_{before->original_ ? before->original_ : before} {}

Result<std::shared_ptr<const RoomCache>> RoomCache::from(const Atlas& atlas, const Tuning& tuning,
                                                         int tick_rate) {
    const Result<Rules> rules = Rules::from(tuning, tick_rate);
    if (!rules) return rules.error();
    const Result<std::shared_ptr<const Room>> room = read_room(atlas, atlas.start(), tuning.moves);
    if (!room) return room.error();
    const Result<Moves> abilities = abilities_in(atlas, tuning.moves);
    if (!abilities) return abilities.error();
    Result<TunedRoom> first =
        TunedRoom::from(*room, *rules, *abilities | read_moves(*(*room)->source).locked);
    if (!first) return first.error();
    return std::make_shared<const RoomCache>(atlas, std::move(*first),
                                             *abilities | (*room)->abilities);
}

Result<> RoomCache::load(std::size_t room) const {
    if (room >= atlas_.rooms().size()) return Problem{"the world has no such room"};
    return find(room) != nullptr ? Result<>{} : loaded(room).error();
}

HANGTIME_NOINLINE const Result<TunedRoom>& RoomCache::loaded(std::size_t room) const {
    HANGTIME_ASSERT(room < atlas_.rooms().size());
    return rooms_.get(room, mutex_, [&] {
        Result<TunedRoom> tuned = original_ ? retune(room) : read(room);
        if (!tuned) note(tuned.error());
        return tuned;
    });
}

Result<TunedRoom> RoomCache::read(std::size_t room) const {
    if (const auto level = atlas_.level(room); !level) return level.error();
    const Rules& rules = first_.stage.rules();
    const Result<std::shared_ptr<const Room>> made = read_room(atlas_, room, rules.tuning().moves);
    if (!made) return in_room(made.error(), room);
    Result<TunedRoom> tuned =
        TunedRoom::from(*made, rules, locked_ | read_moves(*(*made)->source).locked);
    if (!tuned) return in_room(tuned.error(), room);
    return tuned;
}

/// A room that cannot take the tuning keeps its first, as a state may be in it.
Result<TunedRoom> RoomCache::retune(std::size_t room) const {
    const Result<TunedRoom>& before = original_->loaded(room);
    if (!before) return before;
    const Rules& rules = first_.stage.rules();
    Result<TunedRoom> tuned = before->retuned(rules.tuning(), rules.tick_rate());
    if (tuned) return tuned;
    note(in_room(tuned.error(), room));
    return before;
}

Problem RoomCache::in_room(Problem problem, std::size_t room) const {
    problem.message += " (in room '" + atlas_.rooms()[room].name + "')";
    return problem;
}

const Border& RoomCache::make_border(std::size_t room) const {
    return borders_.get(room, mutex_,
                        [&] { return border_of(*this, static_cast<std::uint32_t>(room)); });
}

const RoomState& RoomCache::fresh(std::size_t room) const {
    return fresh_.get(room, mutex_, [&] {
        const TunedRoom& tuned = (*this)[room];
        AdventureState state;
        state.room = static_cast<std::uint32_t>(room);
        state.movers.resize(tuned.room->movers.clock_count());
        tuned.room->gates.reserve(state.gates, state.flags);
        if (!tuned.room->things.crates.empty()) {
            state.crates =
                Crates::from(tuned.room->things.crates, CrateRules::from(tuned.stage.rules()),
                             AdventureView{*this, state});
        }
        if (!tuned.room->things.actors.empty())
            state.actors = tuned.actors.start({}, AdventureView{*this, state});
        return RoomState{state.room,  atlas_.key(room), tuned.room->layout, {},
                         state.gates, state.movers,     state.actors,       state.crates};
    });
}

Atlas::RoomList RoomCache::near(const Border& border, const Box& area) const {
    Atlas::RoomList found;
    for (const Border::Neighbour& neighbour : border.neighbours) {
        if (neighbour.reach.touches(area)) found.push(neighbour.room);
    }
    if (border.covered.contains(area)) return found;
    for (const std::uint32_t other : atlas_.rooms_near(border.room, area)) {
        if (!border.adjoins(other)) found.push(other);
    }
    return found;
}

std::optional<Destination> RoomCache::destination(std::size_t room, std::size_t portal) const {
    const Portal& way = (*this)[room].room->things.portals[portal];
    const std::optional<std::size_t> to = way.room.empty() ? room : atlas_.find(way.room);
    if (!to) note(in_room({"a portal leads to '" + way.room + "', which is not a room"}, room));
    if (!to || find(*to) == nullptr) return std::nullopt;
    return Destination{static_cast<std::uint32_t>(*to), way.to};
}

void RoomCache::note(const Problem& problem) const {
    problem_.get(mutex_, [&] { return problem; });
}

Result<> RoomCache::problem() const {
    const Problem* problem = problem_.peek();
    if (problem == nullptr) problem = original().problem_.peek();
    return problem != nullptr ? Result<>{*problem} : Result<>{};
}

}  // namespace hangtime::detail
