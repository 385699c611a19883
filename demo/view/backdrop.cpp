#include "view/backdrop.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <hangtime/base/math.hpp>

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
    double hidden_below = -1000;  ///< By the sheets in front, so there is no need to fill it.

    double top(double x) const {
        return height + swing * hangtime::noise(x / wavelength + 0.4, seed);
    }
};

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
    const double climb = 6 * std::tanh((camera.y - 8) / 16);
    return view.moved(Vec2{camera.x, climb} * -parallax);
}

void draw_sheet(const Canvas& canvas, const Sheet& sheet, double rim) {
    const Box view = canvas.visible();
    const double bottom = sheet.height - sheet.swing;
    const double lowest = std::max(view.min.y, sheet.hidden_below);
    if (lowest < bottom)
        canvas.seamless().box({{view.min.x, lowest}, {view.max.x, bottom + 0.1}}, sheet.color);
    scatter(canvas, sheet.cut_length, [&](double x, hangtime::Random /*dice*/) {
        const Vec2 left{x, sheet.top(x)};
        const Vec2 right{x + sheet.cut_length, sheet.top(x + sheet.cut_length)};
        if (right.x < view.min.x || left.x > view.max.x) return;
        const double waist = std::min(left.y, right.y);
        canvas.seamless().box({{left.x, bottom}, {right.x, waist}}, sheet.color);
        canvas.seamless().polygon({left, right, {left.y > waist ? left.x : right.x, waist}},
                                  sheet.color);
        if (rim > 0) canvas.line(left, right, 0.07, lerp(sheet.color, palette::paper, rim));
    });
}

void draw_sky(const Canvas& sky, const Scenery& scenery) {
    const Box view = sky.visible().grown(1);
    sky.seamless().box({{view.min.x, 4.9}, view.max}, scenery.sky_high);
    for (std::uint32_t band = 1; band <= 4; ++band) {
        Sheet sheet{lerp(scenery.sky_high, scenery.sky_low, band / 4.0),
                    0,
                    7.2 - 1.5 * band,
                    0.7,
                    11,
                    1.5,
                    band};
        sheet.hidden_below = band < 4 ? sheet.height - 2.3 : -6;
        draw_sheet(sky, sheet, 0.08);
    }
}

void draw_light(const Canvas& view, const Scenery& scenery) {
    const bool setting = scenery.sky == Scenery::Sky::sunset;
    const bool moon = scenery.sky == Scenery::Sky::stars;
    const double size = setting ? 1.6 : (moon ? 0.75 : 1);
    const Canvas orb = view.moved(setting ? Vec2{3.5, 1.6} : Vec2{5.5, 3.4}).scaled({size, size});
    orb.disc({}, 2.0, lerp(scenery.light, palette::paper, 0.6).with_alpha(moon ? 0.15 : 0.45));
    orb.disc({}, 1.55, scenery.light);
    if (!moon) return;
    for (const Vec2 crater : {Vec2{-0.55, 0.45}, Vec2{0.6, -0.1}, Vec2{-0.2, -0.75}})
        orb.disc(crater, 0.3 + 0.15 * crater.y, lerp(scenery.light, scenery.sky_low, 0.2));
}

/// Stars, or the motes that hang in a cave.
void draw_glints(const Canvas& canvas, const Color& color, double lowest, double seconds) {
    scatter(canvas, 0.6, [&](double x, hangtime::Random dice) {
        const double size = dice.real(0.03, 0.085) * (1 + 0.3 * std::sin(2 * seconds + 7 * x));
        canvas.moved({x, dice.real(lowest, 7)})
            .polygon({{-size, 0}, {0, -1.4 * size}, {size, 0}, {0, 1.4 * size}}, color);
    });
}

void draw_clouds(const Canvas& canvas, const Scenery& scenery) {
    scatter(canvas, 8, [&](double x, hangtime::Random dice) {
        const Vec2 place{x + dice.real(-2, 2), dice.real(3, 6.2)};
        const double size = dice.real(0.65, 1.1);
        const Canvas cloud = canvas.moved(place).scaled({size, size});
        const auto puffs = [](const Canvas& on, const Color& color) {
            on.rounded_box({{-1.7, 0}, {1.7, 0.7}}, 0.35, color);
            on.disc({-0.45, 0.8}, 0.72, color);
            on.disc({0.55, 0.68}, 0.52, color);
        };
        puffs(cloud.moved({0.08, -0.1}), lerp(scenery.cloud, scenery.mountains, 0.7));
        puffs(cloud, scenery.cloud);
    });
}

void draw_pine(const Canvas& root, const Color& lit, const Color& shade) {
    for (const double tier : {0.0, 0.45, 0.9}) {
        const double reach = 0.55 - tier * 0.25;
        root.polygon({{-reach, tier}, {reach, tier}, {0, tier + 0.9}}, shade);
        root.seamless().polygon({{-reach, tier}, {0, tier}, {0, tier + 0.9}}, lit);
    }
}

void draw_round_tree(const Canvas& root, const Color& lit, const Color& shade) {
    root.box({{-0.06, 0}, {0.06, 0.8}}, shade);
    root.disc({0, 1.1}, 0.55, shade);
    root.disc({-0.1, 1.18}, 0.4, lit);
}

void draw_crystals(const Canvas& root, const Color& lit, const Color& shade) {
    for (const double lean : {28.0, -32.0, -3.0}) {
        const double top = 1.5 - std::abs(lean) / 55;
        const Canvas shard = root.turned(lean).seamless();
        shard.polygon({{-0.1, 0}, {0.1, 0}, {0.2, top - 0.3}, {0, top}, {-0.2, top - 0.3}}, shade);
        shard.polygon({{-0.1, 0}, {0, 0}, {0, top}, {-0.2, top - 0.3}}, lit);
    }
}

void draw_growth(const Canvas& canvas, const Sheet& sheet, const Scenery& scenery) {
    const double size = 0.3 + 2 * sheet.parallax;
    const Color shade = lerp(sheet.color, scenery.rock, 0.12);
    const bool sparse = scenery.growth != Scenery::Growth::pines;
    scatter(canvas, size * 1.3, [&](double x, hangtime::Random dice) {
        if (dice.chance(sparse ? 0.68 : 0.5)) return;
        const double at = x + dice.real(-0.4, 0.4);
        const double scale = size * dice.real(0.7, 1.2);
        const Canvas root = canvas.moved({at, sheet.top(at) - 0.25}).scaled({scale, scale});
        switch (scenery.growth) {
            case Scenery::Growth::pines: return draw_pine(root, sheet.color, shade);
            case Scenery::Growth::orchard: return draw_round_tree(root, sheet.color, shade);
            case Scenery::Growth::crystals:
                return draw_crystals(root, lerp(sheet.color, scenery.light, 0.3),
                                     lerp(sheet.color, scenery.light, 0.14));
        }
    });
}

/// The roof of a cave is a range of hills upside down, with blunt drips that are not like spikes.
void draw_roof(const Canvas& canvas, Sheet sheet) {
    // It is faint, so soft edges would cost much and show little.
    const Canvas flipped = canvas.scaled({1, -1}).seamless();
    sheet.height = -2.9 - 7 * sheet.parallax;
    sheet.swing = 1;
    sheet.seed += 20;
    sheet.hidden_below = -1000;
    scatter(flipped, 1.7, [&](double x, hangtime::Random dice) {
        if (dice.chance(0.5)) return;
        const double reach = dice.real(1, 2.8);
        flipped.moved({x, sheet.top(x) - 0.5})
            .polygon({{-0.55, 0}, {0.55, 0}, {0.1, reach}, {0, reach + 0.08}, {-0.1, reach}},
                     sheet.color);
    });
    draw_sheet(flipped, sheet, 0);
}

}  // namespace

void draw_backdrop(const Canvas& view, const Scenery& scenery, Vec2 camera, double seconds) {
    // It is cut for a view 13 high, and grows with a taller one.
    const double fit = std::max(view.visible().size().y / 13, 1.0);
    const Canvas stage = view.scaled({fit, fit});
    const bool cave = scenery.sky == Scenery::Sky::roof;
    draw_sky(layer(stage, camera, 0.02), scenery);
    if (scenery.sky == Scenery::Sky::stars)
        draw_glints(layer(stage, camera, 0.03), scenery.light, 0.5, seconds);
    if (!cave) {
        draw_light(stage, scenery);
        draw_clouds(layer(stage, camera, 0.06).moved({-0.08 * seconds, 0}), scenery);
    }
    const Sheet mountains{
        scenery.mountains, 0.1, cave ? -0.6 : 0.4, cave ? 1.6 : 3.2, 5.3, 2.2, 11, -5};
    draw_sheet(layer(stage, camera, mountains.parallax), mountains, cave ? 0.1 : 0.35);
    if (cave) draw_roof(layer(stage, {camera.x, 8}, mountains.parallax), mountains);
    for (const Sheet& sheet : {Sheet{scenery.far_hills, 0.22, -1.6, 1.7, 7, 0.8, 5, -7.5},
                               Sheet{scenery.near_hills, 0.42, -3.4, 1.4, 6, 0.8, 8}}) {
        const Canvas canvas = layer(stage, camera, sheet.parallax);
        draw_growth(canvas, sheet, scenery);
        draw_sheet(canvas, sheet, 0.16);
        if (cave) draw_roof(layer(stage, {camera.x, 8}, sheet.parallax), sheet);
    }
    if (cave) draw_glints(layer(stage, camera, 0.3), scenery.light.with_alpha(0.35), -6, seconds);
}

}  // namespace demo
