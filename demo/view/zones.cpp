#include "view/zones.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/base/math.hpp>

#include "view/palette.hpp"

namespace demo {
namespace {

/// Calls `draw(point, fade)` for motes that drift through the area and wrap around. The fade is 0
/// at its edges.
void drift(const Box& area, Vec2 travelled, const auto& draw) {
    const Vec2 size = area.size();
    hangtime::Random dice{7};
    const int count = static_cast<int>(std::min(size.x * size.y / 2, 200.0));
    for (int mote = 0; mote < count; ++mote) {
        const Vec2 moved = travelled * dice.real(0.7, 1.3);
        const double x = dice.real() + moved.x / size.x;
        const double y = dice.real() + moved.y / size.y;
        const Vec2 at{(x - std::floor(x)) * size.x, (y - std::floor(y)) * size.y};
        draw(area.min + at, std::min({at.x, size.x - at.x, at.y, size.y - at.y, 0.7}) / 0.7);
    }
}

}  // namespace

void draw_wind(const Canvas& world, const Box& area, Vec2 direction, double seconds) {
    world.box(area, palette::paper.with_alpha(0.2));
    const Vec2 streak = normalized(direction) * 0.45;
    drift(area, streak * (14 * seconds), [&](Vec2 at, double fade) {
        world.line(at - streak, at + streak, 0.06, palette::steel.with_alpha(0.7 * fade));
    });
}

void draw_water(const Canvas& world, const Box& area, double seconds) {
    world.box(area, palette::water.with_alpha(0.45));
    world.box({{area.min.x, area.max.y - 0.08}, area.max}, palette::paper);
    drift(area, {0, 0.6 * seconds}, [&](Vec2 at, double fade) {
        world.disc(at, 0.08, palette::paper.with_alpha(0.7 * fade));
    });
}

void draw_low_gravity(const Canvas& world, const Box& area, double seconds) {
    world.box(area, palette::rubber.with_alpha(0.22));
    drift(area, {0, 0.3 * seconds}, [&](Vec2 at, double fade) {
        world.moved(at).turned(45).box(Box{}.grown(0.07), palette::paper.with_alpha(fade));
    });
}

void draw_spring(const Canvas& world, const Box& area, double stretch) {
    const Canvas foot = world.moved(area.feet());
    const double half = area.size().x / 2;
    const double top = area.size().y * stretch;
    for (int fold = 0; fold < 4; ++fold) {
        const double low = (fold % 2 ? 0.75 : 0.4) * half;
        const double high = 1.15 * half - low;
        foot.polygon({{-low, top * fold / 4},
                      {low, top * fold / 4},
                      {high, top * (fold + 1) / 4},
                      {-high, top * (fold + 1) / 4}},
                     fold % 2 ? palette::paper : palette::mountains);
    }
    foot.box({{-0.8 * half, 0}, {0.8 * half, 0.06}}, palette::steel);
    foot.rounded_box({{-half, top - 0.06}, {half, top + 0.16}}, 0.1, palette::rubber);
    foot.moved({0, top}).polygon({{-0.14, -0.02}, {0.14, -0.02}, {0, 0.13}}, palette::paper);
}

void draw_burr(const Canvas& world, const Box& area) {
    const Canvas burr = world.moved(area.center()).scaled(area.size());
    for (int thorn = 0; thorn < 10; ++thorn) {
        burr.turned(36.0 * thorn).polygon({{0.3, -0.13}, {0.65, 0}, {0.3, 0.13}}, palette::ink);
    }
    burr.disc({}, 0.42, palette::gold_shade);
}

void draw_pickup(const Canvas& world, const Flipbook& gem, const Box& area, double seconds) {
    const Vec2 center = area.center() + Vec2{0, 0.1 * std::sin(3 * seconds)};
    world.disc(center, 0.55, palette::paper.with_alpha(0.6));
    gem.draw(world, {.feet = center - Vec2{0, 0.5}, .pixels_per_tile = 36}, seconds);
}

}  // namespace demo
