#include <hangtime/character/prop_params.hpp>

#include "motion/limits.hpp"

namespace hangtime {

void describe(ParamTable& table, SpringboardParams& springboard) {
    table.add("height_multiplier", springboard.height_multiplier,
              {Unit::factor,
               {0.01, 100},
               {0.25, 2},
               "How high every spring throws, against the height that the level gives it."});
}

void describe(ParamTable& table, BallParams& ball) {
    table.add("strike_speed", ball.strike_speed,
              {Unit::speed, legal::speed, {2, 30}, "How fast a full strike sends it."});
    table.add(
        "strike_spin", ball.strike_spin,
        {Unit::factor, {0, 10}, {0, 3}, "The spin from a high or a low strike. 1 rolls at once."});
    table.add("friction", ball.friction,
              {Unit::factor, legal::factor, {0.02, 1}, "How soon sliding turns into rolling."});
    table.add("rolling_resistance", ball.rolling_resistance,
              {Unit::acceleration, legal::acceleration, {0.2, 6}, "How soon rolling stops."});
    table.add("gravity", ball.gravity,
              {Unit::acceleration,
               legal::acceleration,
               {5, 80},
               "How hard it falls, and presses on the ground."});
    table.add("radius", ball.radius, {Unit::tiles, {0.01, 100}, {0.15, 0.8}, "Its size."});
    table.add("ball_restitution", ball.ball_restitution,
              {Unit::factor, legal::share, {0, 1}, "How lively a hit on another ball is."});
    table.add("wall_restitution", ball.wall_restitution,
              {Unit::factor,
               legal::share,
               {0, 1},
               "Share of its speed that a wall or floor gives back."});
    table.add("min_bounce_speed", ball.min_bounce_speed,
              {Unit::speed, {0.1, 10'000}, {0.5, 6}, "A slower impact makes no rebound."});
    table.add("deflection", ball.deflection,
              {Unit::factor, legal::share, {0, 1}, "How much spin turns a rebound."});
    table.add("max_deflection", ball.max_deflection,
              {Unit::speed, legal::speed, {0, 10}, "The most speed that spin adds along a wall."});
    table.add(
        "spin_kept", ball.spin_kept,
        {Unit::factor, legal::share, {0, 1}, "Share of its spin that is left after a rebound."});
    table.add("air_spin_decay", ball.air_spin_decay,
              {Unit::per_second, legal::factor, {0, 2}, "How fast spin fades in the air."});
    table.add("pit_depth", ball.pit_depth,
              {Unit::tiles, legal::distance, {0, 10}, "This far below y = 0 it is lost."});
}

void paper::describe(ParamTable& table, PaperParams& paper) {
    table.add("ribbon_width", paper.ribbon_width,
              {Unit::tiles,
               {0.001, PaperParams::max_ribbon_width},
               {0.02, 0.4},
               "How much a stroke takes out."});
    table.add(
        "keep_power", paper.keep_power,
        {Unit::none, {1, 16}, {1, 6}, "How hard the score punishes cutting what should stay."});
}

void describe(ParamTable& table, PropParams& props) {
    table.group("ball", props.ball);
    table.group("paper", props.paper);
}

}  // namespace hangtime
