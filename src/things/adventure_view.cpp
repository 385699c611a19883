// The world that bodies meet in an `Adventure`: the current room, and at its edges the others.
#include <algorithm>
#include <cmath>
#include <tuple>

#include <hangtime/things/adventure.hpp>

#include "base/inlining.hpp"
#include "things/crossings.hpp"

// NOLINTBEGIN(misc-no-recursion): at an edge each room is asked through a view that has no edge
namespace hangtime {
namespace detail {

/// Several rooms as one world, for one query near an edge.
class ShiftedWorld {
public:
    ShiftedWorld(const AdventureView& view, const Box& area) : view_{view} {
        const AdventureState& state = *view.state_;
        parts_.push(part(state.room));
        for (const std::uint32_t room : view.rooms_->near(*view.border_, area))
            parts_.push(part(room));
        // A platform can carry a rider past its room's neighbours.
        for (const RoomState& awake : state.awake) {
            const auto is_listed = [&](const Part& one) { return one.room == awake.room; };
            if (std::none_of(parts_.begin(), parts_.end(), is_listed))
                parts_.push(part(awake.room));
        }
    }

    void gather(const Box& area, SurfaceList& surfaces) const {
        for (const Part& one : parts_) {
            if (one.tuned == nullptr)
                surfaces.add_box(Box{{}, one.size}.moved(one.offset), {.layers = all_layers});
            else if (may_reach(one, area))
                gather_from(one, area, surfaces);
        }
        if (!view_.fenced_) return;
        for (const Surface& fence : view_.border_->fences) surfaces.add(fence);
    }

    bool solid_at(Vec2 point, Layers mask) const {
        return std::any_of(parts_.begin(), parts_.end(), [&](const Part& one) {
            return one.tuned != nullptr && view_of(one).solid_at(point - one.offset, mask);
        });
    }

    void sense(const Box& area, Layers mask, SensorList& sensors) const {
        const std::size_t first = sensors.size();
        for (const Part& one : parts_) {
            if (one.tuned == nullptr || !may_reach(one, area)) continue;
            SensorList found;
            view_of(one).sense(area.moved(-one.offset), mask, found);
            sensors.add_dropped(found.dropped());
            for (const Sensor& sensor : found) {
                add_sensor({tagged(one, sensor.id), sensor.kind, sensor.bounds.moved(one.offset)},
                           area, sensors, first);
            }
        }
    }

private:
    struct Part {
        std::uint32_t room;
        const TunedRoom* tuned;  ///< Null if it failed to load. It is then walled off.
        Vec2 offset;
        Vec2 size;
        std::uint32_t tag;
    };

    /// Tiles beyond a side at which the next room's tiles are looked up.
    static constexpr double probe_depth = 1e-5;

    Part part(std::uint32_t room) const {
        const RoomCache& rooms = *view_.rooms_;
        const Border& border = *view_.border_;
        return {room, rooms.find(room), room == border.room ? Vec2{} : rooms.offset(border, room),
                rooms.atlas().rooms()[room].size, border.tag_of(room)};
    }

    /// Only a crate can leave its room's reach, by falling.
    static bool may_reach(const Part& one, const Box& area) {
        const Room& room = *one.tuned->room;
        return !room.things.crates.empty() ||
               room.reach.moved(one.offset).grown(probe_depth).touches(area);
    }

    static std::uint32_t tagged(const Part& one, std::uint32_t id) {
        return Border::takes_tag(id) ? id ^ one.tag : id;
    }

    /// That room alone, in its own coordinates.
    AdventureView view_of(const Part& one) const {
        AdventureView view = view_;
        view.border_ = nullptr;
        const AdventureState& state = *view_.state_;
        if (one.room == state.room) return view;
        const Room& room = *one.tuned->room;
        const RoomState* things = state.awake.find(one.room);
        view.crates_ = things != nullptr ? &things->crates : nullptr;
        if (things == nullptr) things = find_kept(state, view_.rooms_->atlas().key(one.room), room);
        if (things == nullptr) things = &room.at_rest;
        view.level_ = one.tuned->stage.world_at(view_.tick_);
        view.room_ = &room;
        view.gates_ = &things->gates;
        view.movers_ = &things->movers;
        return view;
    }

    void gather_from(const Part& one, const Box& area, SurfaceList& surfaces) const {
        const AdventureView view = view_of(one);
        SurfaceList list;
        list.area_ = area.moved(-one.offset);
        list.mask_ = surfaces.mask_;
        list.flipped_ = surfaces.flipped_;
        for (bool more = true; more;) {
            list.count_ = 0;
            list.page_.clear();
            view.gather(list.area_, list);
            for (Surface surface : list.page_) {
                const Vec2 out = outward(one, surface);
                surface.a += one.offset;
                surface.b += one.offset;
                surface.motion.pivot += one.offset;
                surface.id = tagged(one, surface.id);
                if (out == Vec2{})
                    surfaces.add(surface);
                else
                    add_exposed(one, surface, out, area, surfaces);
            }
            list.first_ += list.page_.size();
            more = list.first_ < list.count_;
        }
    }

    /// The way out of the room, for a side of its tiles that lies along its edge; otherwise zero.
    static Vec2 outward(const Part& one, const Surface& side) {
        if (side.id != 0) return {};
        const TileMap& tiles = one.tuned->stage.level().tiles;
        const auto sign = [](double a, double b, int extent) {
            return a == b ? static_cast<double>((a == extent) - (a == 0)) : 0;
        };
        return {sign(side.a.x, side.b.x, tiles.width()), sign(side.a.y, side.b.y, tiles.height())};
    }

    /// Adds the stretches of such a side that the next room's tiles do not cover, cell by cell, as
    /// one map would have them.
    void add_exposed(const Part& one, const Surface& side, Vec2 out, const Box& area,
                     SurfaceList& surfaces) const {
        const auto axis = out.x != 0 ? &Vec2::y : &Vec2::x;
        const Box whole = side.bounds();
        const auto at = [&](double along) {
            Vec2 point = whole.min;
            point.*axis = std::clamp(along, whole.min.*axis, whole.max.*axis);
            return point;
        };
        Surface stretch = side;
        stretch.a = whole.min;
        const auto add_up_to = [&](Vec2 end) {
            stretch.b = end;
            if (end.*axis - stretch.a.*axis > probe_depth) surfaces.add(stretch);
        };
        const double origin = one.offset.*axis;
        const Box near = area.grown(1);
        const auto first = static_cast<int>(std::floor(at(near.min.*axis).*axis - origin));
        const auto last = static_cast<int>(std::ceil(at(near.max.*axis).*axis - origin));
        for (int cell = first; cell < last; ++cell) {
            const Vec2 from = at(origin + cell);
            const Vec2 to = at(origin + cell + 1);
            if (!is_covered(one, side, from, to, out)) continue;
            add_up_to(from);
            stretch.a = to;
        }
        add_up_to(whole.max);
    }

    /// Whether a solid lies against all of it, or it is the top of a ladder that goes on.
    bool is_covered(const Part& one, const Surface& side, Vec2 from, Vec2 to, Vec2 out) const {
        const auto beyond = [&](double share) { return lerp(from, to, share) + out * probe_depth; };
        const auto any_other = [&](const auto& test) {
            return std::any_of(parts_.begin(), parts_.end(), [&](const Part& other) {
                return other.room != one.room && other.tuned != nullptr && test(other);
            });
        };
        if (side.one_way && is_ladder(one, lerp(from, to, 0.5) - out * probe_depth) &&
            any_other([&](const Part& other) { return is_ladder(other, beyond(0.5)); }))
            return true;
        const auto is_solid = [&](double share) {
            return any_other([&](const Part& other) {
                return other.tuned->stage.level().tiles.solid_at(beyond(share) - other.offset,
                                                                 side.layers);
            });
        };
        return is_solid(0.5) && is_solid(0.01) && is_solid(0.99);
    }

    static bool is_ladder(const Part& one, Vec2 point) {
        const TileMap& tiles = one.tuned->stage.level().tiles;
        const Vec2 local = point - one.offset;
        const Tile tile =
            tiles.at(static_cast<int>(std::floor(local.x)), static_cast<int>(std::floor(local.y)));
        return tiles.type(tile).sensor == SensorKind::ladder;
    }

    /// Of all the rooms' tiles only the nearest of each kind counts, as in one map.
    static void add_sensor(const Sensor& sensor, const Box& area, SensorList& sensors,
                           std::size_t first) {
        const auto distance = [&](const Sensor& one) {
            const Vec2 gap = one.bounds.center() - area.center();
            return std::tuple{dot(gap, gap), gap.y, gap.x};
        };
        Sensor* known = std::find_if(sensors.begin() + first, sensors.end(),
                                     [&](const Sensor& other) { return other.id == sensor.id; });
        if (sensor.id < TileMap::first_sensor_id || known == sensors.end())
            sensors.push(sensor);
        else if (distance(sensor) < distance(*known))
            *known = sensor;
    }

    const AdventureView& view_;
    FixedList<Part, 1 + Atlas::RoomList::capacity + AwakeRooms::capacity> parts_;
};

}  // namespace detail

AdventureView::AdventureView(const detail::RoomCache& rooms, const AdventureState& state)
    : AdventureView{rooms, rooms[state.room], rooms.is_lone() ? nullptr : &rooms.border(state.room),
                    state} {}

AdventureView::AdventureView(const detail::RoomCache& rooms, const detail::TunedRoom& room,
                             const detail::Border* border, const AdventureState& state)
    : level_{room.stage.world_at(state.stage.tick)},
      room_{room.room.get()},
      state_{&state},
      gates_{&state.gates},
      movers_{&state.movers},
      crates_{state.crates.empty() ? nullptr : &state.crates},
      rooms_{&rooms},
      border_{border},
      tick_{state.stage.tick},
      tick_rate_{room.stage.rules().tick_rate()} {}

inline bool AdventureView::is_at_edge(const Box& area) const {
    return border_ != nullptr &&
           (!border_->inner.contains(area) || (!state_->awake.empty() && awake_rooms_intrude()));
}

/// Whether anything of a room that is awake may be within the border's `inner`.
HANGTIME_NOINLINE bool AdventureView::awake_rooms_intrude() const {
    return std::any_of(state_->awake.begin(), state_->awake.end(), [&](const RoomState& other) {
        return !other.crates.empty() || !border_->adjoins(other.room);
    });
}

HANGTIME_NOINLINE void AdventureView::gather_at_edge(const Box& area, SurfaceList& surfaces) const {
    detail::ShiftedWorld{*this, area.grown(1)}.gather(area, surfaces);
}

HANGTIME_NOINLINE bool AdventureView::solid_at_edge(Vec2 point, Layers mask) const {
    return detail::ShiftedWorld{*this, {point, point}}.solid_at(point, mask);
}

HANGTIME_NOINLINE void AdventureView::sense_at_edge(const Box& area, Layers mask,
                                                    SensorList& sensors) const {
    detail::ShiftedWorld{*this, area}.sense(area, mask, sensors);
}

void AdventureView::gather(const Box& area, SurfaceList& surfaces) const {
    if (is_at_edge(area)) return gather_at_edge(area, surfaces);
    level_.gather(area, surfaces);
    room_->gates.gather(*gates_, state_->flags, area, surfaces);
    room_->movers.gather(*movers_, tick_rate_, area, surfaces);
    if (crates_ != nullptr) crates_->gather(area, surfaces);
}

bool AdventureView::solid_at(Vec2 point, Layers mask) const {
    if (is_at_edge({point, point})) return solid_at_edge(point, mask);
    return level_.solid_at(point, mask) ||
           room_->gates.solid_at(*gates_, state_->flags, point, mask) ||
           room_->movers.solid_at(*movers_, point, mask) ||
           (crates_ != nullptr && crates_->solid_at(point, mask));
}

inline bool AdventureView::no_thing_near(const Box& area) const {
    return !is_at_edge(area) && room_->gates.surely_empty(*gates_, state_->flags, area) &&
           room_->movers.surely_empty(area) && !(crates_ != nullptr && crates_->any_near(area));
}

bool AdventureView::surely_empty(const Box& area) const {
    return level_.surely_empty(area) && no_thing_near(area);
}

const Surface* AdventureView::level_floor(const Box& area) const {
    // A door or a crate's top may lie flush with the floor.
    constexpr double flush = 1e-3;  // tiles
    const Surface* floor = level_.level_floor(area);
    return floor != nullptr && no_thing_near(area.grown(flush)) ? floor : nullptr;
}

void AdventureView::sense(const Box& area, Layers mask, SensorList& sensors) const {
    if (is_at_edge(area)) return sense_at_edge(area, mask, sensors);
    level_.sense(area, mask, sensors);
}

}  // namespace hangtime
// NOLINTEND(misc-no-recursion)
