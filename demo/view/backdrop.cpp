#include "view/backdrop.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <hangtime/base/math.hpp>

namespace demo {
namespace {

/// A sheet of paper with a wavy top edge.
struct Ridge {
    Color color;
    double parallax;
    double height;
    double swing;
    double wavelength;
    double cut_length;  ///< Of each straight segment of the edge.
    std::uint32_t seed;
    double hidden_below = -1000;  ///< By the sheets in front, so there is no need to fill it.

    double top(double x) const {
        return height + swing * hangtime::noise(x / wavelength + 0.4, seed);
    }
};

/// Calls `draw(x, rng)` at each multiple of `spacing` in or near the view. The seed depends on the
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

void draw_ridge(const Canvas& canvas, const Ridge& ridge, double rim) {
    const Box view = canvas.visible();
    const double bottom = ridge.height - ridge.swing;
    const double lowest = std::max(view.min.y, ridge.hidden_below);
    if (lowest < bottom)
        canvas.seamless().box({{view.min.x, lowest}, {view.max.x, bottom + 0.1}}, ridge.color);
    scatter(canvas, ridge.cut_length, [&](double x, hangtime::Random /*rng*/) {
        const Vec2 left{x, ridge.top(x)};
        const Vec2 right{x + ridge.cut_length, ridge.top(x + ridge.cut_length)};
        if (right.x < view.min.x || left.x > view.max.x) return;
        const double waist = std::min(left.y, right.y);
        canvas.seamless().box({{left.x, bottom}, {right.x, waist}}, ridge.color);
        canvas.seamless().polygon({left, right, {left.y > waist ? left.x : right.x, waist}},
                                  ridge.color);
        if (rim > 0) canvas.line(left, right, 0.07, lerp(ridge.color, palette::paper, rim));
    });
}

void draw_sky(const Canvas& sky, const Scenery& scenery) {
    const Box view = sky.visible().grown(1);
    sky.seamless().box({{view.min.x, 4.9}, view.max}, scenery.sky_high);
    for (std::uint32_t band = 1; band <= 4; ++band) {
        Ridge ridge{lerp(scenery.sky_high, scenery.sky_low, band / 4.0),
                    0,
                    7.2 - 1.5 * band,
                    0.7,
                    11,
                    1.5,
                    band};
        ridge.hidden_below = band < 4 ? ridge.height - 2.3 : -6;
        draw_ridge(sky, ridge, 0.08);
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
    scatter(canvas, 0.6, [&](double x, hangtime::Random rng) {
        const double size = rng.real(0.03, 0.085) * (1 + 0.3 * std::sin(2 * seconds + 7 * x));
        canvas.moved({x, rng.real(lowest, 7)})
            .polygon({{-size, 0}, {0, -1.4 * size}, {size, 0}, {0, 1.4 * size}}, color);
    });
}

void draw_clouds(const Canvas& canvas, const Scenery& scenery) {
    scatter(canvas, 8, [&](double x, hangtime::Random rng) {
        const Vec2 place{x + rng.real(-2, 2), rng.real(3, 6.2)};
        const double size = rng.real(0.65, 1.1);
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

void draw_growth(const Canvas& canvas, const Ridge& ridge, const Scenery& scenery) {
    const double size = 0.3 + 2 * ridge.parallax;
    const Color shade = lerp(ridge.color, scenery.rock, 0.12);
    const bool sparse = scenery.growth != Scenery::Growth::pines;
    scatter(canvas, size * 1.3, [&](double x, hangtime::Random rng) {
        if (rng.chance(sparse ? 0.68 : 0.5)) return;
        const double at = x + rng.real(-0.4, 0.4);
        const double scale = size * rng.real(0.7, 1.2);
        const Canvas root = canvas.moved({at, ridge.top(at) - 0.25}).scaled({scale, scale});
        switch (scenery.growth) {
            case Scenery::Growth::pines: return draw_pine(root, ridge.color, shade);
            case Scenery::Growth::orchard: return draw_round_tree(root, ridge.color, shade);
            case Scenery::Growth::crystals:
                return draw_crystals(root, lerp(ridge.color, scenery.light, 0.3),
                                     lerp(ridge.color, scenery.light, 0.14));
        }
    });
}

/// The roof of a cave is a range of hills upside down, with blunt drips that are not like spikes.
void draw_roof(const Canvas& canvas, Ridge ridge) {
    // It is faint, so soft edges would cost much and show little.
    const Canvas flipped = canvas.scaled({1, -1}).seamless();
    ridge.height = -2.9 - 7 * ridge.parallax;
    ridge.swing = 1;
    ridge.seed += 20;
    ridge.hidden_below = -1000;
    scatter(flipped, 1.7, [&](double x, hangtime::Random rng) {
        if (rng.chance(0.5)) return;
        const double reach = rng.real(1, 2.8);
        flipped.moved({x, ridge.top(x) - 0.5})
            .polygon({{-0.55, 0}, {0.55, 0}, {0.1, reach}, {0, reach + 0.08}, {-0.1, reach}},
                     ridge.color);
    });
    draw_ridge(flipped, ridge, 0);
}

}  // namespace

const Scenery& scenery_of(Theme theme) {
    using Sky = Scenery::Sky;
    using Growth = Scenery::Growth;
    constexpr auto hex = [](std::uint32_t rgb) { return hangtime::Color::from_hex(rgb); };
    // In the order of `Theme`: meadow, dusk, hills, cave, night. A row each for sky, hills, ground.
    // clang-format off
    static constexpr std::array all{
        Scenery{Sky::sun, Growth::pines,
                palette::sky_high, palette::sky_low, palette::sun, palette::paper,
                palette::mountains, palette::far_hills, palette::near_hills,
                palette::rock, hex(0x2b334f), palette::rock_fleck, palette::grass, palette::grass_lit, palette::paper},
        Scenery{Sky::sunset, Growth::pines,
                hex(0x8f7fc0), hex(0xffcf9e), hex(0xfff2c4), hex(0xffdcc8),
                hex(0xcf9fb0), hex(0xab86ad), hex(0x8a6fa3),
                hex(0x3b2d52), hex(0x312546), hex(0x51406b), hex(0x5fa391), hex(0xc4ebb4), hex(0xffd9e6)},
        Scenery{Sky::sun, Growth::orchard,
                hex(0x8cc8ee), hex(0xeef8f2), hex(0xfff1b8), palette::paper,
                hex(0xbfd0e8), hex(0xcfd9a4), hex(0xadc483),
                hex(0x57423f), hex(0x4a3737), hex(0x6e5550), hex(0x84b840), hex(0xe2f28c), hex(0xa9c8ff)},
        Scenery{Sky::roof, Growth::crystals,
                hex(0x3a6f7d), hex(0x5b9c9c), hex(0xa8f5e0), hex(0x437c87),
                hex(0x417a85), hex(0x356674), hex(0x2b5364),
                hex(0x1a2236), hex(0x141a2b), hex(0x2d3b55), hex(0x35a08c), hex(0xa8f5d0), hex(0xd6b4ff)},
        Scenery{Sky::stars, Growth::pines,
                hex(0x252c63), hex(0x6f78b8), hex(0xfff6d6), hex(0x7c84c0),
                hex(0x505b9e), hex(0x424d8c), hex(0x353f78),
                hex(0x191d3a), hex(0x13162e), hex(0x2b3259), hex(0x4f8fb0), hex(0xc4f0f5), hex(0xfff0a8)},
    };
    // clang-format on
    return all.at(static_cast<std::size_t>(theme));
}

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
    const Ridge mountains{
        scenery.mountains, 0.1, cave ? -0.6 : 0.4, cave ? 1.6 : 3.2, 5.3, 2.2, 11, -5};
    draw_ridge(layer(stage, camera, mountains.parallax), mountains, cave ? 0.1 : 0.35);
    if (cave) draw_roof(layer(stage, {camera.x, 8}, mountains.parallax), mountains);
    for (const Ridge& ridge : {Ridge{scenery.far_hills, 0.22, -1.6, 1.7, 7, 0.8, 5, -7.5},
                               Ridge{scenery.near_hills, 0.42, -3.4, 1.4, 6, 0.8, 8}}) {
        const Canvas canvas = layer(stage, camera, ridge.parallax);
        draw_growth(canvas, ridge, scenery);
        draw_ridge(canvas, ridge, 0.16);
        if (cave) draw_roof(layer(stage, {camera.x, 8}, ridge.parallax), ridge);
    }
    if (cave) draw_glints(layer(stage, camera, 0.3), scenery.light.with_alpha(0.35), -6, seconds);
}

void SceneryFade::advance(Theme theme, double seconds) {
    constexpr double fade_seconds = 0.7;
    if (const auto before = std::exchange(theme_, theme); before && before != theme) {
        from_ = now_;
        share_ = 0;
    }
    share_ = std::min(share_ + seconds / fade_seconds, 1.0);
    now_ = scenery_of(theme);
    if (share_ >= 1) return;
    for (Color Scenery::*color :
         {&Scenery::sky_high, &Scenery::sky_low, &Scenery::light, &Scenery::cloud,
          &Scenery::mountains, &Scenery::far_hills, &Scenery::near_hills, &Scenery::rock,
          &Scenery::deep_rock, &Scenery::fleck, &Scenery::turf, &Scenery::turf_lit,
          &Scenery::bloom})
        now_.*color = lerp(from_.*color, now_.*color, share_);
}

void SceneryFade::draw_backdrop(const Canvas& view, Vec2 camera, double seconds) const {
    if (share_ >= 1) return demo::draw_backdrop(view, now_, camera, seconds);
    // The old shapes lie under the new, in the same colours.
    Scenery old = now_;
    old.sky = from_.sky;
    old.growth = from_.growth;
    demo::draw_backdrop(view, old, camera, seconds);
    demo::draw_backdrop(view.faded(share_ * share_), now_, camera, seconds);
}

}  // namespace demo
