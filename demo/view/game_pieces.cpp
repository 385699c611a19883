#include "view/game_pieces.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <hangtime/base/math.hpp>

#include "view/palette.hpp"

namespace demo {

void draw_gem(const Canvas& canvas, double turns) {
    constexpr double girdle = 0.1;
    constexpr double table = 0.31;
    constexpr Vec2 point{0, -0.38};
    const auto outline = [&](const Canvas& on, const Color& color) {
        on.polygon({point, {0.36, girdle}, {0.2, table}, {-0.2, table}, {-0.36, girdle}}, color);
    };
    outline(canvas.scaled({1.2, 1.2}), lerp(palette::wood, palette::ink, 0.45));
    outline(canvas, palette::gold);
    // Six facets, of which those in front are lit from the left.
    const double spin = 6 * turns - std::floor(6 * turns);
    const auto ridge = [&](int facet) {
        return 0.36 * std::sin(std::clamp((facet + spin) / 3, -0.5, 0.5) * hangtime::math::pi);
    };
    for (int facet = -3; facet < 2; ++facet) {
        const double left = ridge(facet);
        const double right = ridge(facet + 1);
        if (right - left < 0.01) continue;
        const double lit = 0.5 - (left + right) / 1.44;
        canvas.seamless().polygon({point, {right, girdle}, {left, girdle}},
                                  lerp(palette::gold_shade, palette::sun, lit * lit));
        canvas.seamless().polygon(
            {{left, girdle}, {right, girdle}, {right * 0.55, table}, {left * 0.55, table}},
            lerp(palette::gold, palette::paper, lit));
    }
}

void draw_checkpoint(const Canvas& world, const Box& area, bool current, double seconds) {
    const Color cloth = current ? palette::water : palette::paper;
    const double height = current ? 1.5 : 0.85;
    const auto edge = [&](int fold, double side) {
        const double along = fold / 4.0;
        const double lift = current ? 0.09 * std::sin(6 * seconds - 4 * along) : -0.22 * along;
        return Vec2{(current ? 0.95 : 0.6) * along,
                    height + along * lift + side * 0.3 * (1 - along)};
    };
    for (const Canvas& sheet : {world.shadow(), world}) {
        const Canvas foot = sheet.moved(area.feet());
        for (int fold = 0; fold < 4; ++fold) {
            foot.polygon({edge(fold, -1), edge(fold + 1, -1), edge(fold + 1, 1), edge(fold, 1)},
                         lerp(cloth, palette::ice, fold % 2 ? 0.35 : 0));
        }
        foot.box({{-0.05, 0}, {0.05, 1.85}}, palette::wood);
        foot.disc({0, 1.9}, 0.11, current ? palette::gold : palette::paper);
    }
    world.moved(area.feet())
        .polygon({{-0.3, 0}, {0.3, 0}, {0.17, 0.2}, {-0.17, 0.2}}, palette::steel);
}

void draw_finish(const Canvas& foot, double seconds) {
    constexpr double half = 1.2;
    constexpr std::array pennants{palette::gold, palette::water, palette::danger_lit};
    foot.box({{-half, 0}, {half, 3}}, palette::sun.with_alpha(0.25 + 0.08 * std::sin(3 * seconds)));
    for (const Canvas& sheet : {foot.shadow(), foot}) {
        for (std::size_t index = 0; index < 6; ++index) {
            const double x = 0.36 * (static_cast<double>(index) - 2.5);
            sheet.moved({x, 2.55 + 0.25 * x * x})
                .turned(24 * x + 8 * std::sin(4 * seconds + 3 * x))
                .polygon({{-0.17, 0}, {0.17, 0}, {0, -0.42}}, pennants.at(index % 3));
        }
        for (const double x : {-half, half}) {
            sheet.box({{x - 0.11, 0}, {x + 0.11, 3.3}}, palette::paper);
            for (int stripe = 0; stripe < 5; ++stripe) {
                sheet.moved({x, 0.25 + 0.55 * stripe})
                    .polygon({{-0.11, 0}, {0.11, 0.14}, {0.11, 0.4}, {-0.11, 0.26}},
                             palette::hero_shade);
            }
        }
        sheet.rounded_box({{-half - 0.35, 2.95}, {half + 0.35, 3.85}}, 0.2, palette::gold_shade);
    }
    foot.rounded_box({{-half - 0.27, 3.03}, {half + 0.27, 3.77}}, 0.14, palette::gold);
    foot.text({0, 3.4}, "FINISH", 0.7, palette::ink);
}

}  // namespace demo
