#pragma once

// The run and the jump as curves, and the parameters that put a point of one where it is wanted.
//
// A fit gives legal values, with the fewest digits that keep the point within `tolerance`. A value
// that is already that near stays as it is. A point out of reach gets the nearest result. An
// invalid tuning, or a point that is not finite, changes nothing.

#include <cstdint>
#include <optional>
#include <vector>

#include <hangtime/character/tuning.hpp>

namespace hangtime {

/// A held jump to the right at top speed. Points are of the feet, in tiles from the take-off.
struct RunningJump {
    Vec2 apex{};
    Vec2 landing{};            ///< Level with the take-off.
    std::vector<Vec2> path{};  ///< From the take-off to the landing, through the apex.
};

/// What the tick does at any rate, in closed form. Nothing if the tuning's jump is invalid, or
/// takes more than five minutes to land.
HANGTIME_API std::optional<RunningJump> running_jump(const Tuning& tuning);

/// Sets `height` (0.1 to 100 tiles) and `time_to_apex` (0.02 to 5 s) so that the running jump has
/// its apex there. `tolerance` is in tiles, on each axis.
HANGTIME_API JumpParams fit_apex(const Tuning& tuning, Vec2 apex, double tolerance = 0.025);

/// Sets `fall_multiplier` (0.1 to 10) so that the running jump comes down through that point. The
/// apex stays where it is, and a point above it changes nothing.
HANGTIME_API JumpParams fit_landing(const Tuning& tuning, Vec2 landing, double tolerance = 0.025);

/// A change of speed on plain ground.
enum class RunPhase : std::uint8_t {
    start,  ///< From rest to top speed, at `acceleration`.
    stop,   ///< From top speed to rest, at `deceleration`.
    turn,   ///< From top speed to rest at `turn_acceleration`; it then starts the other way.
};

/// Tiles/s, that long after the phase began. It is negative once it has turned.
HANGTIME_API double run_speed(const Tuning& tuning, RunPhase phase, double seconds);

/// Seconds that the phase takes. Infinite if its rate is 0.
HANGTIME_API double run_time(const Tuning& tuning, RunPhase phase);

/// Sets the phase's rate so that it takes that long: at most `tolerance` seconds less, and never
/// more, which could cost a tick. At 0 it gets the highest legal rate.
HANGTIME_API RunParams fit_run_time(const Tuning& tuning, RunPhase phase, double seconds,
                                    double tolerance = 0.0004);

/// Sets `max_speed` (0.1 to 1,000 tiles/s) and `acceleration`. `x` is the time to top speed and `y`
/// is that speed, in `point` and in `tolerance`.
HANGTIME_API RunParams fit_top_speed(const Tuning& tuning, Vec2 point,
                                     Vec2 tolerance = {0.0004, 0.025});

}  // namespace hangtime
