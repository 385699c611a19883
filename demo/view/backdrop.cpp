#include "view/backdrop.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <hangtime/base/noise.hpp>
#include <hangtime/base/random.hpp>

#include "view/palette.hpp"

namespace demo {
namespace {

/// A sheet of paper with a wavy top edge.
struct Sheet {
    Color color;
    double parallax;
    double height;
    double swing;
    double wavelength;
    double cut_length;  ///< Of each straight snip along the edge.
    std::uint32_t seed;

    double top(double x) const {
        return height + swing * hangtime::noise(x / wavelength + 0.4, seed);
    }
};

constexpr Sheet mountain_sheet{palette::mountains, 0.1, 0.4, 3.2, 5.3, 2.2, 11};
constexpr Sheet far_sheet{palette::far_hills, 0.22, -1.6, 1.7, 7, 0.8, 5};
constexpr Sheet near_sheet{palette::near_hills, 0.42, -3.4, 1.4, 6, 0.8, 8};

/// Calls `draw(x, dice)` at each multiple of `spacing` in or near the view. The dice depend on the
/// place alone, so scenery stays put.
void scatter(const Canvas& canvas, double spacing, const auto& draw) {
    const Box near = canvas.visible().grown(spacing);
    for (auto index = std::llround(near.min.x / spacing);; ++index) {
        const double x = static_cast<double>(index) * spacing;
        if (x > near.max.x) return;
        draw(x, hangtime::Random{static_cast<std::uint64_t>(index) * 977});
    }
}

Canvas layer(const Canvas& view, Vec2 camera, double parallax) {
    // However tall the level is, the hills stay in the picture.
    const double climb = 10 * std::tanh((camera.y - 8) / 20);
    return view.moved(Vec2{camera.x, climb} * -parallax);
}

void draw_sheet(const Canvas& canvas, const Sheet& sheet, double rim) {
    const Box view = canvas.visible();
    const double bottom = sheet.height - sheet.swing;
    if (view.min.y < bottom)
        canvas.seamless().box({view.min, {view.max.x, bottom + 0.1}}, sheet.color);
    scatter(canvas, sheet.cut_length, [&](double x, hangtime::Random /*dice*/) {
        const Vec2 left{x, sheet.top(x)};
        const Vec2 right{x + sheet.cut_length, sheet.top(x + sheet.cut_length)};
        const double waist = std::min(left.y, right.y);
        canvas.seamless().box({{left.x, bottom}, {right.x, waist}}, sheet.color);
        canvas.seamless().polygon({left, right, {left.y > waist ? left.x : right.x, waist}},
                                  sheet.color);
        canvas.line(left, right, 0.07, lerp(sheet.color, palette::paper, rim));
    });
}

void draw_sky(const Canvas& view, Vec2 camera) {
    view.seamless().box(view.visible().grown(1), palette::sky_high);
    for (std::uint32_t band = 1; band <= 4; ++band) {
        const Color color = lerp(palette::sky_high, palette::sky_low, band / 4.0);
        draw_sheet(layer(view, camera, 0.02), {color, 0, 7.2 - 1.5 * band, 0.7, 11, 1.5, band},
                   0.12);
    }
    view.disc({5.5, 3.4}, 2.0, lerp(palette::sun, palette::paper, 0.6));
    view.disc({5.5, 3.4}, 1.55, palette::sun);
}

void draw_clouds(const Canvas& canvas) {
    scatter(canvas, 8, [&](double x, hangtime::Random dice) {
        const Vec2 place{x + dice.real(-2, 2), dice.real(3, 6.2)};
        const double size = dice.real(0.65, 1.1);
        const Canvas cloud = canvas.moved(place).scaled({size, size});
        const auto puffs = [](const Canvas& on, const Color& color) {
            on.rounded_box({{-1.7, 0}, {1.7, 0.7}}, 0.35, color);
            on.disc({-0.45, 0.8}, 0.72, color);
            on.disc({0.55, 0.68}, 0.52, color);
        };
        puffs(cloud.moved({0.08, -0.1}), palette::mountains);
        puffs(cloud, palette::paper);
    });
}

void draw_pines(const Canvas& canvas, const Sheet& sheet, double size) {
    const Color shade = lerp(sheet.color, palette::rock, 0.09);
    scatter(canvas, size * 1.3, [&](double x, hangtime::Random dice) {
        if (dice.chance(0.5)) return;
        const double root = x + dice.real(-0.4, 0.4);
        const double scale = size * dice.real(0.7, 1.2);
        const Canvas pine = canvas.moved({root, sheet.top(root) - 0.25}).scaled({scale, scale});
        for (const double tier : {0.0, 0.45, 0.9}) {
            const double reach = 0.55 - tier * 0.25;
            pine.polygon({{-reach, tier}, {reach, tier}, {0, tier + 0.9}}, shade);
            pine.polygon({{-reach, tier}, {0, tier}, {0, tier + 0.9}}, sheet.color);
        }
    });
}

}  // namespace

void draw_backdrop(const Canvas& view, Vec2 camera, double seconds) {
    draw_sky(view, camera);
    draw_clouds(layer(view, camera, 0.06).moved({-0.08 * seconds, 0}));
    draw_sheet(layer(view, camera, mountain_sheet.parallax), mountain_sheet, 0.55);
    for (const Sheet& sheet : {far_sheet, near_sheet}) {
        const Canvas canvas = layer(view, camera, sheet.parallax);
        draw_pines(canvas, sheet, 0.3 + 2 * sheet.parallax);
        draw_sheet(canvas, sheet, 0.25);
    }
}

}  // namespace demo
