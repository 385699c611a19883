#pragma once

#include <hangtime/base/params.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/motion/gravity.hpp>

namespace hangtime {

struct JumpParams {
    double height = 3;             ///< Tiles that a held standing jump rises.
    double time_to_apex = 0.4;     ///< Seconds that it takes to.
    double fall_multiplier = 1.8;  ///< Gravity on the way down, against the way up.
    double cut_multiplier = 0.5;   ///< Share of the rising speed that is left on release.
    double max_fall_speed = 20;    ///< Tiles/s.
    double coyote_time = 0.1;      ///< Seconds after leaving a ledge in which a press still jumps.
    double buffer_time = 0.12;     ///< Seconds before landing in which a press already counts.
    int air_jumps = 0;
};

void describe(ParamTable& table, JumpParams& jump);

/// The constants that make a `JumpParams` come true.
struct JumpCurve {
    double launch_speed = 0;  ///< Tiles/s.
    Gravity gravity{};
    double cut_multiplier = 1;

    static Result<JumpCurve> from(const JumpParams& params);
};

/// A jump in progress. Alone, in another engine:
///
///     if (pressed && on_ground) vy = jump.launch(curve, curve.launch_speed);
///     if (!held) vy = jump.release(curve, vy);
///     const Travel travel = fall(jump.gravity(curve), vy, dt);
struct Jump {
    bool held = false;  ///< The body left by a jump whose button is still down.

    /// Starts a jump; returns the new vertical velocity.
    double launch(const JumpCurve& curve, double speed);
    /// Lets go of the button, which counts once a jump; returns the new vertical velocity.
    double release(const JumpCurve& curve, double velocity);
    bool shapes_gravity() const { return held; }
    /// The gravity in force now.
    Gravity gravity(const JumpCurve& curve) const;
};

}  // namespace hangtime
