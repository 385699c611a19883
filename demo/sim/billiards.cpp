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

hangtime::Ball ball_on(const BallSpot& spot, const GameState& state) {
    return {.center = spot.ground + hangtime::Vec2{0, state.ball_params.radius}};
}

void roll_balls(const Simulation& game, GameState& state, PropEvents& events) {
    hangtime::Balls& balls = state.balls;
    const hangtime::Balls before = balls;
    const hangtime::AdventureView world = game.adventure.world(state.adventure);
    for (const auto& event :
         hangtime::step(balls, state.ball_params, game.rules().tick_rate(), world)) {
        using Type = hangtime::BallEvent::Type;
        if (event.type == Type::lost)
            events.push_back({fmt::format("ball{}_lost", event.ball), event.point});
        else if (event.speed >= state.ball_params.min_bounce_speed)
            events.push_back({.name = event.type == Type::ball ? "clack" : "rebound",
                              .at = event.point,
                              .dust = 3});
    }
    for (std::size_t ball = 0; ball < balls.size(); ++ball) {
        if (balls[ball].at_rest() && before[ball].supported && !before[ball].at_rest())
            events.push_back({fmt::format("ball{}_rest", ball), balls[ball].center});
    }
}

void respawn_lost_balls(const Course& course, GameState& state, PropEvents& events) {
    hangtime::Balls& balls = state.balls;
    // Not during a shot, or it could get in the way and make the aiming lines wrong.
    const auto moving = [](const hangtime::Ball& ball) { return !ball.lost && !ball.at_rest(); };
    if (std::any_of(balls.begin(), balls.end(), moving)) return;
    for (std::size_t ball = 0; ball < balls.size(); ++ball) {
        if (!balls[ball].lost) continue;
        hangtime::Ball fresh = ball_on(course.balls[ball], state);
        const auto in_the_way = [&](const hangtime::Ball& other) {
            return !other.lost &&
                   length(other.center - fresh.center) < 2.1 * state.ball_params.radius;
        };
        while (std::any_of(balls.begin(), balls.end(), in_the_way))
            fresh.center.x -= state.ball_params.radius;
        balls[ball] = fresh;
        events.push_back({.name = fmt::format("ball{}_back", ball),
                          .at = fresh.center,
                          .scraps = 10,
                          .color = course.balls[ball].color});
    }
}

void strike_ball(const Simulation& game, GameState& state, PropEvents& events) {
    hangtime::Character& hero = state.adventure.hero();
    if (!hero.active.has(hangtime::Move::strike) || hero.strike.hit_count > 0) return;
    const std::optional<Aim> aimed = aim_at_ball(game.rules(), state);
    if (!aimed) return;
    // Beside a ball, up means its top and not the sky.
    if (hero.strike.ticks == 0 && hero.strike.aim_y > 0) {
        hero.strike.aim_x = static_cast<std::int8_t>(hero.facing);
        hero.strike.aim_y = 0;
    }
    hangtime::Ball& ball = state.balls[aimed->ball];
    if (hero.strike.aim_x != hero.facing ||
        !hit_target(hero, game.rules(), 0, bounds_of_ball(ball, state.ball_params.radius)))
        return;
    strike(ball, aimed->shot, state.ball_params);
    events.push_back({.name = fmt::format("ball{}_struck", aimed->ball),
                      .at = ball.center - hangtime::Vec2{0, state.ball_params.radius},
                      .impact = 0.8,
                      .direction = aimed->shot.direction,
                      .dust = 7});
}

}  // namespace

void place_balls(const Course& course, GameState& state) {
    state.balls.clear();
    for (const BallSpot& spot : course.balls) state.balls.push(ball_on(spot, state));
}

void step_balls(const Simulation& game, GameState& state, PropEvents& events) {
    roll_balls(game, state, events);
    respawn_lost_balls(game.course, state, events);
    strike_ball(game, state, events);
    if (state.cue != Cue{} && !aim_at_ball(game.rules(), state)) state.cue = {};
}

std::optional<Aim> aim_at_ball(const hangtime::Rules& rules, const GameState& state) {
    if (!state.hero_alive() || !rules.tuning().strike.enabled) return std::nullopt;
    const hangtime::Character& hero = state.adventure.hero();
    const hangtime::Box reach = reach_ahead(hero, rules);
    const hangtime::Balls& balls = state.balls;
    const auto ahead = [&](std::size_t ball) {
        return (balls[ball].center.x - hero.body.position.x) * hero.facing;
    };
    std::optional<std::size_t> nearest;
    for (std::size_t ball = 0; ball < balls.size(); ++ball) {
        if (balls[ball].lost ||
            !reach.overlaps(bounds_of_ball(balls[ball], state.ball_params.radius)))
            continue;
        if (!nearest || ahead(ball) < ahead(*nearest)) nearest = ball;
    }
    if (!nearest) return std::nullopt;
    const hangtime::Input& input = state.input;
    hangtime::BallShot shot = state.cue.shot(hero.facing);
    if (input.up() || input.down()) shot.height = input.up() ? 1 : -1;
    return Aim{*nearest, shot};
}

}  // namespace demo
