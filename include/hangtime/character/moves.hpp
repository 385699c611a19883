#pragma once

#include <array>
#include <cstdint>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/motion/jump.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {

/// What a body takes with it from a moving platform or a conveyor.
struct PlatformParams {
    double air_drag = 0;  ///< Tiles/s² at which the platform's sideways speed fades in the air.
    double memory = 0;    ///< Seconds after a platform slows in which a jump still gets its speed.
    double max_side_speed = 10'000;  ///< Tiles/s that a jump may take from it.
    double max_up_speed = 10'000;
};

HANGTIME_API void describe(ParamTable& table, PlatformParams& platform);

/// Speed that is gone, but may come back.
struct MomentumState {
    Vec2 lift{};  ///< The platform's.
    Ticks lift_ticks = 0;
    double blocked_speed = 0;  ///< What a wall took.
    Ticks blocked_ticks = 0;
};

HANGTIME_API void describe(StateTable& table, MomentumState& state);

/// Holding down in the air.
struct FastFallParams {
    bool enabled = false;
    double gravity = 1.5;      ///< Multiplies gravity on the way down.
    double max_speed = 30;     ///< Tiles/s, in place of `jump.max_fall_speed`.
    double acceleration = 60;  ///< Tiles/s², from the usual top speed to that one.
};

HANGTIME_API void describe(ParamTable& table, FastFallParams& fast_fall);

/// Sliding down walls, and jumping off them.
struct WallParams {
    bool enabled = false;
    double slide_speed = 4;        ///< Tiles/s, the most while pushing against a wall.
    double slide_start_speed = 4;  ///< Tiles/s at first, if there is a ramp.
    double slide_ramp_time = 0;    ///< Seconds from the one to the other.
    double jump_height = 2.5;      ///< Tiles.
    double jump_speed = 9;         ///< Tiles/s away from the wall.
    double reach = 0.2;            ///< Tiles from a wall at which a jump still finds it.
    double coyote_time = 0.1;
    double buffer_time = 0.1;
    double lock_time = 0.15;  ///< Seconds after a jump for which it keeps running away.
};

HANGTIME_API void describe(ParamTable& table, WallParams& wall);

struct WallState {
    Coyote coyote{};
    Ticks slide_ticks = 0;  ///< Spent sliding since the last ground or jump.
    Ticks lock_ticks = 0;
    std::int8_t side = 0;  ///< Where the last wall was: -1 or 1.
};

HANGTIME_API void describe(StateTable& table, WallState& state);

/// Holding on to walls with the grab button. Speeds are in tiles/s.
struct ClimbParams {
    bool enabled = false;
    double up_speed = 4;
    double down_speed = 8;
    double stamina = 100;    ///< Full again on the ground.
    double climb_cost = 40;  ///< Per second of going up.
    double hold_cost = 10;   ///< Per second of holding still.
    double jump_cost = 25;
};

HANGTIME_API void describe(ParamTable& table, ClimbParams& climb);

/// Effort is counted in whole ticks and jumps; `stamina_left` prices it.
struct ClimbState {
    Ticks climb_ticks = 0;
    Ticks hold_ticks = 0;
    int jumps = 0;
};

HANGTIME_API void describe(StateTable& table, ClimbState& state);

HANGTIME_API double stamina_left(const ClimbState& state, const ClimbParams& params, int tick_rate);

/// Catching a ledge while falling against a wall. Up pulls up, jump jumps, and down or away lets
/// go.
struct LedgeGrabParams {
    bool enabled = false;
    double reach = 0.3;     ///< Tiles above or below the head at which a ledge is caught.
    double pull_speed = 6;  ///< Tiles/s.
};

HANGTIME_API void describe(ParamTable& table, LedgeGrabParams& ledge_grab);

struct LedgeGrabState {
    bool pulling_up = false;
};

HANGTIME_API void describe(StateTable& table, LedgeGrabState& state);

/// Up or down, over a ladder. Speeds are in tiles/s.
struct LadderParams {
    bool enabled = true;
    double speed = 5;
    double side_speed = 3;
};

HANGTIME_API void describe(ParamTable& table, LadderParams& ladder);

/// Holding down on the ground. The body stands up again only where there is room.
struct CrouchParams {
    bool enabled = false;
    double height_multiplier = 0.5;  ///< Share of the body's height.
    double speed_multiplier = 0.4;   ///< Share of the top speed.
};

HANGTIME_API void describe(ParamTable& table, CrouchParams& crouch);

enum class DashDirections { eight, two };

struct DashParams {
    bool enabled = false;
    double distance = 3;  ///< Tiles.
    double time = 0.15;   ///< Seconds.
    DashDirections directions = DashDirections::eight;
    double exit_speed = 8;   ///< Tiles/s once it is over.
    double freeze_time = 0;  ///< Seconds of standing still first. The direction is read after.
    double cooldown = 0.3;   ///< Seconds from the start of one dash to the start of the next.
    double buffer_time = 0.1;
    int charges = 1;             ///< Dashes until it has to touch the ground.
    double corner_nudge = 0.3;   ///< Tiles by which it slips past a corner, on any side.
    double one_way_nudge = 0.3;  ///< Tiles by which it pops up onto a one-way platform.
    double jump_multiplier = 1;  ///< Share of the dash's speed that a jump out of it keeps.
};

HANGTIME_API void describe(ParamTable& table, DashParams& dash);

struct DashState {
    Vec2 direction{};  ///< Of length 1 while it moves; otherwise zero.
    Ticks ticks = 0;   ///< Spent moving.
    Ticks cooldown = 0;
    int charges_used = 0;
};

HANGTIME_API void describe(StateTable& table, DashState& state);

/// The attack button: forward, up, or in the air down. Times are in seconds and sizes in tiles.
struct StrikeParams {
    bool enabled = false;
    double wind_up = 0.05;
    double active = 0.1;
    double recovery = 0.15;
    double buffer_time = 0.25;  ///< A press this long before a strike ends is its follow-up.
    int combo = 3;              ///< Strikes in a chain, before the count starts again.
    double reach = 1.25;        ///< Of the hit box, beyond the body.
    double breadth = 1.25;
    double pogo_height = 2;  ///< Of the bounce off a target that is hit from above.
};

HANGTIME_API void describe(ParamTable& table, StrikeParams& strike);

struct StrikeState {
    enum class Phase : std::uint8_t { wind_up, active, recovery };

    Phase phase = Phase::wind_up;  ///< Meaningful while `Move::strike` is active.
    std::int8_t aim_x = 0;         ///< One of these two is -1 or 1.
    std::int8_t aim_y = 0;
    std::uint8_t combo = 0;  ///< Its number in the chain, from 1.
    Ticks ticks = 0;
    std::uint8_t hit_count = 0;
    /// The targets so far. On the tick that fills it any number are hit, and after that no more.
    std::array<std::uint32_t, 16> hit{};
    Ticks filled_at = 0;  ///< `Character::tick` when `hit` became full, or 0.
};

HANGTIME_API void describe(StateTable& table, StrikeState& state);

/// Being hit. Sizes are in tiles and times in seconds.
struct HurtParams {
    double inset = 0.1;  ///< By which the hurt box is inside the body's sides and head.
    double invulnerable_time = 1;
    double knockback_height = 0.75;
    double knockback_distance = 2.5;
};

HANGTIME_API void describe(ParamTable& table, HurtParams& hurt);

struct KnockbackState {
    double speed = 0;    ///< Tiles/s sideways.
    double seconds = 0;  ///< Of the whole flight.
    Ticks ticks = 0;     ///< Of it so far.
};

HANGTIME_API void describe(StateTable& table, KnockbackState& state);

/// A rope that hangs straight down from `anchor`.
struct Rope {
    Vec2 anchor{};
    double length = 4;  ///< Tiles.
};

/// Swinging on a rope, which up or grab takes hold of.
struct RopeParams {
    bool enabled = true;
    double reach = 0.25;       ///< Tiles from the body at which a rope is caught.
    double gravity = 1;        ///< Multiplies a jump's rising gravity.
    double pump = 10;          ///< Tiles/s² by which left and right push the swing.
    double max_angle = 75;     ///< Degrees: the widest swing that pumping or a catch gives.
    double damping = 0;        ///< Per second: the rate at which speed decays.
    double climb_speed = 3;    ///< Tiles/s.
    double jump_height = 1.5;  ///< Tiles, from a rope at rest.
};

HANGTIME_API void describe(ParamTable& table, RopeParams& rope);

/// See ropes_and_water.hpp, which sets and reads it.
struct RopeState {
    Rope line{{}, 0};  ///< The rope that is held or on offer. With none, its length is 0.
    std::uint32_t id = 0;
    /// One more than the id of the rope that was last held, until the button is released. It is not
    /// caught again before then.
    std::uint32_t last = 0;
    double radius = 0;       ///< Tiles of rope between the anchor and the hands.
    double climb_speed = 0;  ///< Tiles/s toward the anchor.
    bool by_grab = false;    ///< Whether grab is held, so that releasing it lets go.
};

HANGTIME_API void describe(StateTable& table, RopeState& state);

/// Swimming. Speeds are in tiles/s and rates in tiles/s².
struct SwimParams {
    bool enabled = true;
    double gravity = 0.25;  ///< Share of that in the air.
    double drag = 90;       ///< Takes away speed above the top speeds.
    double sink_speed = 3;
    double speed = 5;
    double acceleration = 30;
    double stroke_speed = 6;   ///< Upward, from a press of jump under water.
    double jump_height = 1.5;  ///< Tiles above the water that a jump from it takes the feet.
};

HANGTIME_API void describe(ParamTable& table, SwimParams& swim);

/// See ropes_and_water.hpp, which sets it.
struct SwimState {
    double bottom = 0;  ///< The heights between which there is water at the body's x.
    double top = 0;
    bool leaping = false;  ///< In a jump from the surface, and not yet out of the water.
};

HANGTIME_API void describe(StateTable& table, SwimState& state);

}  // namespace hangtime
