// The stock game's tiles and things, as one list for the host to draw.
#include <cmath>

#include <hangtime/character/ropes_and_water.hpp>

#include "c/objects.hpp"

namespace hangtime::c {
namespace {

constexpr std::size_t max_things_in_view = 1 << 20;
/// Tiles by which a room's things may stick out of it.
constexpr double room_overhang = 2;

ht_thing_kind thing_kind_of(SensorKind sensor) {
    switch (sensor) {
        case SensorKind::ladder: return HT_THING_LADDER;
        case SensorKind::hazard: return HT_THING_HAZARD;
        case SensorKind::goal: return HT_THING_GOAL;
        default: return HT_THING_SENSOR;
    }
}

ht_thing_kind thing_kind_of(const Shape& shape) {
    return shape.one_way ? HT_THING_ONE_WAY : HT_THING_SOLID;
}

/// Lists one room, which is the state's current one.
class RoomLister {
public:
    RoomLister(Drawing& drawing, const Adventure& game, const AdventureState& state, Vec2 origin,
               const Box& view, double alpha)
        : drawing_{drawing},
          game_{game},
          state_{state},
          level_{game.stage(state).level()},
          things_{game.things(state)},
          origin_{origin},
          view_{view.moved(-origin)},
          alpha_{alpha} {}

    void list() {
        zones();
        tiles();
        shapes();
        movers();
        gates();
        pickups();
        ropes();
        bodies();
    }

private:
    static constexpr std::size_t no_index = ~std::size_t{0};

    /// What is out of view gets a stand-in, so that the caller need not ask.
    template <class Place>
    ht_thing& add(ht_thing_kind kind, std::size_t index, std::span<const Vec2> outline, bool closed,
                  const Place& place) {
        if (outline.empty()) return unseen_;
        const std::size_t first = drawing_.points.size();
        Box bounds{place(outline[0]), place(outline[0])};
        for (const Vec2 point : outline) {
            const Vec2 placed = place(point);
            bounds = bounds.joined({placed, placed});
            drawing_.points.push_back(to_c(origin_ + placed));
        }
        if (!bounds.touches(view_)) {
            drawing_.points.resize(first);
            return unseen_;
        }
        require(drawing_.things.size() < max_things_in_view, "over a million things are in view");
        return drawing_.things.emplace_back(ht_thing{
            0, kind, static_cast<std::int32_t>(state_.room), static_cast<std::int32_t>(index), 0, 0,
            closed, static_cast<std::int32_t>(outline.size()), nullptr, "",
            to_c(bounds.moved(origin_)), 0});
    }
    ht_thing& add(ht_thing_kind kind, std::size_t index, const Shape& shape, Vec2 offset = {}) {
        return add(kind, index, shape.points, shape.closed,
                   [&](Vec2 point) { return point + offset; });
    }
    ht_thing& add(ht_thing_kind kind, std::size_t index, const Box& box) {
        const std::array corners{box.min, Vec2{box.max.x, box.min.y}, box.max,
                                 Vec2{box.min.x, box.max.y}};
        return add(kind, index, corners, true, [](Vec2 point) { return point; });
    }

    template <class List, class Visit>
    static void each(const List& list, const Visit& visit) {
        for (std::size_t i = 0; i < list.size(); ++i) visit(i, list[i]);
    }

    void zones() {
        each(level_.zones, [&](auto i, const Zone& zone) { add(HT_THING_ZONE, i, zone.shape); });
        each(things_.flips, [&](auto i, const Shape& shape) { add(HT_THING_FLIP, i, shape); });
        each(things_.pools, [&](auto i, const Box& pool) { add(HT_THING_WATER, i, pool); });
    }

    void tiles() {
        const TileMap& map = level_.tiles;
        const auto cell = [](double place, int cells) {
            return static_cast<int>(std::clamp(std::floor(place), 0.0, static_cast<double>(cells)));
        };
        const int right = cell(view_.max.x + 1, map.width());
        const int top = cell(view_.max.y + 1, map.height());
        for (int y = cell(view_.min.y, map.height()); y < top; ++y) {
            for (int x = cell(view_.min.x, map.width()); x < right; ++x) {
                const TileType& type = map.type(map.at(x, y));
                const Vec2 corner{static_cast<double>(x), static_cast<double>(y)};
                if (type.sensor != SensorKind::none)
                    add(thing_kind_of(type.sensor), no_index, type.sensor_area.moved(corner));
                for (const Shape& shape : type.shapes)
                    add(thing_kind_of(shape), no_index, shape, corner);
            }
        }
    }

    void shapes() {
        each(level_.shapes.areas(),
             [&](auto i, const SensorArea& area) { add(thing_kind_of(area.kind), i, area.shape); });
        each(level_.shapes.shapes(),
             [&](auto i, const Shape& shape) { add(thing_kind_of(shape), i, shape); });
    }

    void movers() {
        const double seconds =
            std::max(state_.stage.tick - 1 + alpha_, 0.0) / game_.rules().tick_rate();
        each(level_.platforms, [&](auto i, const Platform& platform) {
            if (!platform.reach().touches(view_)) return;
            add(HT_THING_PLATFORM, i, platform.shape().points, platform.shape().closed,
                [&](Vec2 point) { return platform.place(point, seconds); });
        });
        each(things_.movers, [&](auto i, const Mover& mover) {
            if (game_.mover_on_stage(i, state_.room)) return;
            add(mover.hazard ? HT_THING_MOVING_HAZARD : HT_THING_PLATFORM,
                level_.platforms.size() + i, mover.shape.points, mover.shape.closed,
                [&](Vec2 point) { return game_.mover_place(state_, i, point, alpha_); });
        });
    }

    void gates() {
        each(things_.portals,
             [&](auto i, const Portal& portal) { add(HT_THING_PORTAL, i, portal.bounds); });
        each(things_.switches, [&](auto i, const Switch& one) {
            add(HT_THING_SWITCH, i, one.bounds).on = game_.switch_status(state_, i).down;
        });
        each(things_.doors, [&](auto i, const Door& door) {
            add(HT_THING_DOOR, i, door.bounds).on = game_.door_open(state_, i);
        });
        each(things_.crumbles, [&](auto i, const Crumble& block) {
            const CrumbleStatus status = game_.crumble_status(state_, i);
            if (status.phase == CrumblePhase::gone) return;
            ht_thing& thing = add(HT_THING_CRUMBLE, i, block.bounds);
            thing.on = status.phase == CrumblePhase::shaking;
            thing.progress = status.progress;
        });
    }

    void pickups() {
        each(level_.springs,
             [&](auto i, const Springboard& board) { add(HT_THING_SPRING, i, board.bounds); });
        each(level_.checkpoints, [&](auto i, const Box& box) { add(HT_THING_CHECKPOINT, i, box); });
        each(level_.pickups, [&](auto i, const Pickup& pickup) {
            if (state_.stage.taken.has(i) || !pickup.bounds.touches(view_)) return;
            constexpr std::array kinds{HT_THING_PICKUP, HT_THING_KEY, HT_THING_ABILITY};
            const auto prize = static_cast<std::size_t>(game_.prize(i, state_.room).kind);
            add(kinds[prize], i, pickup.bounds).name = drawing_.texts.keep(pickup.name);
        });
    }

    void ropes() {
        each(things_.ropes, [&](auto i, const Rope& rope) {
            std::array line{rope.anchor, rope.anchor, rope.anchor - Vec2{0, rope.length}};
            bool held = false;
            for (const Player& player : state_.stage.players) {
                const std::optional<HeldRope> grip = held_rope(player.character, alpha_);
                if (!grip || length(grip->anchor - rope.anchor) > 1e-6) continue;
                line = {rope.anchor, grip->hands, grip->hands - Vec2{0, grip->tail}};
                held = true;
            }
            add(HT_THING_ROPE, i, line, false, [](Vec2 point) { return point; }).on = held;
        });
    }

    void bodies() {
        each(state_.crates, [&](auto i, const Crate& crate) {
            if (!crate.broken)
                add(HT_THING_CRATE, i,
                    Box::standing_at(crate.position_at(alpha_), crate.body.size));
        });
        each(state_.actors, [&](auto i, const Actor& actor) {
            if (actor.phase == Actor::Phase::gone) return;
            constexpr std::array kinds{HT_THING_WALKER, HT_THING_HOPPER, HT_THING_THORNY};
            ht_thing& thing = add(kinds.at(static_cast<std::size_t>(actor.kind)), i,
                                  Box::standing_at(actor.position_at(alpha_), actor.body.size));
            thing.on = actor.phase != Actor::Phase::active;
            thing.facing = actor.facing < 0 ? -1 : 1;
        });
    }

    Drawing& drawing_;
    const Adventure& game_;
    const AdventureState& state_;
    const Level& level_;
    const Things& things_;
    Vec2 origin_;
    Box view_;  ///< From the room's bottom left.
    double alpha_;
    ht_thing unseen_{};
};

void list_rooms(StateObject& state, const Box& view, double alpha, Drawing& drawing) {
    const Adventure& game = state.adventure();
    const AdventureState& now = state.stock();
    const std::vector<Box>& rooms = state.game.level->rooms;
    for (std::size_t room = 0; room < rooms.size(); ++room) {
        if (room == now.room || !rooms[room].grown(room_overhang).touches(view)) continue;
        if (const std::optional<AdventureState> seen = game.seen_from(now, room))
            RoomLister{drawing, game, *seen, rooms[room].min, view, alpha}.list();
    }
    RoomLister{drawing, game, now, rooms[now.room].min, view, alpha}.list();
}

}  // namespace

extern "C" {

HT_API std::int32_t ht_state_look(ht_state* state, const ht_box* view, double alpha) {
    return guarded(__func__, [&] {
        StateObject& object = live_state(state);
        Busy::refuse_if(object.window.busy);
        // Set aside, so that a failure leaves no things without their points.
        Drawing drawing = std::exchange(object.drawing, {});
        drawing.things.clear();
        drawing.points.clear();
        list_rooms(object, box_of(view, "view"), within(alpha, any_fraction, "alpha"), drawing);
        const ht_vec2* points = drawing.points.data();
        for (ht_thing& thing : drawing.things)
            thing.points = std::exchange(points, points + thing.point_count);
        object.drawing = std::move(drawing);
        return object.drawing.things.size();
    });
}

HT_API std::int32_t ht_state_thing(ht_state* state, std::int32_t index, ht_thing* thing) {
    return guarded(__func__, [&] {
        const std::vector<ht_thing>& things = live_state(state).drawing.things;
        give(thing, things[index_in(index, things.size(), "thing")], "thing");
    });
}

}  // extern "C"

}  // namespace hangtime::c
