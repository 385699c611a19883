#pragma once

#include <hangtime/base/events.hpp>
#include <hangtime/character/character.hpp>
#include <hangtime/character/steering.hpp>

namespace hangtime {

struct Rules;

/// One tick of one character, as a move sees it. Moves never name each other: they meet here.
struct Tick {
    Tick(Character& of, const Rules& by, const Input& with, const World& in, Events& into);

    Character& hero;
    const Rules& rules;
    const Input& input;
    const World& world;
    Events& events;

    Move move{};            ///< The move whose turn it is.
    bool footing = false;   ///< Whether there is something to jump off. Set it in `sense`.
    bool launched = false;  ///< Whether some move has launched the body in this tick.
    Steering steering;      ///< Edit it in `steer`.
    MoveResult moved{};     ///< Read it in `react`.

    void emit(Event type, double strength = 0, std::uint32_t id = 0) const;

    /// Whether this move is under way: it has begun, and nothing has ended it.
    bool active() const { return hero.active.has(move); }
    void begin() const { hero.active.set(move); }
    /// Begins, and ends the move that had the body to itself.
    void take_control() const;
    void end() const;
    /// Whether no move has the body to itself.
    bool free() const { return !hero.control.any(); }

    /// Throws the body off the ground, and ends the move that had it to itself.
    void launch(Vec2 velocity);
    /// Launches upward as a jump, which letting go of the jump button cuts short.
    void jump(double speed, Event type);
};

}  // namespace hangtime
