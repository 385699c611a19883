#include "sim/billiards.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <hangtime/character/combat.hpp>

namespace demo {
namespace {

hangtime::Box bounds_of_ball(const hangtime::Ball& ball, double radius) {
    return hangtime::Box{ball.center, ball.center}.grown(radius);
}

/// The hit box of a strike that goes the way the hero faces.
hangtime::Box reach_ahead(hangtime::Character hero, const hangtime::Rules& rules) {
    hero.active.set(hangtime::Move::strike, true);
    hero.strike = {.phase = hangtime::StrikeState::Phase::active,
                   .aim_x = static_cast<std::int8_t>(hero.facing)};
    return hit_box(hero, rules).value_or(hangtime::Box{});
}

}  // namespace

hangtime::Ball Billiards::placed(std::size_t ball) const {
    return {.center = spots_[ball].ground + hangtime::Vec2{0, params_.radius}};
}

void Billiards::restart(const Game& /*game*/, GameState& state) {
    state.balls.clear();
    for (std::size_t ball = 0; ball < spots_.size(); ++ball) state.balls.push(placed(ball));
}

void Billiards::step(const Game& game, GameState& state, PropEvents& events) {
    roll(game, state.balls, events);
    respawn_lost(state.balls, events);
    land_strike(game, state, events);
}

void Billiards::roll(const Game& game, hangtime::Balls& balls, PropEvents& events) const {
    const hangtime::Balls before = balls;
    const hangtime::LevelView world = game.stage().world_at(game.state().stage.tick);
    for (const auto& event : hangtime::step(balls, params_, game.rules().tick_rate(), world)) {
        using Type = hangtime::BallEvent::Type;
        if (event.type == Type::lost)
            events.push_back({fmt::format("ball{}_lost", event.ball), event.point});
        else if (event.speed >= params_.min_bounce_speed)
            events.push_back({.name = event.type == Type::ball ? "clack" : "rebound",
                              .at = event.point,
                              .dust = 3});
    }
    for (std::size_t ball = 0; ball < balls.size(); ++ball) {
        if (balls[ball].at_rest() && before[ball].supported && !before[ball].at_rest())
            events.push_back({fmt::format("ball{}_rest", ball), balls[ball].center});
    }
}

void Billiards::respawn_lost(hangtime::Balls& balls, PropEvents& events) const {
    // Not during a shot, or it could get in the way and make the aiming lines wrong.
    const auto moving = [](const hangtime::Ball& ball) { return !ball.lost && !ball.at_rest(); };
    if (std::any_of(balls.begin(), balls.end(), moving)) return;
    for (std::size_t ball = 0; ball < balls.size(); ++ball) {
        if (!balls[ball].lost) continue;
        hangtime::Ball fresh = placed(ball);
        const auto in_the_way = [&](const hangtime::Ball& other) {
            return !other.lost && length(other.center - fresh.center) < 2.1 * params_.radius;
        };
        while (std::any_of(balls.begin(), balls.end(), in_the_way))
            fresh.center.x -= params_.radius;
        balls[ball] = fresh;
        events.push_back({.name = fmt::format("ball{}_back", ball),
                          .at = fresh.center,
                          .scraps = 10,
                          .color = spots_[ball].color});
    }
}

void Billiards::land_strike(const Game& game, GameState& state, PropEvents& events) const {
    hangtime::Character& hero = state.stage.hero();
    if (!hero.active.has(hangtime::Move::strike) || hero.strike.hit_count > 0) return;
    const std::optional<Aim> aimed = aim(game);
    if (!aimed) return;
    // Beside a ball, up means its top and not the sky.
    if (hero.strike.ticks == 0 && hero.strike.aim_y > 0) {
        hero.strike.aim_x = static_cast<std::int8_t>(hero.facing);
        hero.strike.aim_y = 0;
    }
    hangtime::Ball& ball = state.balls[aimed->ball];
    if (hero.strike.aim_x != hero.facing ||
        !hit_target(hero, game.rules(), 0, bounds_of_ball(ball, params_.radius)))
        return;
    strike(ball, aimed->shot, params_);
    events.push_back({.name = fmt::format("ball{}_struck", aimed->ball),
                      .at = ball.center - hangtime::Vec2{0, params_.radius},
                      .impact = 0.8,
                      .direction = aimed->shot.direction,
                      .dust = 7});
}

std::optional<Aim> Billiards::aim(const Game& game) const {
    if (!game.hero_alive() || !game.tuning().strike.enabled) return std::nullopt;
    const hangtime::Character& hero = game.hero();
    const hangtime::Box reach = reach_ahead(hero, game.rules());
    const hangtime::Balls& balls = game.state().balls;
    const auto ahead = [&](std::size_t ball) {
        return (balls[ball].center.x - hero.body.position.x) * hero.facing;
    };
    std::optional<std::size_t> nearest;
    for (std::size_t ball = 0; ball < balls.size(); ++ball) {
        if (balls[ball].lost || !reach.overlaps(bounds_of_ball(balls[ball], params_.radius)))
            continue;
        if (!nearest || ahead(ball) < ahead(*nearest)) nearest = ball;
    }
    if (!nearest) return std::nullopt;
    const hangtime::Input& input = game.state().input;
    const double height = (input.up() ? 1 : 0) - (input.down() ? 1 : 0);
    return Aim{*nearest, {.direction = {1.0 * hero.facing, 0}, .height = height}};
}

hangtime::ShotForecast Billiards::forecast(const Game& game, const Aim& aim) const {
    return forecast_shot(game.state().balls, aim.ball, aim.shot, params_, game.stage(),
                         game.state().stage.tick);
}

}  // namespace demo
