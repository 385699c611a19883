#include "view/balls.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "view/palette.hpp"

namespace demo {
namespace {

void draw_spinning_ball(const Canvas& at, double radius, double angle, const Color& color) {
    at.shadow().disc({}, radius, color);
    at.disc({}, radius, palette::ink);
    at.disc({}, radius * 0.88, color);
    const Canvas spun = at.turned(angle * 180 / std::numbers::pi);
    for (const double side : {-0.5, 0.5}) spun.disc({side * radius, 0}, radius * 0.2, palette::ink);
}

/// Streaks over a ball whose spin is not that of rolling, on the side that its top is going to.
void draw_slip(const Canvas& at, const hangtime::Ball& ball, double radius) {
    const double slip = std::clamp((ball.roll - ball.velocity.x) / 8, -1.0, 1.0);
    if (std::abs(slip) < 0.1 || std::abs(ball.roll) < 1) return;
    for (int streak = 0; streak < 6; ++streak) {
        at.turned(-slip * 14 * streak)
            .disc({0, radius + 0.13}, 0.02 + 0.008 * streak, palette::hero_shade);
    }
}

void draw_warning(const Canvas& at) {
    at.polygon({{-0.32, 0}, {0.32, 0}, {0, 0.56}}, palette::danger);
    at.line({0, 0.19}, {0, 0.4}, 0.07, palette::paper);
    at.disc({0, 0.1}, 0.045, palette::paper);
}

/// Dots, and a ring where it stops. Returns that place, or where it starts to fall.
Vec2 draw_ball_path(const Canvas& world, const hangtime::BallPath& path, double radius,
                    const Color& color, std::size_t spacing) {
    Vec2 last = path.centers.front();
    for (std::size_t tick = spacing; tick < path.centers.size(); tick += spacing) {
        if (length(path.centers[tick] - last) < 0.25) continue;
        last = path.centers[tick];
        world.disc(path.centers[tick], 0.075, palette::ink);
        world.disc(path.centers[tick], 0.05, color.with_alpha(0.9));
    }
    if (path.end.at_rest()) {
        constexpr int dashes = 12;
        for (int dash = 0; dash < dashes; ++dash) {
            world.moved(path.end.center)
                .turned(360.0 * dash / dashes)
                .line({-radius / 6, radius}, {radius / 6, radius}, 0.06, palette::ink);
        }
        world.disc(path.end.center, 0.12, palette::ink);
        world.disc(path.end.center, 0.09, color);
    }
    if (!path.end.lost) return path.end.center;
    const double level = path.centers.front().y - radius;
    return *std::find_if(path.centers.begin(), path.centers.end() - 1,
                         [&](Vec2 center) { return center.y < level; });
}

std::string describe_shot(const Aim& aim, const hangtime::ShotForecast& forecast) {
    std::string text = "Centre";
    if (aim.shot.height != 0) text = aim.shot.height > 0 ? "High" : "Low";
    if (forecast.into_pit) return text + ": this ball is lost";
    if (forecast.falls_short) return text + ": falls short";
    return forecast.hit && forecast.hit->end.lost ? text + ": pots it" : text;
}

}  // namespace

void draw_balls(const Canvas& world, const Billiards& billiards, const hangtime::Balls& balls,
                double lag) {
    const double radius = billiards.params.radius;
    for (std::size_t index = 0; index < balls.size(); ++index) {
        const hangtime::Ball& ball = balls[index];
        if (ball.lost) continue;
        const Canvas at = world.moved(ball.center - ball.velocity * lag);
        draw_spinning_ball(at, radius, ball.angle + ball.roll / radius * lag,
                           billiards.spots[index].color);
        draw_slip(at, ball, radius);
    }
}

void draw_aim(const Canvas& world, const Billiards& billiards, const Game& game) {
    const std::optional<Aim> aim = billiards.aim(game);
    if (!aim || !game.state().balls[aim->ball].at_rest()) return;
    const hangtime::ShotForecast forecast = billiards.forecast(game, *aim);
    const double radius = billiards.params.radius;
    const auto spacing = static_cast<std::size_t>(game.rules().ticks(1.0 / 15));
    if (const auto& hit = forecast.hit)
        draw_ball_path(world, *hit, radius, billiards.spots[hit->ball].color, spacing);
    const Vec2 end = draw_ball_path(world, forecast.struck, radius, palette::hero_shade, spacing);
    if (forecast.falls_short || forecast.into_pit) {
        // At the edge of the view, if the place is beyond it.
        const Box view = world.visible().grown(-0.6);
        const double x = std::max(view.min.x, std::min(end.x, view.max.x));
        draw_warning(world.moved({x, end.y + radius + 0.3}));
    }

    const Canvas ball = world.moved(game.state().balls[aim->ball].center);
    const double side = aim->shot.direction.x;
    const Vec2 tip{-side * radius, aim->shot.height * radius * 0.6};
    ball.polygon({tip, tip + Vec2{-side * 0.3, side * 0.13}, tip - Vec2{side * 0.3, side * 0.13}},
                 palette::ink);
    ball.tag({0, radius + 1.2}, describe_shot(*aim, forecast));
}

}  // namespace demo
