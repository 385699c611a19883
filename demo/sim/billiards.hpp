#pragma once

#include <optional>
#include <span>

#include <hangtime/analysis/shot_forecast.hpp>

#include "sim/game.hpp"

namespace demo {

/// Where a ball starts, and comes back to.
struct BallSpot {
    hangtime::Vec2 ground;
    hangtime::Color color;
};

/// The shot that a strike would make now.
struct Aim {
    std::size_t ball = 0;
    hangtime::BallShot shot{};
};

/// The rules that join the hero to the balls in a `GameState`.
struct Billiards {
    std::span<const BallSpot> spots;  ///< One for each ball.
    hangtime::BallParams params{};

    void rack(hangtime::Balls& balls) const;
    void step(const Game& game, GameState& state, PropCues& cues) const;

    /// At the nearest ball in reach ahead: high while up is held, and low while down is.
    std::optional<Aim> aim(const Game& game) const;
    hangtime::ShotForecast forecast(const Game& game, const Aim& aim) const;

private:
    hangtime::Ball placed(std::size_t ball) const;
    void roll(const Game& game, hangtime::Balls& balls, PropCues& cues) const;
    void bring_back(hangtime::Balls& balls, PropCues& cues) const;
    void land_strike(const Game& game, GameState& state, PropCues& cues) const;
};

}  // namespace demo
