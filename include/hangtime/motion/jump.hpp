#pragma once

#include <cstdint>

#include <hangtime/base/params.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/motion/run.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {

/// What pulls a body down. No value is negative; speeds are in tiles/s, rates in tiles/s².
struct Gravity {
    double rising = 0;
    double falling = 0;
    double max_fall_speed = 0;  ///< A faster fall is braked to this at `falling`.
    double sustain = 0;         ///< Seconds for which a rise first keeps its speed.
    double hang_speed = 0;      ///< Below this speed, up or down, gravity is times `hang_factor`.
    double hang_factor = 1;
    double dive_speed = 0;  ///< If above `max_fall_speed`, the fall goes on to this at `dive_rate`.
    double dive_rate = 0;
};

/// Flies for `seconds`, starting upward at `velocity`. Exact for any time.
HANGTIME_API Travel fall(const Gravity& gravity, double velocity, double seconds);

/// Seconds until a body that rises at `velocity` stops rising.
HANGTIME_API double time_to_apex(const Gravity& gravity, double velocity);

/// The upward speed that rises exactly `height` tiles.
HANGTIME_API double speed_to_rise(const Gravity& gravity, double height);

/// What letting go of the button does to a rise. Each of them also ends a sustain and a hang.
enum class JumpRelease {
    scale,    ///< The speed is multiplied by `cut_multiplier`.
    clamp,    ///< The speed is limited to `cut_speed`.
    gravity,  ///< Gravity is multiplied by `release_gravity`.
    sustain,  ///< Nothing more.
};

/// Whatever else is set, `height` and `time_to_apex` are exactly what a held standing jump does.
struct JumpParams {
    double height = 3;             ///< Tiles that a held standing jump rises.
    double time_to_apex = 0.4;     ///< Seconds that it takes to.
    double fall_multiplier = 1.8;  ///< Gravity on the way down, against the way up.
    double cut_multiplier = 0.5;   ///< Share of the rising speed that is left on release.
    double max_fall_speed = 20;    ///< Tiles/s.
    double coyote_time = 0.1;      ///< Seconds after leaving a ledge in which a press still jumps.
    double buffer_time = 0.12;     ///< Seconds before landing in which a press already counts.
    int air_jumps = 0;
    double air_jump_multiplier = 1;  ///< Share of `height`.
    JumpRelease release = JumpRelease::scale;
    double cut_speed = 6;  ///< Tiles/s.
    double release_gravity = 3;
    double sustain_time = 0;  ///< Seconds for which a held jump keeps its launch speed.
    double hang_speed = 0;    ///< Tiles/s under which a held jump hangs; 0 is off.
    double hang_gravity = 0.5;
    double run_bonus = 0;  ///< Tiles more at top speed, in the same time.
    double boost = 0;      ///< Tiles/s added along the held direction.
};

HANGTIME_API void describe(ParamTable& table, JumpParams& jump);

/// The constants that make a `JumpParams` come true.
struct HANGTIME_API JumpCurve {
    double launch_speed = 0;  ///< Tiles/s.
    Gravity gravity{};        ///< With no jump held.
    Gravity held{};           ///< At the start of a held jump.
    JumpParams params{};

    /// Refuses, with the reason, what no curve can do.
    static Result<JumpCurve> from(const JumpParams& params);

    /// What a take-off at this share of top speed multiplies the jump by.
    double scale_at(double share_of_top_speed) const;
};

/// A jump in progress. Alone, in another engine:
///
///     if (pressed && on_ground) vy = jump.launch(curve, curve.launch_speed);
///     if (!held) vy = jump.release(curve, vy);
///     const Travel travel = fall(jump.gravity(curve), vy, dt);
///     jump.advance(dt);  // and on landing: jump = {};
struct HANGTIME_API Jump {
    enum class Phase : std::uint8_t { none, held, released };

    Phase phase = Phase::none;
    double sustain = 0;  ///< Seconds left.
    double scale = 1;    ///< Of its heights and speeds.

    /// Starts a jump; returns the new vertical velocity.
    double launch(const JumpCurve& curve, double speed, double scaled_by = 1);
    /// Lets go of the button, which counts once a jump; returns the new vertical velocity.
    double release(const JumpCurve& curve, double velocity);
    /// The gravity in force now.
    Gravity gravity(const JumpCurve& curve) const;
    void advance(double seconds) { sustain = sustain > seconds ? sustain - seconds : 0; }
};

/// Lets a jump come a little after the ground, or a wall, has been left.
struct Coyote {
    static constexpr Ticks spent = 1 << 20;

    Ticks ticks_away = spent;

    /// Call at the end of each tick.
    constexpr void update(bool touching) {
        if (touching)
            ticks_away = 0;
        else if (ticks_away < spent)
            ++ticks_away;
    }
    /// True while touching, and for `window` ticks after the tick that left.
    constexpr bool open(Ticks window) const { return ticks_away <= window; }
    /// Call on jumping, so that there is no free second jump.
    constexpr void spend() { ticks_away = spent; }

    friend constexpr bool operator==(Coyote, Coyote) = default;
};

}  // namespace hangtime
