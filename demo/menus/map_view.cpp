#include "menus/map_view.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "view/backdrop.hpp"
#include "view/gates.hpp"
#include "view/objects.hpp"

namespace demo {
namespace {

void draw_frame(const Canvas& chart, const Box& box, double width, const Color& color) {
    const Box core = box.grown(-width);
    chart.box({box.min, {box.max.x, core.min.y}}, color);
    chart.box({{box.min.x, core.max.y}, box.max}, color);
    chart.box({box.min, {core.min.x, box.max.y}}, color);
    chart.box({{core.max.x, box.min.y}, box.max}, color);
}

void draw_map_room(const Canvas& chart, const MapRoom& room) {
    const Scenery& scenery = scenery_of(room.theme);
    const Canvas flat = chart.seamless();
    flat.box(room.bounds, lerp(scenery.sky_high, palette::paper, 0.55));
    for (const Box& pool : room.water) flat.box(pool, lerp(palette::water, palette::ice, 0.3));
    for (const Box& run : room.ledges) flat.box(run, lerp(palette::wood, palette::straw, 0.4));
    for (const Box& run : room.ground) flat.box(run, lerp(scenery.fleck, scenery.mountains, 0.2));
    for (const Box& run : room.hazards) flat.box(run, palette::danger);
}

/// About the origin, in the units of the page.
void draw_mark(const Canvas& spot, const MapMark& mark, double seconds) {
    using Kind = MapMark::Kind;
    const Badge badge = world_badge(mark.name);
    switch (mark.kind) {
        case Kind::gem:
            spot.polygon({{0, 2.8}, {-2.1, 0}, {0, -2.8}, {2.1, 0}}, palette::gold_shade);
            break;
        case Kind::checkpoint:
        case Kind::last_checkpoint: {
            const bool last = mark.kind == Kind::last_checkpoint;
            const Canvas foot = last ? spot.scaled({1.5, 1.5}) : spot;
            foot.polygon({{0, 3}, {7.5, 6.5}, {0, 10}}, palette::ink);
            foot.polygon({{0, 4}, {5.5, 6.5}, {0, 9}}, last ? palette::water : palette::paper);
            foot.line({}, {0, 10}, 1.2, palette::ink);
            break;
        }
        case Kind::door:
            spot.rounded_box({{-6, -7.5}, {6, 7.5}}, 2.5, palette::ink);
            spot.rounded_box({{-4.8, -6.3}, {4.8, 6.3}}, 1.8, badge.color);
            draw_emblem(spot.scaled({3.4, 3.4}), badge.emblem, palette::ink);
            break;
        case Kind::key: draw_key(spot.turned(25).scaled({17, 17}), badge); break;
        case Kind::ability: draw_ability(spot.scaled({14, 14}), mark.name, seconds); break;
        case Kind::goal: draw_finish(spot.moved({0, -5}).scaled({6, 6}), seconds); break;
    }
}

/// The fox's face.
void draw_hero_mark(const Canvas& spot) {
    spot.disc({}, 9, palette::ink);
    spot.disc({}, 7.8, palette::paper);
    for (const double side : {-1.0, 1.0}) {
        spot.polygon({{0, 2}, {side * 5.2, 5.8}, {side * 5.6, -1}, {0, -6}}, palette::hero);
        spot.disc({side * 2.3, -0.6}, 0.9, palette::ink);
    }
}

void draw_map_footer(const Canvas& start, const WorldMap& map, double width, double seconds) {
    constexpr double size = 17;
    double x = 0;
    const auto say = [&](const std::string& text) {
        start.text({x, 0}, text, size, palette::rock, Align::left);
        x += Canvas::text_width(text, size) + 24;
    };
    const Tally& tally = map.tally;
    if (tally.all_gems > 0) {
        draw_gem(start.moved({8, 0}).scaled({24, 24}), 0.08);
        x += 22;
        say(fmt::format("{} of {}", tally.gems, tally.all_gems));
    }
    say(fmt::format("Rooms {} of {}", tally.rooms, tally.all_rooms));
    if (tally.all_secrets > 0)
        say(fmt::format("Secrets {} of {}", tally.secrets, tally.all_secrets));
    if (map.abilities.empty() || x + 90 > width) return;
    say("Moves");
    for (const std::string& move : map.abilities) {
        if (x > width) break;
        draw_ability(start.moved({x, 0}).scaled({22, 22}), move, seconds);
        x += 34;
    }
}

}  // namespace

void draw_world_map(const Canvas& page, const WorldMap& map, const Box& sheet, double seconds) {
    constexpr double largest_scale = 6;  // units of the page to a tile
    const Box area{sheet.min + Vec2{20, 58}, sheet.max - Vec2{20, 38}};
    Box all{map.hero, map.hero};
    for (const MapRoom& room : map.rooms) all = all.joined(room.bounds);
    for (const Box& room : map.unexplored) all = all.joined(room);
    const double scale =
        std::min({area.size().x / all.size().x, area.size().y / all.size().y, largest_scale});
    const Canvas chart = page.moved(area.center()).scaled({scale, scale}).moved(-all.center());
    const auto spot = [&](Vec2 at) { return chart.moved(at).scaled({1 / scale, 1 / scale}); };

    for (const Box& room : map.unexplored) {
        chart.box(room.grown(-1 / scale), palette::straw.with_alpha(0.3));
        spot(room.center()).text({}, "?", 20, palette::wood.with_alpha(0.6));
    }
    for (const MapRoom& room : map.rooms)
        chart.box(room.bounds.moved(Vec2{3, -3} / scale), palette::ink.with_alpha(0.2));
    for (const MapRoom& room : map.rooms) draw_map_room(chart, room);
    for (const MapRoom& room : map.rooms) {
        draw_frame(chart, room.bounds, 0.5 / scale, palette::ink.with_alpha(0.3));
        if (room.secret) draw_frame(chart, room.bounds, 1.6 / scale, palette::gold);
    }
    for (const MapMark& mark : map.marks) draw_mark(spot(mark.at), mark, seconds);
    const double ring = std::fmod(seconds, 1.2) / 1.2;
    spot(map.hero).disc({}, 9 + 12 * ring, palette::hero.with_alpha(0.6 * (1 - ring)));
    draw_hero_mark(spot(map.hero));
    draw_map_footer(page.moved(sheet.min + Vec2{22, 29}), map, sheet.size().x - 172, seconds);
}

}  // namespace demo
