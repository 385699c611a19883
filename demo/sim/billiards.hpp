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
/// At the nearest ball in reach ahead, as the cue is set; but high while up is held, and low
/// while down is.
std::optional<Aim> aim_at_ball(const hangtime::Rules& rules, const GameState& state);

/// The ball room's prop.
class Billiards final : public Prop {
public:
    void restart(const Game& game, GameState& state) override {
        configure(game.tuning(), state);
        place_balls(game.course(), state);
    }
    void configure(const hangtime::Tuning& tuning, GameState& state) const override {
        state.ball_params = tuning.props.ball;
    }
    bool rewinds() const override { return true; }
    const char* title() const override { return "Balls"; }
    std::string group() const override { return "props.ball"; }
};

}  // namespace demo
