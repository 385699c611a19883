#pragma once

// The rules that join the hero to the balls in a `GameState`.

#include <optional>

#include <hangtime/analysis/shot_forecast.hpp>

#include "sim/game.hpp"

namespace demo {

/// The shot that a strike would make now.
struct Aim {
    std::size_t ball = 0;
    hangtime::BallShot shot{};
};

/// Puts a ball on each of the course's spots.
void place_balls(const Course& course, GameState& state);
/// Follows the hero's step.
void step_balls(const Simulation& game, GameState& state, PropEvents& events);
/// At the nearest ball in reach ahead: high while up is held, and low while down is.
std::optional<Aim> aim_at_ball(const hangtime::Rules& rules, const GameState& state);

/// The ball room's sliders.
class Billiards final : public Prop {
public:
    void restart(const Game& game, GameState& state) override {
        configure(state);
        place_balls(game.course(), state);
    }
    void configure(GameState& state) const override { state.ball_params = params_; }
    bool rewinds() const override { return true; }
    const char* title() const override { return "Balls"; }
    hangtime::ParamTable params() override { return params_of(params_); }

private:
    hangtime::BallParams params_{};
};

}  // namespace demo
