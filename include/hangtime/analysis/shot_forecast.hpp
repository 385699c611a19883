#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <hangtime/props/ball.hpp>
#include <hangtime/stage/stage.hpp>

namespace hangtime {

struct BallPath {
    std::size_t ball = 0;
    std::vector<Vec2> centers{};  ///< Now, and after each tick until it has stopped for good.
    Ball end{};                   ///< It is at rest, lost, or still moving when time ran out.
};

/// What a shot will do, for aiming lines.
struct ShotForecast {
    BallPath struck{};
    std::optional<BallPath> hit{};  ///< The first ball that it hits.
    /// It comes to rest without hitting another ball, though there is one.
    bool falls_short = false;
    bool into_pit = false;  ///< Of the ball that is struck; `hit->end.lost` says it of the other.
};

/// Strikes a copy of the ball and steps the real simulation, so the outcome is the same bit for
/// bit.
HANGTIME_API ShotForecast forecast_shot(Balls balls, std::size_t ball, const BallShot& shot,
                                        const BallParams& params, int tick_rate, const World& world,
                                        double max_seconds = 15);

/// The same among a stage's moving platforms, for a shot made after tick `now`.
HANGTIME_API ShotForecast forecast_shot(Balls balls, std::size_t ball, const BallShot& shot,
                                        const BallParams& params, const Stage& stage, Ticks now,
                                        double max_seconds = 15);

}  // namespace hangtime
