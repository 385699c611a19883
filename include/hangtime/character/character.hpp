#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <hangtime/base/containers.hpp>
#include <hangtime/character/moves.hpp>
#include <hangtime/input/input.hpp>
#include <hangtime/juice/camera.hpp>
#include <hangtime/motion/jump.hpp>
#include <hangtime/time/ticks.hpp>
#include <hangtime/world/mover.hpp>

namespace hangtime {

/// Names a move. A game's own are numbered in the order in which they were added.
enum class Move : std::uint8_t {
    custom1,
    custom2,
    custom3,
    custom4,
    custom5,
    custom6,
    custom7,
    custom8,
    jump,
    air_jump,
    drop,
    fast_fall,
    wall_slide,
    wall_jump,
    climb,
    ledge_grab,
    ladder,
    crouch,
    dash,
    strike,
    knockback,
    platform_memory,  ///< See `platform.memory`.
    wall_memory,      ///< See `run.wall_memory`.
    rope,             ///< It stays active, without control, in the flight after letting go.
    swim,
};
using Moves = Flags<Move, std::uint64_t>;

/// The id of a game's move, counting from 0. The ninth and later ones have no name, and start
/// at 32.
constexpr Move custom_move(std::size_t index) {
    return static_cast<Move>(index < 8 ? index : index + 24);
}
constexpr bool is_custom(Move move) {
    return move <= Move::custom8 || move >= custom_move(8);
}

/// What can happen to a character between ticks. A move's `reset` is told of it.
enum class Reset : std::uint8_t { respawn, teleport, refill };

/// What a move last held the body by: a ladder, a ledge or a wall.
struct GripState {
    Coyote coyote{};
    Move move{};
    bool footing = false;  ///< Whether a jump from it is a jump from the ground.
    double gap = 0;        ///< Tiles by which a held wall that moves may now be ahead of the body.

    friend constexpr bool operator==(const GripState&, const GripState&) = default;
};

/// Contacts that have had their event, and so give no other until they end.
struct Touching {
    std::int8_t wall = 0;  ///< Its side: -1, 0 or 1.
    bool ceiling = false;
    bool floor = false;  ///< One that it has just bounced on.

    friend constexpr bool operator==(const Touching&, const Touching&) = default;
};

/// All that changes about a character. It is trivially copyable: a snapshot is an assignment.
struct HANGTIME_API Character {
    /// Bytes for the state of a game's own moves, all together.
    static constexpr std::size_t custom_capacity = 192;

    Character() = default;
    explicit Character(Vec2 feet) : body{.position = feet}, previous_position{feet} {}

    Body body;
    Vec2 previous_position;  ///< Where the feet were before the last tick.
    Ticks tick = 0;          ///< Ticks taken, frozen ones included.
    Ticks frozen_ticks = 0;
    std::int8_t facing = 1;  ///< 1 is right and -1 left.
    bool settled = false;    ///< Whether it has found its ground since it was placed.

    Moves active;   ///< The moves under way.
    Moves control;  ///< The one of them, if any, that controls the body.
    Moves locked;   ///< The game's to set. A locked move finishes, but does not start.

    InputBuffer presses;
    Coyote coyote;
    Jump jump;
    int air_jumps_used = 0;
    Ticks invulnerable_until = 0;  ///< On the clock of `presses`, which stops while it is frozen.
    Vec2 push;  ///< Tiles/s of wind or current, set by the game or a zone. Only x counts on the
                ///< ground.

    WallState wall;
    ClimbState climb;
    LedgeGrabState ledge_grab;
    DashState dash;
    StrikeState strike;
    KnockbackState knockback;
    MomentumState momentum;
    std::array<std::uint8_t, custom_capacity> custom_state{};

    GripState grip;
    Touching touching;
    double least_rise = 0;  ///< Tiles that the jump still rises, however soon it is let go.
    Moves interrupted;      ///< Those that a teleport ended. `settle` resets their state.
    Flags<Reset> resets;    ///< Those that the game's moves have yet to be told of.

    Moves nearby;  ///< Those for which there is a rope or water near. See ropes_and_water.hpp.
    RopeState rope;
    SwimState swim;

    /// The coyote time of the last foothold that gives a full jump: the ground, or a grip.
    Coyote last_footing() const;

    /// Where to draw the feet, `alpha` of the way through the last tick.
    Vec2 position_at(double alpha) const;
    /// What a camera is to follow: the middle of the body at `alpha`, plus `origin`, which is where
    /// the character's coordinates start in the camera's.
    CameraTarget camera_target(double alpha, Vec2 origin = {}) const;
    /// Puts it somewhere else as a spawn would: at rest, with no move under way and no
    /// interpolation. It keeps its facing, flip, locks, presses and invulnerability, and what it
    /// has spent.
    void teleport(Vec2 feet);
    /// Makes it a new, upright character there, but for its tick, locks and layers.
    void respawn(Vec2 feet);
    /// A hit stop for this character alone. Presses are kept, and platforms still carry it. Of two
    /// freezes the later end wins.
    void freeze(Ticks ticks);
    /// Throws the body off the ground, and ends its jump and the move that controlled it.
    void launch(Vec2 velocity);
    /// Gives back its air jumps, dashes and stamina.
    void refill();
    bool invulnerable() const { return presses.now < invulnerable_until; }
};

/// The table's context, if it has one, is the `MoveList` whose state the character holds.
HANGTIME_API void describe(StateTable& table, Character& character);
/// Of every field; the same on every platform.
HANGTIME_API std::uint64_t state_hash(const Character& character);

}  // namespace hangtime
