#include "view/figures.hpp"

#include <algorithm>
#include <cmath>

#include "view/palette.hpp"

namespace demo {
namespace {

/// A space in which the body is one unit wide and high, stands on the origin and faces right.
Canvas body_space(const Canvas& world, const Pose& pose) {
    return world.moved(pose.feet).turned(pose.lean).scaled(
        {pose.size.x * pose.squash.x * pose.facing, pose.size.y * pose.squash.y});
}

void draw_hero_feet(const Canvas& body, const Pose& pose) {
    const double stride = pose.grounded ? std::min(std::abs(pose.velocity.x) / 4, 1.0) : 0;
    // The gait goes by distance, so that the feet keep pace with the ground.
    const double phase = pose.feet.x * pose.facing * 3.5;
    for (const double side : {-1.0, 1.0}) {
        const Vec2 foot{side * (0.22 - 0.1 * stride + 0.24 * stride * std::sin(phase)),
                        0.1 * stride * std::max(side * std::cos(phase), 0.0)};
        body.rounded_box(Box::standing_at(foot, {0.34, 0.17}), 0.08, palette::ink);
    }
}

void draw_hero_arms(const Canvas& body, const Pose& pose) {
    const auto hand = [&](Vec2 at) {
        body.disc(at, 0.16, palette::ink);
        body.disc(at, 0.11, palette::paper);
    };
    // Hand over hand, by distance as with the feet.
    const double pull = 0.14 * std::sin(pose.feet.y * 5);
    switch (pose.arms) {
        case Arms::tucked: break;
        case Arms::on_wall:
            hand({0.56, 0.85 + pull});
            hand({0.56, 0.42 - pull});
            break;
        case Arms::on_ledge: hand({0.62, 1.02}); break;
        case Arms::on_ladder:
            hand({-0.55, 0.8 + pull});
            hand({0.55, 0.8 - pull});
            break;
        case Arms::drawn_back: hand({-0.6, 0.8}); break;
    }
}

void draw_hero_eyes(const Canvas& body, const Pose& pose, double seconds) {
    const bool blinking = std::fmod(seconds, 3.4) > 3.28;
    const Vec2 gaze{0.05, std::clamp(pose.velocity.y / 200, -0.05, 0.05)};
    for (const double x : {-0.03, 0.3}) {
        const Canvas eye = body.moved({x, 0.66}).scaled({1, blinking ? 0.15 : 1});
        eye.disc({}, 0.155, palette::paper);
        eye.disc(gaze, 0.08, palette::ink);
    }
}

}  // namespace

void draw_hero(const Canvas& world, const Pose& pose, double seconds) {
    const auto tinted = [&](const Color& color) { return lerp(color, palette::paper, pose.flash); };
    const Box trunk{{-0.5, 0.1}, {0.5, 1}};
    body_space(world.shadow(), pose).rounded_box(trunk, 0.28, palette::ink);

    const Canvas body = body_space(world, pose);
    const Color scarf = pose.spent ? palette::rubber : palette::paper;
    const double wind = std::min(std::abs(pose.velocity.x) / 8, 1.0);
    const double droop = std::clamp(pose.velocity.y / 60, -0.3, 0.2) + 0.25 * (1 - wind);
    const Vec2 tail{-0.7 - 0.45 * wind, 0.42 - droop + 0.06 * wind * std::sin(seconds * 22)};
    body.polygon({{-0.4, 0.42}, tail + Vec2{0, 0.1}, tail - Vec2{0, 0.1}, {-0.4, 0.32}}, scarf);
    draw_hero_feet(body, pose);
    body.polygon({{-0.46, 0.8}, {-0.42, 1.22}, {-0.05, 0.95}}, tinted(palette::hero_shade));
    body.polygon({{0.05, 0.95}, {0.36, 1.22}, {0.46, 0.8}}, tinted(palette::hero));
    body.rounded_box(trunk, 0.28, tinted(palette::hero_shade));
    body.rounded_box({{-0.38, 0.2}, trunk.max}, 0.28, tinted(palette::hero));
    body.rounded_box({{-0.53, 0.31}, {0.53, 0.43}}, 0.05, scarf);
    draw_hero_eyes(body, pose, seconds);
    draw_hero_arms(body, pose);
}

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
