#include "view/zones.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/base/math.hpp>

#include "view/terrain.hpp"

namespace demo {
namespace {

using hangtime::Shape;

/// Calls `draw(point, fade)` for the specks in view that drift through a shape. The fade is 0 at
/// the edges of its bounds. Their pattern repeats, so a zone of any size has as many to a tile.
void drift(const Canvas& world, const Shape& shape, Vec2 travelled, const auto& draw) {
    constexpr double period = 8;  // tiles
    constexpr int motes = 32;
    const Box area = shape.bounds();
    const Box view = world.visible().grown(1);
    const Vec2 low{std::max(area.min.x, view.min.x), std::max(area.min.y, view.min.y)};
    const Vec2 high{std::min(area.max.x, view.max.x), std::min(area.max.y, view.max.y)};
    const auto first = [](double at, double from) {
        return at + period * std::ceil((from - at) / period);
    };
    hangtime::Random rng{7};
    for (int mote = 0; mote < motes; ++mote) {
        const Vec2 moved = travelled * rng.real(0.7, 1.3);
        const Vec2 start{first(moved.x + period * 0.618 * mote, low.x),
                         first(moved.y + rng.real(0, period), low.y)};
        for (int row = 0; start.y + row * period < high.y; ++row) {
            for (int column = 0; start.x + column * period < high.x; ++column) {
                const Vec2 at = start + Vec2{column * period, row * period};
                const double inside = std::min(
                    {at.x - area.min.x, area.max.x - at.x, at.y - area.min.y, area.max.y - at.y});
                if (shape.contains(at)) draw(at, std::clamp(inside / 0.7, 0.0, 1.0));
            }
        }
    }
}

void draw_wind(const Canvas& world, const Shape& shape, Vec2 direction, double seconds) {
    fill_outline(world, shape.points, palette::paper.with_alpha(0.2));
    const Vec2 streak = normalized(direction) * 0.45;
    drift(world, shape, streak * (14 * seconds), [&](Vec2 at, double fade) {
        // Two tones, so that it shows against a light sky and in a cave.
        world.line(at - streak, at + streak, 0.1, palette::steel.with_alpha(0.7 * fade));
        world.line(at - streak, at + streak, 0.05, palette::paper.with_alpha(0.9 * fade));
    });
}

void draw_bubbles(const Canvas& world, const Shape& shape, double seconds) {
    drift(world, shape, {0, 0.6 * seconds}, [&](Vec2 at, double fade) {
        const Vec2 wobble{0.06 * std::sin(4 * at.y), 0};
        world.disc(at + wobble, 0.06 + 0.025 * std::sin(40 * at.x),
                   palette::paper.with_alpha(0.6 * fade));
    });
}

void draw_low_gravity(const Canvas& world, const Shape& shape, double seconds) {
    fill_outline(world, shape.points, palette::rubber.with_alpha(0.22));
    drift(world, shape, {0, 0.3 * seconds}, [&](Vec2 at, double fade) {
        world.moved(at).turned(45).box(Box{}.grown(0.07), palette::paper.with_alpha(fade));
    });
}

/// Tiles above the top of a pool.
double swell_at(Vec2 at, std::span<const Ripple> ripples, double seconds) {
    double height =
        0.035 * std::sin(2.2 * at.x + 2 * seconds) + 0.02 * std::sin(4.3 * at.x - 3.1 * seconds);
    for (const Ripple& ripple : ripples) {
        const double behind = length(at - ripple.at) - 3.5 * ripple.age;
        height -=
            ripple.height * std::exp(-behind * behind - 2.2 * ripple.age) * std::cos(4 * behind);
    }
    return height;
}

}  // namespace

void draw_zone(const Canvas& world, const hangtime::Zone& zone, double seconds) {
    if (!world.visible().touches(zone.shape.bounds())) return;
    const bool slows =
        std::ranges::count(zone.overrides, "run.max_speed", &hangtime::TuningOverride::key) > 0;
    if (zone.push != Vec2{}) {
        draw_wind(world, zone.shape, zone.push, seconds);
    } else if (slows) {
        fill_outline(world, zone.shape.points, palette::water.with_alpha(0.45));
        draw_bubbles(world, zone.shape, seconds);
    } else {
        draw_low_gravity(world, zone.shape, seconds);
    }
}

void draw_flip_zone(const Canvas& world, const Shape& shape, double seconds) {
    constexpr Color violet = Color::from_hex(0x7a4fd6);
    if (!world.visible().touches(shape.bounds())) return;
    fill_outline(world, shape.points, lerp(violet, palette::paper, 0.35).with_alpha(0.6));
    Vec2 last = shape.points.back();
    for (const Vec2 corner : shape.points)
        world.line(std::exchange(last, corner), corner, 0.06, violet.with_alpha(0.6));
    drift(world, shape, {0, 1.6 * seconds}, [&](Vec2 at, double fade) {
        const Color color = palette::paper.with_alpha(0.85 * fade);
        for (const double side : {-0.14, 0.14})
            world.line(at + Vec2{side, -0.13}, at, 0.055, color);
    });
}

void draw_pool(const Canvas& world, const Box& area, std::span<const Ripple> ripples,
               const std::function<bool(Vec2)>& open, double seconds) {
    constexpr double step = 0.2;  // tiles
    const Box view = world.visible().grown(1);
    if (!view.touches(area)) return;
    const Canvas flat = world.seamless();
    const Color water = palette::water.with_alpha(0.28);
    const double calm = std::max(area.max.y - 0.5, area.min.y);
    flat.box({area.min, {area.max.x, calm}}, water);

    const double first =
        area.min.x + step * std::max(std::floor((view.min.x - area.min.x) / step), 0.0);
    const double end = std::min(area.max.x, view.max.x);
    for (int strip = 0; first + strip * step < end; ++strip) {
        Vec2 left{first + strip * step, area.max.y};
        Vec2 right{std::min(first + (strip + 1) * step, area.max.x), area.max.y};
        const bool surface = open((left + right) / 2);
        for (Vec2* point : {&left, &right}) {
            if (surface) point->y = std::max(point->y + swell_at(*point, ripples, seconds), calm);
        }
        flat.polygon({{left.x, calm}, {right.x, calm}, right, left}, water);
        if (!surface) continue;
        const Vec2 glow{0, 0.24};
        flat.polygon({left - glow, right - glow, right, left}, palette::ice.with_alpha(0.4));
        world.line(left, right, 0.07, palette::paper);
    }
    draw_bubbles(world, Shape::box(area), seconds);
}

}  // namespace demo
