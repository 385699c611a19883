#include "view/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <hangtime/base/math.hpp>

#include "view/game_pieces.hpp"
#include "view/palette.hpp"

namespace demo {
namespace {

using hangtime::Shape;
using hangtime::Surface;

void draw_strip(const Canvas& canvas, Vec2 left, Vec2 right, double depth, const Color& color) {
    const Vec2 down{0, -depth};
    canvas.seamless().polygon({left + down, right + down, right, left}, color);
}

/// Calls `draw(point)` at about every `spacing` tiles along a floor, `phase` of a gap along.
void repeat(Vec2 left, Vec2 right, double spacing, double phase, const auto& draw) {
    const int count = static_cast<int>(std::clamp(length(right - left) / spacing + 0.5, 1., 4096.));
    for (int index = 0; index < count; ++index) draw(lerp(left, right, (index + phase) / count));
}

/// Returns false for a floor of no special material.
bool draw_coating(const Canvas& canvas, Vec2 left, Vec2 right, const hangtime::Material& material,
                  double seconds) {
    if (material.conveyor != 0) {
        const double travelled = material.conveyor * seconds;
        const double tip = std::copysign(0.12, material.conveyor);
        draw_strip(canvas, left, right, 0.36, palette::steel);
        repeat(left, right, 1, 0.12 + 0.76 * (travelled - std::floor(travelled)), [&](Vec2 at) {
            canvas.moved(at).polygon({{-tip, -0.3}, {tip, -0.18}, {-tip, -0.06}}, palette::gold);
        });
    } else if (material.bounce > 0) {
        draw_strip(canvas, left, right, 0.36, palette::rubber);
        repeat(left, right, 0.5, 0.5, [&](Vec2 at) {
            canvas.moved(at).polygon({{-0.13, -0.28}, {0.13, -0.28}, {0, -0.08}}, palette::paper);
        });
    } else if (material.grip < 1) {
        draw_strip(canvas, left, right, 0.3, palette::ice);
        repeat(left, right, 0.5, 0.5, [&](Vec2 at) {
            canvas.moved(at).polygon({{-0.14, -0.28}, {0.14, -0.28}, {0, -0.58}}, palette::ice);
        });
        draw_strip(canvas, left, right, 0.08, palette::paper);
    } else {
        return false;
    }
    return true;
}

void draw_outline(const Canvas& canvas, const Scenery& scenery, const Shape& shape, bool moving,
                  double seconds) {
    if (!canvas.visible().grown(1).touches(shape.bounds())) return;
    if (shape.solid()) fill_outline(canvas, shape.points, moving ? palette::steel : scenery.rock);
    for (const Surface& side : shape.surfaces()) {
        const auto [left, right] =
            side.a.x < side.b.x ? std::pair{side.a, side.b} : std::pair{side.b, side.a};
        if (shape.one_way) {
            draw_strip(canvas, left, right, 0.24, palette::wood);
            draw_strip(canvas, left, right, 0.07, palette::straw);
        } else if (!shape.solid() || moving) {
            canvas.line(left, right, 0.08, palette::rock);
        }
        if (shape.solid() && side.b.x >= side.a.x) continue;
        const bool coated = draw_coating(canvas, left, right, shape.material, seconds);
        if (!coated && shape.solid() && !moving)
            draw_turf(canvas, scenery, left, right,
                      {static_cast<std::uint64_t>(std::abs(left.x) * 16)});
    }
}

/// What makes a moving plank a ferry: a folded boat, with a propeller under it.
void draw_hull(const Canvas& canvas, const Box& deck, double seconds) {
    const Canvas keel = canvas.moved({deck.center().x, deck.max.y - 0.2});
    const double half = deck.size().x / 2;
    const double blade = 0.08 + 0.4 * std::abs(std::sin(14 * seconds));
    keel.box({{-0.04, -0.7}, {0.04, -0.4}}, palette::wood);
    keel.rounded_box({{-blade, -0.76}, {blade, -0.66}}, 0.05, palette::gold);
    keel.polygon({{-half, 0}, {-0.7 * half, -0.45}, {0.7 * half, -0.45}, {half, 0}},
                 palette::paper);
    keel.polygon({{-0.7 * half, -0.45}, {0.7 * half, -0.45}, {0, 0}}, palette::water);
}

}  // namespace

// The canvas takes only convex polygons, so an outline is filled in upright slices.
void fill_outline(const Canvas& canvas, const std::vector<Vec2>& points, const Color& color) {
    std::vector<double> cuts(points.size());
    std::transform(points.begin(), points.end(), cuts.begin(), [](Vec2 point) { return point.x; });
    std::sort(cuts.begin(), cuts.end());
    const Box view = canvas.visible();
    std::vector<std::pair<double, double>> heights;
    for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
        const double left = cuts[cut - 1];
        const double right = cuts[cut];
        if (left == right || right < view.min.x || left > view.max.x) continue;
        heights.clear();
        Vec2 a = points.back();
        for (const Vec2 b : points) {
            const auto at = [&](double x) {
                return hangtime::math::lerp(a.y, b.y, (x - a.x) / (b.x - a.x));
            };
            if ((a.x <= left) != (b.x <= left)) heights.emplace_back(at(left), at(right));
            a = b;
        }
        std::sort(heights.begin(), heights.end());
        for (std::size_t top = 1; top < heights.size(); top += 2) {
            canvas.seamless().polygon({{left, heights[top - 1].first},
                                       {right, heights[top - 1].second},
                                       {right, heights[top].second},
                                       {left, heights[top].first}},
                                      color);
        }
    }
}

void draw_turf(const Canvas& canvas, const Scenery& scenery, Vec2 left, Vec2 right,
               hangtime::Random dice) {
    const int teeth = static_cast<int>(std::clamp((right.x - left.x) * 3 + 0.5, 1.0, 4096.0));
    const auto under = [&](double tooth, double depth) {
        return lerp(left, right, tooth / teeth) - Vec2{0, depth};
    };
    for (int tooth = 0; tooth < teeth; ++tooth) {
        canvas.polygon(
            {under(tooth, 0.2), under(tooth + 1, 0.2), under(tooth + 0.5, dice.real(0.32, 0.46))},
            scenery.turf);
    }
    draw_strip(canvas, left, right, 0.22, scenery.turf);
    draw_strip(canvas, left, right, 0.08, scenery.turf_lit);
}

void draw_shape(const Canvas& canvas, const Scenery& scenery, const Shape& shape, double seconds) {
    draw_outline(canvas, scenery, shape, false, seconds);
}

void draw_area(const Canvas& canvas, const hangtime::SensorArea& area, double seconds) {
    using hangtime::SensorKind;
    if (area.kind == SensorKind::none || !canvas.visible().touches(area.shape.bounds())) return;
    const Color color = area.kind == SensorKind::hazard   ? palette::danger
                        : area.kind == SensorKind::goal   ? palette::gold
                        : area.kind == SensorKind::ladder ? palette::wood
                                                          : palette::paper;
    fill_outline(canvas, area.shape.points, color.with_alpha(0.5 + 0.1 * std::sin(4 * seconds)));
    for (const Surface& side : area.shape.surfaces()) canvas.line(side.a, side.b, 0.06, color);
}

void draw_sensor(const Canvas& canvas, const hangtime::SensorArea& area, double seconds) {
    const Box bounds = area.shape.bounds();
    if (area.kind != hangtime::SensorKind::goal || std::max(bounds.size().x, bounds.size().y) > 4)
        draw_area(canvas, area, seconds);
    else if (canvas.visible().grown(4).touches(bounds))
        draw_finish(canvas.moved(bounds.feet()), seconds);
}

void draw_platforms(const Canvas& world, const Scenery& scenery, const hangtime::Level& level,
                    double level_seconds,
                    const std::function<Vec2(const hangtime::Platform&)>& middle_of) {
    const Box view = world.visible();
    for (const hangtime::Platform& platform : level.platforms) {
        const Box bounds = platform.shape().bounds();
        if (!view.touches(bounds.grown(length(bounds.size())).swept(platform.path().offset)))
            continue;
        const Vec2 pivot = bounds.center();
        repeat(pivot, pivot + platform.path().offset, 0.4, 0.5, [&](Vec2 at) {
            world.disc(at, 0.05, lerp(scenery.near_hills, scenery.turf_lit, 0.6));
        });
        for (const Canvas& sheet : {world.shadow(), world}) {
            const Canvas placed = sheet.moved(middle_of(platform))
                                      .turned(platform.path().spin * level_seconds)
                                      .moved(-pivot);
            if (platform.shape().one_way) draw_hull(placed, bounds, level_seconds);
            draw_outline(placed, scenery, platform.shape(), true, level_seconds);
            if (!platform.shape().one_way) placed.disc(pivot, 0.1, palette::gold);
        }
    }
}

}  // namespace demo
