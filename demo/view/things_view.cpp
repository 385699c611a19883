#include "view/things_view.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/character/ropes_and_water.hpp>

#include "view/gates.hpp"
#include "view/terrain.hpp"

namespace demo {
namespace {

constexpr double door_slide_seconds = 0.2;
constexpr double switch_travel_seconds = 0.08;
constexpr double reform_seconds = 0.22;
constexpr double ripple_seconds = 2;
/// Longer than anything lags.
constexpr double long_ago_seconds = 10;

std::vector<Grip> grips_in(const Game& game, const RoomView& room, double alpha) {
    std::vector<Grip> grips;
    if (room.index != game.room_index()) return grips;
    for (std::size_t player = 0; player < game.players(); ++player) {
        const auto held = held_rope(game.hero(player), alpha);
        if (held && game.hero_alive(player) && held->id < game.things().ropes.size())
            grips.push_back({held->id, held->hands});
    }
    return grips;
}

/// The top of the water that a point is in or beside. Pools may lie on one another.
std::optional<double> water_top(const hangtime::Things& things, Vec2 point, double margin) {
    const auto pool_at = [&](const Box& spot) {
        return std::ranges::find_if(things.pools,
                                    [&](const Box& one) { return one.touches(spot); });
    };
    std::optional<double> top;
    for (auto pool = pool_at({point, point + Vec2{0, margin}}); pool != things.pools.end();) {
        top = pool->max.y;
        const Vec2 above{point.x, *top + 0.01};
        pool = pool_at({above, above});
    }
    return top;
}

/// Whether there is water or ground at a point of a room.
bool is_filled(const RoomView& room, Vec2 point) {
    const hangtime::Stage& stage = room.adventure.stage(*room.state);
    return Box{{}, room.level.size}.contains(point) &&
           (std::ranges::any_of(room.things.pools,
                                [&](const Box& pool) { return pool.contains(point); }) ||
            stage.world_at(room.state->stage.tick).solid_at(point, hangtime::all_layers));
}

void draw_movers(const FrameView& frame, const Scenery& scenery, double seconds) {
    const RoomView& room = *frame.room;
    const Canvas& world = frame.world;
    const Box view = world.visible();
    for (std::size_t index = 0; index < room.things.movers.size(); ++index) {
        if (room.adventure.mover_on_stage(index, room.index)) continue;
        const hangtime::Mover& mover = room.things.movers[index];
        const auto place = [&](Vec2 point) {
            return room.adventure.mover_place(*room.state, index, point, frame.alpha);
        };
        const Box bounds = mover.shape.bounds();
        const Vec2 middle = place(bounds.center());
        draw_track(world, bounds.center(), mover.path,
                   mover.hazard ? palette::danger.with_alpha(0.6) : track_color(scenery));
        if (!view.grown(length(bounds.size()) + 1).contains(middle)) continue;
        const Vec2 axis = place(bounds.center() + Vec2{1, 0}) - middle;
        const double degrees = hangtime::math::degrees(std::atan2(axis.y, axis.x));
        const bool runs = mover.flag == hangtime::FlagId::none || room.state->flags.has(mover.flag);
        const double clock = runs ? seconds : 0;
        if (mover.hazard)
            draw_saws(world.moved(middle).turned(degrees), bounds.moved(-bounds.center()), clock);
        else
            draw_platform(world, scenery, mover.shape, middle, degrees, clock);
        if (mover.flag == hangtime::FlagId::none) continue;
        draw_lamp(world.moved(middle), badge_of(room, mover.flag), runs);
    }
}

void draw_prizes(const FrameView& frame, double seconds) {
    const RoomView& room = *frame.room;
    const hangtime::Things& things = room.things;
    const Box view = frame.world.visible().grown(2);
    const auto hovering = [&](const Box& area) {
        return frame.world.moved(area.center() + Vec2{0, 0.1 * std::sin(3 * seconds + area.min.x)});
    };
    for (std::size_t index = 0; index < things.keys.size(); ++index) {
        const hangtime::Key& key = things.keys[index];
        if (!view.touches(key.bounds) || room.adventure.key_taken(*room.state, index)) continue;
        hovering(key.bounds).disc({}, 0.62, palette::paper.with_alpha(0.45));
        draw_key(hovering(key.bounds).turned(25 + 10 * std::sin(2 * seconds)),
                 badge_of(room, key.flag));
    }
    for (std::size_t index = 0; index < things.abilities.size(); ++index) {
        const hangtime::Ability& ability = things.abilities[index];
        if (view.touches(ability.bounds) && !room.adventure.ability_taken(*room.state, index))
            draw_ability(hovering(ability.bounds), ability.name, seconds);
    }
}

}  // namespace

void ThingsView::react(const TickReport& report, const Game& game, Particles& particles) {
    const RoomView room = game.here();
    for (const hangtime::EventRecord& event : report.hero) react(event, game, particles);
    ropes_.step(room.things.ropes, grips_in(game, room, 1), game.rules().tick_seconds());

    const auto every = [&](double seconds) {
        return game.state().tick() % game.rules().ticks(seconds) == 0;
    };
    for (std::size_t player = 0; player < game.players() && every(0.2); ++player) {
        const hangtime::Character& hero = game.hero(player);
        if (!game.hero_alive(player) || !hero.active.has(hangtime::Move::swim)) continue;
        const Vec2 mouth = hero.body.bounds().center() + Vec2{0.4 * hero.facing, 0.2};
        if (const auto top = water_top(room.things, mouth, 0); top && *top - mouth.y > 0.3)
            particles.bubble(mouth, std::min(*top - mouth.y, 3.0));
    }
    if (const auto crate = game.pushed_crate(); crate && every(0.1))
        particles.dust(crate->feet(), 2, 0.5);
}

void ThingsView::react(const hangtime::EventRecord& event, const Game& game, Particles& particles) {
    using hangtime::Event;
    if (event.type == Event::pickup) {
        const RoomView room = game.room_of(event);
        const auto [kind, index] = room.prize(event.id);
        if (kind == hangtime::PrizeKind::key) {
            const hangtime::Key& key = room.things.keys[index];
            particles.scraps(room.offset + key.bounds.center(), 12, badge_of(room, key.flag).color);
        } else if (kind == hangtime::PrizeKind::ability) {
            particles.scraps(room.offset + room.things.abilities[index].bounds.center(), 30,
                             palette::gold);
        }
    } else if (event.type == Event::switch_on) {
        const RoomView room = game.room_of(event);
        const hangtime::Switch& button = room.things.switches[event.id];
        particles.sparks(room.offset + button.bounds.feet() + Vec2{0, 0.3}, 8,
                         badge_of(room, button.flag).color);
    } else if (event.type == Event::flag_on || event.type == Event::flag_off) {
        const hangtime::FlagId flag = hangtime::flag_id(game.room_of(event).things.flags[event.id]);
        const RoomView room = game.here();
        const Box near = game.hero().body.bounds().grown(20);
        for (const hangtime::Door& door : room.things.doors) {
            if (door.flag != flag || !near.touches(door.bounds)) continue;
            particles.sparks(door.bounds.center(), 8, badge_of(room, flag).color);
            particles.dust(door.bounds.feet(), 4, 0.9);
        }
    } else if (event.type == Event::crumble) {
        particles.dust(event.position, 5, 0.8);
    } else if (event.type == Event::portal) {
        particles.sparks(event.position + Vec2{0, 0.5}, 16, palette::portal);
    } else if (event.type == Event::flip && event.actor < game.players()) {
        particles.sparks(game.hero(event.actor).body.bounds().center(), 8, palette::rubber);
    } else if (event.type == Event::splash) {
        const double force = std::clamp(std::abs(event.strength) / 16, 0.15, 1.2);
        const Vec2 below = event.position - Vec2{0, 1};
        const Vec2 at{below.x, water_top(game.things(), below, 2).value_or(event.position.y)};
        particles.drops(at, static_cast<int>(4 + 18 * force), 1.8 * force);
        ripples_.push_back({at, 0.3 * force});
    }
}

void ThingsView::advance(const RoomView& room, double seconds, bool live) {
    const hangtime::Things& things = room.things;
    const hangtime::AdventureState& state = *room.state;
    const bool fits = doors_open_.size() == things.doors.size() &&
                      switches_down_.size() == things.switches.size() &&
                      crumble_clocks_.size() == things.crumbles.size();
    if (!live || !fits) {
        seconds = long_ago_seconds;
        ropes_.clear();
    }
    const auto ease = [&](double& share, bool on, double travel_seconds) {
        share = std::clamp(share + (on ? seconds : -seconds) / travel_seconds, 0.0, 1.0);
    };
    doors_open_.resize(things.doors.size());
    for (std::size_t door = 0; door < doors_open_.size(); ++door)
        ease(doors_open_[door], room.adventure.door_open(state, door), door_slide_seconds);
    switches_down_.resize(things.switches.size());
    for (std::size_t index = 0; index < switches_down_.size(); ++index) {
        ease(switches_down_[index], room.adventure.switch_status(state, index).down,
             switch_travel_seconds);
    }
    crumble_clocks_.resize(things.crumbles.size());
    for (std::size_t index = 0; index < crumble_clocks_.size(); ++index) {
        double& clock = crumble_clocks_[index];
        const bool gone =
            room.adventure.crumble_status(state, index).phase == hangtime::CrumblePhase::gone;
        clock = gone ? std::min(clock, 0.0) - seconds : std::max(clock, 0.0) + seconds;
    }
    for (Ripple& ripple : ripples_) ripple.age += seconds;
    std::erase_if(ripples_, [](const Ripple& ripple) { return ripple.age > ripple_seconds; });
}

void ThingsView::draw_behind(const FrameView& frame, const Scenery& scenery, double seconds) {
    const RoomView& room = *frame.room;
    for (const hangtime::Zone& zone : room.level.zones) draw_zone(frame.world, zone, seconds);
    for (const hangtime::Shape& shape : room.things.flips)
        draw_flip_zone(frame.world, shape, seconds);
    // Most of water's colour is behind the swimmer, who would be dull under all of it.
    for (const Box& pool : room.things.pools) {
        if (!frame.world.visible().touches(pool)) continue;
        frame.world.seamless().box(pool, lerp(palette::water, palette::ice, 0.35).with_alpha(0.8));
    }
    draw_movers(frame, scenery, seconds);
}

void ThingsView::draw_fixtures(const FrameView& frame, double seconds) const {
    const RoomView& room = *frame.room;
    const Canvas& world = frame.world;
    const Box view = world.visible().grown(2);
    for (const hangtime::Portal& portal : room.things.portals) {
        if (portal.room.empty() && view.contains(portal.to))
            draw_portal_exit(world.moved(portal.to), seconds);
    }
    for (const hangtime::Portal& portal : room.things.portals) {
        if (view.touches(portal.bounds)) draw_portal(world, portal.bounds, seconds);
    }
    draw_gates(frame, seconds);
    for (const hangtime::Crate& crate : room.state->crates.all) {
        if (!crate.broken && view.touches(crate.body.bounds()))
            draw_crate(world, Box::standing_at(crate.position_at(frame.alpha), crate.body.size));
    }
    ropes_.draw(world, room.things.ropes, grips_in(*frame.game, room, frame.alpha), frame.alpha);
    draw_prizes(frame, seconds);
}

void ThingsView::draw_gates(const FrameView& frame, double seconds) const {
    const RoomView& room = *frame.room;
    const hangtime::Things& things = room.things;
    const hangtime::AdventureState& state = *room.state;
    const Canvas& world = frame.world;
    const Box view = world.visible().grown(4);
    for (std::size_t index = 0; index < things.doors.size(); ++index) {
        const hangtime::Door& door = things.doors[index];
        if (view.touches(door.bounds))
            draw_door(world, door.bounds, badge_of(room, door.flag), doors_open_[index]);
    }
    for (std::size_t index = 0; index < things.switches.size(); ++index) {
        const hangtime::Switch& button = things.switches[index];
        if (!view.touches(button.bounds)) continue;
        const double left = room.adventure.switch_status(state, index).seconds_left;
        draw_switch(world, button, badge_of(room, button.flag), switches_down_[index],
                    button.seconds > 0 ? std::min(left / button.seconds, 1.0) : 0);
    }
    for (std::size_t index = 0; index < things.crumbles.size(); ++index) {
        const Box& area = things.crumbles[index].bounds;
        if (!view.touches(area)) continue;
        const auto [phase, progress] = room.adventure.crumble_status(state, index);
        const double clock = crumble_clocks_[index];
        if (phase == hangtime::CrumblePhase::gone)
            draw_fallen_crumble(world, area, -clock);
        else
            draw_crumble(world, area, progress, std::min(clock / reform_seconds, 1.0), seconds);
    }
}

void ThingsView::draw_water(const FrameView& frame, std::span<const RoomView> all,
                            double seconds) const {
    const RoomView& room = *frame.room;
    const Box view = frame.world.visible().grown(2);
    const auto open = [&](Vec2 point) {
        return std::ranges::none_of(all, [&](const RoomView& other) {
            return is_filled(other, point + Vec2{0, 0.05} + room.offset - other.offset);
        });
    };
    for (const Box& pool : room.things.pools) {
        if (view.touches(pool)) draw_pool(frame.world, pool, ripples_, open, seconds);
    }
}

}  // namespace demo
