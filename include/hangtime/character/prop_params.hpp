#pragma once

// The parameters of springs, balls and paper. They are here so that a `Tuning` can hold them.

#include <hangtime/base/params.hpp>

namespace hangtime {

struct SpringboardParams {
    double height_multiplier = 1;  ///< Of the height that the level gives each spring.
};

struct BallParams {
    double radius = 0.35;             ///< Tiles.
    double gravity = 30;              ///< Tiles/s².
    double friction = 0.2;            ///< Sliding friction. A surface's grip multiplies it.
    double rolling_resistance = 1.5;  ///< Tiles/s² on level ground.
    double ball_restitution = 0.95;
    double wall_restitution = 0.86;  ///< Of floors and ceilings too.
    double min_bounce_speed = 2;     ///< Tiles/s. A slower impact makes no rebound.
    double deflection = 0.22;        ///< Fraction of roll speed that a rebound gains along a wall.
    double max_deflection = 3;       ///< Tiles/s.
    double spin_kept = 0.45;         ///< Fraction of spin left after a rebound.
    double air_spin_decay = 0.2;     ///< Per second.
    double strike_speed = 9;         ///< Tiles/s.
    double strike_spin = 1.25;       ///< Roll speed over travel speed, when struck at the very top.
    double pit_depth = 2;            ///< Tiles below y = 0 at which a ball is lost.

    friend bool operator==(const BallParams&, const BallParams&) = default;
};

namespace paper {

struct PaperParams {
    static constexpr double max_ribbon_width = 10;  ///< Tiles.

    double ribbon_width = 0.06;  ///< Tiles that a stroke takes out.
    double keep_power = 2;       ///< In a score: how hard cutting what should stay is punished.
};

HANGTIME_API void describe(ParamTable& table, PaperParams& paper);

}  // namespace paper

/// The library's stages never read these. A game passes them to its balls and its paper.
struct PropParams {
    BallParams ball{};
    paper::PaperParams paper{};
};

HANGTIME_API void describe(ParamTable& table, SpringboardParams& springboard);
HANGTIME_API void describe(ParamTable& table, BallParams& ball);
HANGTIME_API void describe(ParamTable& table, PropParams& props);

}  // namespace hangtime
