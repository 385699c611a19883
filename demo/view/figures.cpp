#include "view/figures.hpp"

#include "view/palette.hpp"

namespace demo {
namespace {

/// A space in which the body is one unit wide and high, stands on the origin and faces right.
Canvas body_space(const Canvas& world, const Pose& pose) {
    return world.moved(pose.feet).turned(pose.lean).scaled(
        {pose.size.x * pose.squash.x * pose.facing, pose.size.y * pose.squash.y});
}

}  // namespace

void draw_dummy(const Canvas& world, const Pose& pose) {
    const auto tinted = [&](const Color& color) { return lerp(color, {1, 1, 1}, pose.flash); };
    const Box sack{{-0.5, 0.16}, {0.5, 0.72}};
    body_space(world.shadow(), pose).rounded_box(sack, 0.2, palette::ink);

    const Canvas body = body_space(world, pose);
    body.box({{-0.08, 0}, {0.08, 0.8}}, tinted(palette::wood));
    body.rounded_box({{-0.4, 0}, {0.4, 0.08}}, 0.04, tinted(palette::wood));
    body.rounded_box({{-0.8, 0.55}, {0.8, 0.63}}, 0.04, tinted(palette::wood));
    body.rounded_box(sack, 0.2, tinted(palette::straw));

    const Vec2 round{1, pose.size.x / pose.size.y};
    const Canvas target = body.moved({0, 0.43}).scaled(round);
    target.disc({}, 0.34, tinted(palette::wood));
    target.disc({}, 0.23, tinted(palette::paper));
    target.disc({}, 0.12, tinted(palette::hero_shade));
    const Canvas head = body.moved({0, 0.87}).scaled(round);
    head.disc({}, 0.33, tinted(palette::wood));
    head.disc({}, 0.29, tinted(palette::straw));
    for (const double x : {-0.09, 0.15}) {
        head.line({x - 0.06, -0.05}, {x + 0.06, 0.07}, 0.045, tinted(palette::ink));
        head.line({x - 0.06, 0.07}, {x + 0.06, -0.05}, 0.045, tinted(palette::ink));
    }
}

}  // namespace demo
