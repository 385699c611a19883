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

/// The ball room's prop: the rules that join the hero to the balls in a `GameState`.
class Billiards final : public Prop {
public:
    /// There is a ball for each spot. The spots must outlive it.
    explicit Billiards(std::span<const BallSpot> spots) : spots_{spots} {}

    void restart(const Game& game, GameState& state) override;
    void step(const Game& game, GameState& state, PropEvents& events) override;
    bool rewinds() const override { return true; }
    const char* title() const override { return "Balls"; }
    hangtime::ParamTable params() override { return params_of(params_); }

    double radius() const { return params_.radius; }
    hangtime::Color color(std::size_t ball) const { return spots_[ball].color; }
    /// At the nearest ball in reach ahead: high while up is held, and low while down is.
    std::optional<Aim> aim(const Game& game) const;
    hangtime::ShotForecast forecast(const Game& game, const Aim& aim) const;

private:
    hangtime::Ball placed(std::size_t ball) const;
    void roll(const Game& game, hangtime::Balls& balls, PropEvents& events) const;
    void respawn_lost(hangtime::Balls& balls, PropEvents& events) const;
    void land_strike(const Game& game, GameState& state, PropEvents& events) const;

    std::span<const BallSpot> spots_;
    hangtime::BallParams params_{};
};

}  // namespace demo
