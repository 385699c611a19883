#pragma once

#include <hangtime/props/ball.hpp>

namespace hangtime::props {

/// The way along a surface in which a ball with positive `roll` rolls: right on a floor, up a wall
/// on its right, left under a ceiling.
constexpr Vec2 rolling_direction(Vec2 normal) {
    return {normal.y, -normal.x};
}

/// A ball's motion along its support, as that support sees it.
struct Rolling {
    double speed = 0;
    double roll = 0;
    double distance = 0;
    double rolled = 0;  ///< The distance that its rim turned through.
};

/// Plays that on in closed form, split where sliding ends and where rolling stops.
Rolling roll_on(Rolling now, Vec2 normal, double grip, const BallParams& params, double seconds);

/// Tiles/s² at which friction takes the spin off a ball that cannot move.
double grinding_rate(Vec2 normal, double grip, const BallParams& params);

}  // namespace hangtime::props
