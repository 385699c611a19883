#include "view/arc.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <hangtime/analysis/move_sheet.hpp>

#include "view/palette.hpp"

namespace demo {

void draw_jump_arc(const Canvas& world, const Game& game, double alpha) {
    if (!game.hero_alive() || game.state().goal_tick > 0) return;
    const hangtime::Character& hero = game.hero();
    // These moves have no jump ahead to show, and the dots would hide the pose.
    using hangtime::Move;
    for (const Move move :
         {Move::crouch, Move::wall_slide, Move::climb, Move::ladder, Move::knockback}) {
        if (hero.active.has(move)) return;
    }
    const double stick = game.state().input.x();
    // A hero at rest shows the jump ahead of it, which says more than one straight up.
    const double direction = stick == 0 && hero.body.grounded ? hero.facing : stick;
    const auto path = predict_jump(game.stage(), game.state().stage, direction);

    // On the ground the arc travels with the hero, who is drawn between two ticks.
    const Canvas canvas =
        hero.body.grounded ? world.moved(hero.position_at(alpha) - hero.body.position) : world;
    const auto spacing = static_cast<std::size_t>(game.rules().ticks(1.0 / 30));
    // Counted from the end, so that the dots stay put during a flight.
    for (std::size_t index = (path.size() - 1) % spacing; index < path.size(); index += spacing) {
        canvas.disc(path[index], 0.085, palette::rock);
        canvas.disc(path[index], 0.055, palette::paper);
    }
    if (!hero.body.grounded) return;
    const Vec2 apex =
        *std::max_element(path.begin(), path.end(), [](Vec2 a, Vec2 b) { return a.y < b.y; });
    const auto in_the_way = [&](const Sign& sign) { return length(sign.at - apex) < 6; };
    if (std::any_of(game.course().signs.begin(), game.course().signs.end(), in_the_way)) return;
    canvas.tag(apex + Vec2{0, 0.3}, fmt::format("{:.1f} tiles", apex.y - path.front().y));
}

}  // namespace demo
