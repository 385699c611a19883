#include "view/fixtures.hpp"

#include <cmath>

#include "view/palette.hpp"

namespace demo {

void draw_plank(const Canvas& cell) {
    cell.polygon({{0.3, 0.78}, {0.7, 0.78}, {0.5, 0.6}}, lerp(palette::wood, palette::ink, 0.3));
    cell.seamless().box({{0, 0.76}, {1, 1}}, palette::wood);
    cell.seamless().box({{0, 0.93}, {1, 1}}, palette::straw);
    for (const double x : {0.2, 0.8}) cell.disc({x, 0.845}, 0.035, palette::rock);
}

void draw_ladder(const Canvas& cell) {
    for (const double x : {0.14, 0.74}) cell.seamless().box({{x, 0}, {x + 0.12, 1}}, palette::wood);
    for (const double y : {0.36, 0.86}) {
        cell.box({{0.06, y - 0.04}, {0.94, y + 0.1}}, palette::wood);
        cell.box({{0.06, y}, {0.94, y + 0.12}}, palette::straw);
    }
}

void draw_spikes(const Canvas& cell) {
    for (const double x : {0.0, 0.5}) {
        const Vec2 tip{x + 0.25, 1};
        cell.polygon({{x, 0}, {x + 0.5, 0}, tip}, palette::danger);
        cell.seamless().polygon({{x + 0.02, 0}, {x + 0.2, 0}, tip}, palette::danger_lit);
        // A white point shows against every sky.
        cell.polygon({{x + 0.18, 0.72}, {x + 0.32, 0.72}, tip}, palette::paper);
    }
}

void draw_goal(const Canvas& cell, double seconds) {
    constexpr int folds = 5;
    const auto edge = [&](int fold, double side) {
        const double along = 1.0 * fold / folds;
        const double flutter = 0.1 * along * std::sin(5 * seconds - 5 * along);
        return Vec2{0.5 + 1.25 * along, 1.68 + flutter + side * 0.4 * (1 - along)};
    };
    for (int fold = 0; fold < folds; ++fold) {
        cell.polygon({edge(fold, -1), edge(fold + 1, -1), edge(fold + 1, 1), edge(fold, 1)},
                     fold % 2 ? palette::gold_shade : palette::gold);
    }
    cell.box({{0.45, 0}, {0.55, 2.15}}, palette::rock);
    cell.disc({0.5, 2.22}, 0.13, palette::gold);
    cell.polygon({{0.15, 0}, {0.85, 0}, {0.7, 0.2}, {0.3, 0.2}}, palette::gold_shade);
}

}  // namespace demo
