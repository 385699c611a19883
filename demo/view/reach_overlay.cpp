#include "view/reach_overlay.hpp"

#include <fmt/format.h>

#include "view/palette.hpp"

namespace demo {
namespace {

void tint_boxes(const Canvas& world, const std::vector<Box>& boxes, const Color& color) {
    const Canvas flat = world.seamless();
    const Box view = world.visible();
    for (const Box& box : boxes) {
        if (view.touches(box)) flat.box(box, color);
    }
}

void draw_route_line(const Canvas& world, const std::vector<Vec2>& path, const Color& color) {
    const Box view = world.visible().grown(2);
    const Vec2 lift{0, 0.08};  // clear of the grass
    for (std::size_t tick = 1; tick < path.size(); ++tick) {
        if (path[tick] != path[tick - 1] && view.contains(path[tick]))
            world.line(path[tick - 1] + lift, path[tick] + lift, 0.09, color);
    }
}

}  // namespace

void draw_survey(const Canvas& world, const Survey& survey, bool outdated) {
    const double strength = outdated ? 0.4 : 1;
    const Color warning = palette::danger.with_alpha(strength);
    const Box view = world.visible().grown(3);
    tint_boxes(world, survey.reached, palette::water.with_alpha(0.3 * strength));
    tint_boxes(world, survey.traps, palette::danger.with_alpha(0.45 * strength));
    draw_route_line(world, survey.path, palette::rubber.with_alpha(strength));
    for (const Box& pickup : survey.missed_pickups) {
        if (!view.touches(pickup)) continue;
        const Canvas cross = world.moved(pickup.center());
        cross.line({-0.4, -0.4}, {0.4, 0.4}, 0.12, warning);
        cross.line({-0.4, 0.4}, {0.4, -0.4}, 0.12, warning);
    }
    for (const hangtime::RouteJump& jump : survey.tight_jumps) {
        if (!view.contains(jump.from)) continue;
        world.disc(jump.from, 0.16, warning);
        if (outdated) continue;
        world.tag(jump.from - Vec2{0, 0.9},
                  fmt::format("{} tick{}", jump.window, jump.window == 1 ? "" : "s"));
    }
}

}  // namespace demo
