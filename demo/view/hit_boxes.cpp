#include "view/hit_boxes.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <hangtime/character/combat.hpp>

namespace demo {
namespace {

constexpr Color body_outline = Color::from_hex(0x3dff7a);
constexpr Color harm_outline = Color::from_hex(0xff2b4f);
constexpr Color sensor_outline = Color::from_hex(0x35d8ff);
constexpr Color strike_outline = Color::from_hex(0xffe82b);

/// It is as wide at any zoom, and has a dark edge to show against any sky.
void outline_polygon(const Canvas& world, std::span<const Vec2> corners, const Color& color) {
    const double point = 1 / world.points_per_unit();
    for (const bool edge : {true, false}) {
        for (std::size_t index = 0; index < corners.size(); ++index) {
            world.line(corners[index], corners[(index + 1) % corners.size()],
                       (edge ? 3.5 : 2) * point, edge ? palette::ink.with_alpha(0.6) : color);
        }
    }
}

/// A box may be endless, as the sky is.
void outline_box(const Canvas& world, Box box, const Color& color, double fill = 0.2) {
    const Box view = world.visible().grown(1);
    if (!view.touches(box)) return;
    box = {{std::max(box.min.x, view.min.x), std::max(box.min.y, view.min.y)},
           {std::min(box.max.x, view.max.x), std::min(box.max.y, view.max.y)}};
    if (fill > 0) world.seamless().box(box, color.with_alpha(fill));
    outline_polygon(
        world, std::array{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}},
        color);
}

Color sensor_color(hangtime::SensorKind kind) {
    return kind == hangtime::SensorKind::hazard ? harm_outline : sensor_outline;
}

void outline_sensor_tiles(const Canvas& world, const hangtime::TileMap& map) {
    const Box view = world.visible();
    const auto cell = [](double at, int count) {
        return static_cast<int>(std::clamp<double>(at, 0, count));
    };
    for (int y = cell(view.min.y, map.height()); y < cell(view.max.y + 1, map.height()); ++y) {
        for (int x = cell(view.min.x, map.width()); x < cell(view.max.x + 1, map.width()); ++x) {
            const hangtime::TileType& type = map.type(map.at(x, y));
            if (type.sensor == hangtime::SensorKind::none) continue;
            outline_box(world, type.sensor_area.moved({1.0 * x, 1.0 * y}),
                        sensor_color(type.sensor));
        }
    }
}

void outline_sensors(const Canvas& world, const RoomView& room) {
    const hangtime::Level& level = room.level;
    const Box view = world.visible();
    const auto shape = [&](const hangtime::Shape& area, const Color& color) {
        if (view.touches(area.bounds())) outline_polygon(world, area.points, color);
    };
    const auto sensor = [&](const Box& area) { outline_box(world, area, sensor_outline, 0.1); };
    outline_sensor_tiles(world, level.tiles);
    for (const auto& area : level.shapes.areas()) shape(area.shape, sensor_color(area.kind));
    for (const hangtime::Zone& zone : level.zones) shape(zone.shape, sensor_outline);
    for (const hangtime::Shape& flip : room.things.flips) shape(flip, sensor_outline);
    for (const Box& checkpoint : level.checkpoints) sensor(checkpoint);
    for (const Box& pool : room.things.pools) sensor(pool);
    for (const hangtime::Springboard& spring : level.springs) sensor(spring.bounds);
    for (const hangtime::Switch& plate : room.things.switches) sensor(plate.bounds);
    for (const hangtime::Portal& portal : room.things.portals) sensor(portal.bounds);
    for (std::size_t index = 0; index < level.pickups.size(); ++index) {
        if (!room.state->stage.taken.has(index)) sensor(level.pickups[index].bounds);
    }
}

void outline_moving_things(const Canvas& world, const RoomView& room, double alpha) {
    const auto body = [&](const auto& thing, const Color& color) {
        outline_box(world,
                    thing.body.bounds().moved(thing.position_at(alpha) - thing.body.position),
                    color);
    };
    for (const hangtime::Crate& crate : room.state->crates.all) {
        if (!crate.broken) body(crate, body_outline);
    }
    for (const hangtime::Actor& actor : room.state->actors) {
        if (!actor.alive()) continue;
        body(actor, actor.phase == hangtime::Actor::Phase::active ? harm_outline : body_outline);
    }
    for (std::size_t index = 0; index < room.things.movers.size(); ++index) {
        if (!room.things.movers[index].hazard) continue;
        std::vector<Vec2> corners = room.things.movers[index].shape.points;
        for (Vec2& corner : corners)
            corner = room.adventure.mover_place(*room.state, index, corner, alpha);
        outline_polygon(world, corners, harm_outline);
    }
}

void outline_cast(const Canvas& world, const Game& game, double alpha) {
    const auto blended = [&](const hangtime::Character& character) {
        return world.moved(character.position_at(alpha) - character.body.position);
    };
    if (const auto& dummy = game.state().dummy)
        outline_box(blended(dummy->character), dummy->character.body.bounds(), body_outline);
    if (!game.stock_only()) {
        for (const Box& burr : game.course().burrs) outline_box(world, burr, harm_outline);
    }
    for (std::size_t player = 0; player < game.players(); ++player) {
        if (!game.hero_alive(player)) continue;
        const hangtime::Character& hero = game.hero(player);
        outline_box(blended(hero), hero.body.bounds(), body_outline, 0);
        outline_box(blended(hero), hurt_box(hero, game.rules()), palette::paper, 0);
        if (const auto blade = hit_box(hero, game.rules()))
            outline_box(blended(hero), *blade, strike_outline, 0.3);
    }
}

}  // namespace

void draw_hit_boxes(const FrameView& frame) {
    outline_sensors(frame.world, *frame.room);
    outline_moving_things(frame.world, *frame.room, frame.alpha);
    if (frame.room->index == frame.game->room_index())
        outline_cast(frame.world, *frame.game, frame.alpha);
}

void draw_camera_zones(const Canvas& world, const CameraZones& zones) {
    const double point = 1 / world.points_per_unit();
    const Vec2 line{0, (ImGui::GetFontSize() + 8) * point};
    for (const Box& room : zones.rooms) outline_box(world, room, palette::gold_shade, 0);
    if (zones.view.bounds) outline_box(world, *zones.view.bounds, palette::gold, 0);
    const Box view = zones.view.box();
    outline_box(world, view, palette::paper, 0);
    world.tag({view.center().x, view.max.y + 5 * point}, "View");
    outline_box(world, zones.leash, sensor_outline, 0);
    world.tag(Vec2{zones.leash.center().x, zones.leash.max.y} - line, "Leash");

    // One of no size is a cross.
    const Box& dead = zones.dead_zone;
    const Vec2 middle = dead.center();
    outline_box(world, dead, body_outline);
    for (const Vec2 arm : {Vec2{8 * point, 0}, Vec2{0, 8 * point}})
        outline_polygon(world, std::array{middle - arm, middle + arm}, body_outline);
    world.tag({middle.x, std::max(dead.max.y, middle.y + 1) + 5 * point}, "Dead zone");
    if (const Vec2 ahead = zones.leash.center(); length(ahead - middle) > 4 * point) {
        outline_polygon(world, std::array{middle, ahead}, strike_outline);
        world.disc(ahead, 4 * point, strike_outline);
        world.tag(ahead - 1.3 * line, "Look-ahead");
    }
    world.disc(zones.target, 5 * point, palette::ink);
    world.disc(zones.target, 3.5 * point, palette::paper);
}

}  // namespace demo
