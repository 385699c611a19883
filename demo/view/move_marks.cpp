#include "view/move_marks.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/base/math.hpp>

#include "view/palette.hpp"

namespace demo {

void Trail::add(const Box& body) {
    ghosts_[next_++ % ghosts_.size()] = {body, 1};
}

void Trail::advance(double seconds) {
    for (Ghost& ghost : ghosts_) ghost.life = std::max(ghost.life - seconds / 0.3, 0.0);
}

void Trail::draw(const Canvas& world) const {
    for (const auto& [body, life] : ghosts_) {
        if (life <= 0) continue;
        const Canvas streaks = world.moved(body.center()).scaled(body.size());
        streaks.rounded_box(Box{}.grown(0.25 + 0.25 * life), 0.24,
                            palette::ice.with_alpha(0.55 * life));
        for (const double y : {-0.3, 0.0, 0.3}) {
            const Vec2 tip{(y == 0 ? 0.8 : 0.5) * life, 0};
            const Vec2 edge{0, 0.08 * life};
            streaks.moved({0, y}).polygon({tip, edge, tip * -1, edge * -1},
                                          y == 0 ? palette::paper : palette::water);
        }
    }
}

void draw_stamina(const Canvas& world, const Pose& pose, double share) {
    const Canvas bar = world.moved(pose.feet + Vec2{0, pose.size.y + 0.5});
    bar.box(Box{{-0.5, 0}, {0.5, 0.12}}.grown(0.05), palette::ink);
    bar.box({{-0.5, 0}, {share - 0.5, 0.12}},
            share > 0.25 ? palette::grass_lit : palette::danger_lit);
}

void draw_glider(const Canvas& world, const Pose& pose) {
    const Canvas head = world.moved(pose.feet).turned(pose.lean).moved({0, pose.size.y});
    const auto rim = [](int fold) {
        const Vec2 round = hangtime::rotated({1, 0}, hangtime::math::pi * fold / 5);
        return Vec2{round.x * 0.95, 0.6 + round.y * 0.5};
    };
    for (const int fold : {0, 5}) head.line({0, -0.3}, rim(fold), 0.04, palette::ink);
    for (int fold = 0; fold < 5; ++fold) {
        head.polygon({{0, 0.6}, rim(fold), rim(fold + 1)},
                     fold % 2 ? palette::gold : palette::hero_shade);
    }
}

void draw_swipe(const Canvas& world, const Box& reach, Vec2 aim, double progress,
                const Color& color) {
    const Canvas swipe = world.moved(reach.center())
                             .scaled(reach.size() / 2)
                             .turned(hangtime::math::degrees(std::atan2(aim.y, aim.x)))
                             .moved({-1, 0})
                             .scaled({2, 1})
                             .seamless();
    const double thickness = 0.5 - 0.35 * progress;
    const auto inner = [&](Vec2 rim) { return Vec2{rim.x * (1 - thickness), rim.y}; };
    constexpr int pieces = 16;
    const auto rim = [](int piece) {
        return hangtime::rotated({1, 0}, 3.0 * piece / pieces - 1.5);
    };
    for (int piece = 0; piece < pieces; ++piece) {
        const Vec2 from = rim(piece);
        const Vec2 to = rim(piece + 1);
        swipe.polygon({from, to, inner(to), inner(from)}, color);
        swipe.line(from, to, 0.03, palette::rock);
    }
}

}  // namespace demo
