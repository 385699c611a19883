#pragma once

#include <optional>

#include <hangtime/props/ball.hpp>

namespace hangtime::props {

/// Something that a ball is touching.
struct Touch {
    Vec2 normal{};    ///< Towards the ball.
    Vec2 velocity{};  ///< Its own.
    double grip = 1;
    double conveyor = 0;
};
using Touches = FixedList<Touch, 8>;

/// Where a ball would be after `seconds` if it met nothing new.
Ball moved_on(const Ball& ball, const Touches& touches, const BallParams& params, double seconds);

/// Turns back a ball that is moving into a surface, and returns how fast it was; 0 if it is not.
double rebound(Ball& ball, const Touch& touch, const BallParams& params);
/// The same for two balls that touch. Their spin is left alone.
double rebound(Ball& one, Ball& other, const BallParams& params);

}  // namespace hangtime::props
