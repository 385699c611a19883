#pragma once

#include <functional>
#include <string>

#include <hangtime/base/events.hpp>
#include <hangtime/character/character.hpp>
#include <hangtime/input/input.hpp>
#include <hangtime/motion/jump.hpp>
#include <hangtime/motion/run.hpp>
#include <hangtime/world/mover.hpp>
#include <hangtime/world/queries.hpp>

namespace hangtime {

/// How the body is to move this tick. It starts as plain running and falling, and moves edit it.
struct Steering {
    double direction = 0;  ///< Where to run, from -1 to 1.
    double control = 1;    ///< Multiplies the rates of running.
    double drag = 0;       ///< Tiles/s² at which speed taken from a platform fades in the air.
    RunParams run{};
    Gravity gravity{};
    MoverRules mover{};
    /// Seconds at the start of the tick for which the velocity is simply kept.
    double coast_seconds = 0;
    Vec2 after_coast{};  ///< The velocity once that time is up.
};

class Rules;

/// One tick of one character, as a move sees it. Moves never name each other: they meet here.
struct HANGTIME_API Tick {
    Tick(Character& of, const Rules& by, const Input& with, const World& in, Events& into);

    Character& hero;
    const Rules& rules;
    const Input& input;
    const World& world;
    Events& events;

    Move move = Move::jump;  ///< The move whose turn it is.
    bool footing = false;    ///< Whether there is something to jump off. Set it in `sense`.
    bool launched = false;   ///< Whether some move has launched the body in this tick.
    bool afloat = false;     ///< Whether water bears the body, so that it is not falling.
    Vec2 lift;               ///< The platform velocity that a jump would get. Edit it in `sense`.
    Steering steering;       ///< Edit it in `steer`.
    MoveResult moved{};      ///< Read it in `react`.
    /// In `react`: the tiles/s that a wall took, if it blocks the body now and did not before.
    std::optional<double> speed_lost{};

    void emit(Event type, double strength = 0, std::uint32_t id = 0) const;

    /// Whether this move is under way: it has begun, and nothing has ended it.
    bool active() const { return hero.active.has(move); }
    void begin() const { hero.active.set(move); }
    /// Begins, and ends the move that controlled the body.
    void take_control() const;
    void end() const;
    /// Whether no move controls the body.
    bool free() const { return !hero.control.any(); }

    /// Whether it is being knocked back, when nothing should start.
    bool helpless() const { return hero.control.has(Move::knockback); }

    /// In `sense`: this move holds the body, so coyote time follows when it lets go. Without
    /// `gives_footing` the jump is the move's own, which it allows while `gripped()`.
    void grip(bool gives_footing = true) const;
    /// Whether this move holds the body, or did within coyote time.
    bool gripped() const;

    /// Throws the body off the ground, and ends the move that controlled it.
    void launch(Vec2 velocity);
    /// The upward speed at which a `launch` rises this many tiles.
    double speed_to_rise(double height) const;
    /// Launches upward as a jump, which letting go of the jump button cuts short. It never lowers a
    /// rise: held or not, the body goes at least as high as it was already going.
    void jump(double speed, Event type, double scale = 1);
    /// Whether such a jump, if held, would take the body higher than it is already going.
    bool jump_helps(double speed, double scale = 1) const;
    /// In `steer`: moves at exactly `velocity` for this tick, with no gravity, and is left at
    /// `after`.
    void hold_velocity(Vec2 velocity, Vec2 after);

    /// For queries: what blocks this body, as it is at the start of the tick.
    QueryFilter solids() const;
    /// A face too steep to stand on, within `reach` tiles to the left (-1) or right (1).
    std::optional<Hit> find_wall(int side, double reach) const;
};

/// How a move is tried out for the move sheet.
struct Trial {
    enum class Until {
        landing,       ///< Gives height, time to apex, air time and distance.
        steady_speed,  ///< Gives the speed, and the time and distance that it took.
        move_ends,     ///< Gives time and distance.
        apex,          ///< Gives height, time to apex and distance, where the first rise ends.
    };
    /// Walls and ledges are on the right, touching the body.
    enum class From {
        standing,
        running,    ///< At top speed to the right.
        mid_air,    ///< With nothing below.
        high_wall,  ///< Beside a wall, with nothing below.
        low_wall,   ///< Beside a wall, only just off the floor.
        ledge,      ///< With the head level with a ledge, and nothing below.
        ladder,
    };

    std::string name{};
    Script script{};  ///< Its last controls stay held until the end.
    Until until = Until::landing;
    From from = From::standing;
    /// For what no button starts; called before the first tick.
    std::function<void(Character&, const Rules&)> setup{};
};

}  // namespace hangtime
